package io.plimsoll.cloud.aws;

import io.plimsoll.cloud.AccountGroup;
import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudNetwork;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.aws.settings.AwsAccount;
import io.plimsoll.cloud.aws.settings.AwsAsg;
import io.plimsoll.cloud.aws.settings.EksNodeGroup;
import io.plimsoll.cloud.price.PriceSettings;
import io.plimsoll.cloud.transport.CallRateLimiter;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.Machine;
import io.plimsoll.testing.cloud.CloudRig;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Controls a fake AWS account for the contract tests. Its groups are either plain or managed by EKS. */
final class AwsRig implements CloudRig {
    static final String NO_STOCK =
            "We currently do not have sufficient m5.xlarge capacity in the Availability Zone you requested (eu-west-1a).";

    final FakeAws aws;
    private final Clock clock;
    private final boolean managed;
    private final Map<String, FakeGroup> groups = new LinkedHashMap<>();
    private final List<Cloud> opened = new ArrayList<>();
    private boolean slowDeletions;

    AwsRig(Clock clock, boolean managed) {
        this.aws = new FakeAws(null);
        this.clock = clock;
        this.managed = managed;
    }

    static AwsAccount key(String id, String secret, URI endpoint) {
        return new AwsAccount("eu-west-1", id, secret, null, null, null, endpoint.toString(), null);
    }

    Cloud open(AwsAccount settings, CloudNetwork network, CallRateLimiter rateLimiter) {
        Cloud cloud = new AwsCloudFactory()
                .open(
                        new AccountConfig(new UUID(0, 1), "main", 1, settings, network, 1, PriceSettings.DEFAULT),
                        rateLimiter,
                        clock)
                .orElseThrow();
        opened.add(cloud);
        return cloud;
    }

    Cloud open(AwsAccount settings, CloudNetwork network) {
        return open(settings, network, new CallRateLimiter(1_000_000));
    }

    @Override
    public Cloud open() {
        return open(key("test", "test", aws.url()), Networks.DIRECT);
    }

    @Override
    public Cloud openWithWrongCredentials() {
        return open(key("test", "wrong-secret", aws.url()), Networks.DIRECT);
    }

    AwsAccount withQueue() {
        return new AwsAccount(
                "eu-west-1", "test", "test", null, null, null, aws.url().toString(), aws.url() + "/123456789012/q");
    }

    FakeGroup group(String name) {
        return groups.get(name);
    }

    /** Returns what EKS says of a managed group, for the test to change. */
    Map<String, Object> nodeGroup(String name) {
        return aws.account.eks.get("/clusters/prod/node-groups/" + name);
    }

    /** Acts as UpdateNodegroupConfig does: the node group is UPDATING, though no machine is replaced. */
    void updateScalingConfig(String name, int max, int desired) {
        nodeGroup(name).put("status", "UPDATING");
        group(name).max = max;
        group(name).setDesired(desired);
    }

    /** Begins as UpdateNodegroupVersion does, with a new launch template version and then two more machines. */
    void beginVersionUpdate(String name) {
        FakeGroup group = group(name);
        group.launch.version++;
        updateScalingConfig(name, group.max + 2, group.desired + 2);
    }

    AwsAsg addAsg(String name, int running) {
        add(name, name, running);
        return new AwsAsg("main", name);
    }

    EksNodeGroup addNodeGroup(String name, int running) {
        FakeGroup group = add(name, "eks-" + name + "-" + groups.size(), running);
        group.tags.putAll(Map.of("eks:cluster-name", "prod", "eks:nodegroup-name", name));
        aws.account.eks.put(
                "/clusters/prod/node-groups/" + name,
                new HashMap<>(Map.of(
                        "nodegroupName",
                        name,
                        "status",
                        "ACTIVE",
                        "resources",
                        Map.of("autoScalingGroups", List.of(Map.of("name", group.name))))));
        return new EksNodeGroup("main", "prod", name);
    }

    @Override
    public AccountGroup addGroup(String name, int running) {
        return managed ? addNodeGroup(name, running) : addAsg(name, running);
    }

    @Override
    public AccountGroup missingGroup() {
        return managed ? new EksNodeGroup("main", "prod", "missing") : new AwsAsg("main", "missing");
    }

    @Override
    public List<Machine> running(String group) {
        return group(group).live().stream()
                .filter(member -> member.joins)
                .map(FakeGroup.Member::machine)
                .toList();
    }

    @Override
    public int launched(String group) {
        return group(group).launched;
    }

    @Override
    public void settle() {
        groups.values().forEach(group -> group.settle(slowDeletions));
    }

    @Override
    public GroupRef changeDefinition(GroupRef group) {
        group(group.name()).launch.newVersion("ami-bottlerocket");
        return group;
    }

    @Override
    public boolean startOwnUpdate(String group) {
        if (managed) {
            beginVersionUpdate(group);
        } else {
            group(group).refresh = "InProgress";
        }
        return true;
    }

    @Override
    public void destroy(String group, String machineId) {
        group(group).members.removeIf(member -> member.id.equals(machineId));
    }

    @Override
    public void loseReplyToWrite(int nth) {
        aws.loseReplyToWrite(nth);
    }

    @Override
    public boolean lostAReply() {
        return aws.lostAReply();
    }

    @Override
    public void failReads(boolean failing) {
        aws.stopRefusing();
        if (failing) {
            aws.refuse("Describe", FakeAwsError.broken());
        }
    }

    @Override
    public void throttle(boolean throttling) {
        aws.stopRefusing();
        if (throttling) {
            aws.refuse(":", FakeAwsError.throttled());
        }
    }

    @Override
    public List<String> leftovers() {
        return groups.values().stream()
                .filter(group -> group.desired != group.live().size())
                .map(group -> "%s wants %d and has %d"
                        .formatted(group.name, group.desired, group.live().size()))
                .toList();
    }

    @Override
    public String failLaunches(String group, CloudFailure.Kind kind) {
        group(group).launchError = switch (kind) {
            case STOCK_OUT -> NO_STOCK;
            case QUOTA -> "You have requested more vCPU capacity than your current vCPU limit of 32 allows.";
            default -> "The security group 'sg-1' does not exist in VPC 'vpc-1'.";
        };
        return group(group).launchError;
    }

    @Override
    public void allowLaunches(String group) {
        group(group).launchError = null;
    }

    @Override
    public void addFailedLaunches(String group, int count) {
        failLaunches(group, CloudFailure.Kind.QUOTA);
        group(group).setDesired(group(group).desired + count);
        settle();
    }

    @Override
    public void launchJustBeforeShrinking(String group) {
        group(group).launchesBeforeShrinking = true;
    }

    @Override
    public void slowDeletions(boolean slow) {
        slowDeletions = slow;
    }

    @Override
    public void close() {
        opened.forEach(Cloud::close);
        aws.close();
    }

    private FakeGroup add(String name, String asgName, int running) {
        FakeGroup group = new FakeGroup(asgName, clock);
        for (int i = 0; i < running; i++) {
            group.add(FakeGroup.ZONE_A);
        }
        groups.put(name, group);
        aws.account.groups.put(asgName, group);
        return group;
    }
}
