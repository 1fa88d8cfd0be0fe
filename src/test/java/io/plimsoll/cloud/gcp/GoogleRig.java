package io.plimsoll.cloud.gcp;

import io.plimsoll.cloud.AccountGroup;
import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudNetwork;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.gcp.FakeGoogle.Reply;
import io.plimsoll.cloud.gcp.FakeGoogle.Request;
import io.plimsoll.cloud.transport.CallRateLimiter;
import io.plimsoll.model.group.CloudFailure.Kind;
import io.plimsoll.model.group.Machine;
import io.plimsoll.testing.cloud.CloudRig;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adapts {@link FakeGoogle} to the provider contract tests. */
final class GoogleRig implements CloudRig {
    static final String ZONE = FakeGke.REGION + "-b";
    static final Map<String, String> STOCK_OUT = Map.of(
            "code", "ZONE_RESOURCE_POOL_EXHAUSTED_WITH_DETAILS",
            "message", "The zone does not have enough resources available to fulfill the request.");
    static final Reply RATE_LIMIT = Reply.error(403, "rateLimitExceeded", "Quota exceeded for quota metric 'Queries'.");

    private static final Map<Kind, Map<String, String>> LAUNCH_ERRORS = Map.of(
            Kind.STOCK_OUT, STOCK_OUT,
            Kind.QUOTA,
                    Map.of(
                            "code",
                            "QUOTA_EXCEEDED",
                            "message",
                            "Quota 'CPUS' exceeded. Limit: 24.0 in region europe-west1."),
            Kind.REFUSED,
                    Map.of("code", "IP_SPACE_EXHAUSTED", "message", "IP space of 'subnetworks/nodes' is exhausted."));

    final FakeGoogle google;

    private final Shape shape;
    private final Map<String, FakeMig> groups = new HashMap<>();
    private final List<Cloud> opened = new ArrayList<>();
    private volatile boolean failingReads;
    private volatile boolean throttling;
    private volatile int writesUntilLoss;
    private volatile boolean lost;

    enum Shape {
        ZONAL,
        REGIONAL,
        POOL
    }

    GoogleRig(Clock clock, Shape shape) {
        this.google = new FakeGoogle(clock);
        this.shape = shape;
        google.on(request -> throttling, request -> RATE_LIMIT);
        google.on(
                request -> failingReads && !request.writes(),
                request -> Reply.error(503, "backendError", "Try again."));
        google.on(request -> request.writes() && writesUntilLoss > 0, this::perhapsLosingTheReply);
    }

    @Override
    public Cloud open() {
        return open(google.account(), Networks.DIRECT);
    }

    Cloud open(GcpAccount account, CloudNetwork network) {
        Cloud cloud = google.open(account, network, new CallRateLimiter(1_000_000));
        opened.add(cloud);
        return cloud;
    }

    @Override
    public Cloud openWithWrongCredentials() {
        String key = FakeSignIn.unknownKeyFile(google.url() + "/token").toString();
        return open(new GcpAccount(null, key, null, google.url()), Networks.DIRECT);
    }

    @Override
    public AccountGroup addGroup(String name, int running) {
        FakeMig mig = google.compute.mig(shape == Shape.POOL ? "gke-prod-" + name + "-grp" : name, location());
        groups.put(name, mig.running(running));
        if (shape == Shape.POOL) {
            google.gke.pool(name, List.of(mig));
        }
        return settings(name);
    }

    @Override
    public AccountGroup missingGroup() {
        return settings("missing");
    }

    @Override
    public List<Machine> running(String group) {
        return groups.get(group).machines();
    }

    @Override
    public int launched(String group) {
        return groups.get(group).launched;
    }

    @Override
    public void settle() {
        synchronized (google) {
            google.compute.settle();
        }
    }

    @Override
    public GroupRef changeDefinition(GroupRef group) {
        String template = group.name() + "-2";
        google.compute
                .template(template, FakeCompute.USUAL_VARS)
                .withObject("/disks/0/initializeParams")
                .put("sourceImage", "cos-2");
        groups.get(group.name()).useTemplate(template);
        return group;
    }

    @Override
    public boolean startOwnUpdate(String group) {
        if (shape == Shape.POOL) {
            google.gke.cluster.withObject("/nodePools/0").put("status", "RECONCILING");
        } else {
            FakeMig mig = groups.get(group);
            mig.with("status: {versionTarget: {isReached: false}}")
                    .settings
                    .withObjectProperty("updatePolicy")
                    .put("type", "PROACTIVE");
        }
        return true;
    }

    /** Removes the VM from its MIG too, which would otherwise recreate it under the same name. */
    @Override
    public void destroy(String group, String machineId) {
        groups.get(group).entries.removeIf(entry -> entry.name.equals(machineId));
    }

    @Override
    public void loseReplyToWrite(int nth) {
        writesUntilLoss = nth;
    }

    @Override
    public boolean lostAReply() {
        return lost;
    }

    @Override
    public void failReads(boolean failing) {
        failingReads = failing;
    }

    @Override
    public List<String> leftovers() {
        return groups.values().stream()
                .flatMap(mig -> mig.entries.stream())
                .filter(entry -> entry.status == null && !entry.leaving())
                .map(entry -> entry.name)
                .toList();
    }

    @Override
    public String failLaunches(String group, Kind kind) {
        groups.get(group).launchError = LAUNCH_ERRORS.get(kind);
        return LAUNCH_ERRORS.get(kind).get("message");
    }

    @Override
    public void allowLaunches(String group) {
        groups.get(group).launchError = null;
    }

    @Override
    public void addFailedLaunches(String group, int count) {
        failLaunches(group, Kind.QUOTA);
        for (int i = 0; i < count; i++) {
            groups.get(group).add().error = LAUNCH_ERRORS.get(Kind.QUOTA);
        }
    }

    @Override
    public void launchJustBeforeShrinking(String group) {
        FakeMig mig = groups.get(group);
        google.compute.operations.beforeDeleting = () -> mig.entries.stream()
                .filter(entry -> entry.error != null)
                .findFirst()
                .ifPresent(mig::launch);
    }

    @Override
    public void slowDeletions(boolean slow) {
        groups.values().forEach(mig -> mig.slowDeletions = slow);
    }

    @Override
    public void throttle(boolean on) {
        throttling = on;
    }

    @Override
    public void close() {
        opened.forEach(Cloud::close);
        google.close();
    }

    private Reply perhapsLosingTheReply(Request request) {
        Reply reply = google.serve(request);
        lost = --writesUntilLoss == 0;
        return lost ? Reply.NONE : reply;
    }

    private AccountGroup settings(String name) {
        return shape == Shape.POOL
                ? new GkeNodePool("main", FakeGke.REGION, "prod", name)
                : new GceMig("main", location(), name);
    }

    private String location() {
        return shape == Shape.REGIONAL ? FakeGke.REGION : ZONE;
    }
}
