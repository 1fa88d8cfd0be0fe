package io.plimsoll.cloud.clusterapi;

import io.plimsoll.cloud.AccountGroup;
import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.transport.CallRateLimiter;
import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.kubernetes.CustomObjects;
import io.plimsoll.kubernetes.client.transport.ApiCallException;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.Machine;
import io.plimsoll.testing.cloud.CloudRig;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;

/** Groups of one kind in a management cluster, or with no account in the cluster itself. */
final class ClusterApiRig implements CloudRig {
    final Store store;
    final InterceptedCustomObjects requests;
    final FakeControllers controllers;
    final String kind;

    private final String account;
    private final Clock clock;
    private int writesUntilLoss = -1;

    static ClusterApiRig inMemory(String version, String kind, String account, Clock clock) {
        MemoryStore memory = new MemoryStore(version);
        return new ClusterApiRig(memory, memory, kind, account, clock);
    }

    ClusterApiRig(Store store, CustomObjects server, String kind, String account, Clock clock) {
        this.store = store;
        this.requests = new InterceptedCustomObjects(server, store);
        this.controllers = new FakeControllers(store);
        this.kind = kind;
        this.account = account;
        this.clock = clock;
        requests.afterWrite = () -> {
            if (writesUntilLoss > 0 && --writesUntilLoss == 0) {
                throw InterceptedCustomObjects.failure(ClusterProblem.Kind.UNREACHABLE);
            }
        };
    }

    @Override
    public Cloud open() {
        return open(List.of());
    }

    Cloud open(List<String> namespaces) {
        return new ManagementCluster(
                account, namespaces, new CapiClient(() -> requests, new CallRateLimiter(1_000_000), clock));
    }

    /** {@link RealApiServerIT} has a real refusal. */
    @Override
    public Cloud openWithWrongCredentials() {
        requests.before = request -> {
            throw ApiCallException.answered(request, 401, new byte[0], null);
        };
        return open();
    }

    @Override
    public ClusterApiGroup addGroup(String name, int running) {
        return controllers.add(account, kind, "default", name, running);
    }

    @Override
    public AccountGroup missingGroup() {
        return new ClusterApiGroup(account, "default", "missing", null);
    }

    @Override
    public List<Machine> running(String group) {
        return controllers.running(group);
    }

    @Override
    public int launched(String group) {
        return controllers.launched(group);
    }

    @Override
    public void settle() {
        controllers.settle();
    }

    @Override
    public GroupRef changeDefinition(GroupRef group) {
        if (showsDrift()) {
            controllers.revise(group.name(), "OnDelete");
        }
        return group;
    }

    @Override
    public boolean startOwnUpdate(String group) {
        if (showsDrift()) {
            controllers.revise(group, "RollingUpdate");
        }
        return showsDrift();
    }

    @Override
    public boolean showsDrift() {
        return kind.equals(ClusterApiGroup.DEPLOYMENT);
    }

    @Override
    public void destroy(String group, String machineId) {
        store.delete("Machine", store.get("Machine", machineId.replaceFirst("/.*", "")));
    }

    @Override
    public void loseReplyToWrite(int nth) {
        writesUntilLoss = nth;
    }

    @Override
    public boolean lostAReply() {
        return writesUntilLoss == 0;
    }

    @Override
    public void failReads(boolean failing) {
        requests.before = request -> {
            if (failing && request.startsWith("list machines ")) {
                throw InterceptedCustomObjects.failure(ClusterProblem.Kind.UNREACHABLE);
            }
        };
    }

    @Override
    public void throttle(boolean throttling) {
        requests.before = request -> {
            if (throttling) {
                throw new ClusterException(new ClusterProblem(ClusterProblem.Kind.REFUSED, "Too many requests."), true);
            }
        };
    }

    @Override
    public String failLaunches(String group, CloudFailure.Kind failure) {
        String words = switch (failure) {
            case STOCK_OUT -> "No valid host was found";
            case QUOTA -> "Quota exceeded for cores";
            default -> "image ubuntu not found";
        };
        controllers.failures.put(group, words);
        return words;
    }

    @Override
    public void allowLaunches(String group) {
        controllers.failures.remove(group);
    }

    @Override
    public void addFailedLaunches(String group, int count) {
        failLaunches(group, CloudFailure.Kind.REFUSED);
        store.patch(kind, group, "spec: {replicas: %d}".formatted(replicas(group) + count));
        settle();
    }

    @Override
    public void launchJustBeforeShrinking(String group) {
        onceBefore("scale", () -> {
            List<CapiObject> machines = controllers.machines(group);
            controllers.launch(group, machines.get(machines.size() - 1));
        });
    }

    @Override
    public void slowDeletions(boolean slow) {
        controllers.slowDeletions = slow;
    }

    @Override
    public List<String> leftovers() {
        Stream<String> unfilled = store.all(kind).stream()
                .map(CapiObject::name)
                .filter(group -> replicas(group) != running(group).size());
        return Stream.concat(unfilled, controllers.marked().stream()).toList();
    }

    @Override
    public void close() {}

    int replicas(String group) {
        return store.get(kind, group).number("/spec/replicas");
    }

    void onceBefore(String verb, Runnable event) {
        requests.before = request -> {
            if (request.startsWith(verb)) {
                requests.before = later -> {};
                event.run();
            }
        };
    }
}
