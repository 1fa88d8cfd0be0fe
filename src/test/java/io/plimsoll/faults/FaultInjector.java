package io.plimsoll.faults;

import static io.plimsoll.testing.simulation.ClusterFixture.app;

import io.plimsoll.model.cluster.OtherAutoscaler;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeMarks;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.sandbox.SandboxDeployments;
import io.plimsoll.sandbox.SandboxNodes;
import io.plimsoll.sandbox.SandboxSlice;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Injects faults at random moments: into the engine's process, the cloud and the nodes, and as things that people do.
 */
final class FaultInjector {
    private static final Duration USUAL_BOOT = Duration.ofSeconds(30);
    private static final Duration OTHER_AUTOSCALER_LIVE_FOR =
            Duration.ofMinutes(5).minusSeconds(10);
    /** More could add up to mass unreadiness that never ends. */
    private static final int MOST_DEAD_NODES = 2;

    private final FaultScenario scenario;
    private final FaultSchedule faults;
    private final ClusterFixture cluster;
    private final SandboxNodes nodes;
    private final Map<Fault, Runnable> kinds = new EnumMap<>(Fault.class);
    private final Set<String> dead = new HashSet<>();

    FaultInjector(FaultScenario scenario, FaultSchedule faults) {
        this.scenario = scenario;
        this.faults = faults;
        this.cluster = scenario.cluster;
        this.nodes = scenario.sandbox.nodes();
        Stream.of(
                        Fault.THROTTLING,
                        Fault.REFUSAL,
                        Fault.DELETION_REFUSED,
                        Fault.FAILED_LISTING,
                        Fault.LAGGING_WATCH,
                        Fault.FROZEN_WATCH,
                        Fault.API_SERVER_DOWN)
                .forEach(fault -> kinds.put(fault, () -> faults.startPeriod(fault, faults.oneIn(3) ? 240 : 40)));
        on(Fault.OUTAGE, () -> Stream.of(faults.upTo(faults.oneIn(3) ? 180 : 10)), scenario.world::crashFor);
        on(Fault.LEASE_LOST, () -> Stream.of("to another replica"), unused -> cluster.loseLease());
        inTheCloud();
        failingNodes(new FailingNodeFaults(scenario, faults));
        byPeople();
        rollouts(new RolloutFaults(scenario, faults));
        untidily(new NodeFaults(scenario, faults));
    }

    /** Lets one happen, and arranges for the next. */
    void begin() {
        Optional<Fault> next = faults.any(kinds.keySet().stream().filter(faults::allows));
        next.ifPresent(fault -> {
            kinds.get(faults.oneIn(5) ? Fault.WORKLOAD_CHANGES : fault).run();
            faults.later(faults.upTo(30), this::begin);
        });
    }

    private void inTheCloud() {
        onGroup(
                Fault.STOCK_OUT,
                group -> failLaunches(group, CloudFailure.of(CloudFailure.Kind.STOCK_OUT, "Sold out.")));
        onGroup(
                Fault.QUOTA,
                group -> failLaunches(group, new CloudFailure(CloudFailure.Kind.QUOTA, "Over quota.", "cpus")));
        onGroup(Fault.NEVER_JOINS, group -> bootIn(group, FaultScenario.NEVER));
        onGroup(
                Fault.JOINS_LATE,
                group -> bootIn(
                        group, FaultScenario.POLICY.scaleUp().provisionTimeout().plus(faults.upTo(60))));
        on(Fault.NODE_DIES, () -> nodes(marks -> true).filter(node -> dead.size() < MOST_DEAD_NODES), this::die);
        on(
                Fault.MASS_UNREADINESS,
                () -> Stream.of(nodes(marks -> true).toList()).filter(all -> all.size() > 3),
                all -> {
                    all.forEach(node -> nodes.setReady(node, false));
                    faults.later(
                            faults.upTo(400),
                            () -> all.forEach(
                                    node -> nodes.setReady(node, !dead.contains(node) && scenario.hasMachine(node))));
                });
        on(Fault.SPOT_RECLAIM, () -> nodes(marks -> true), node -> {
            GroupFixture group = groupOf(node);
            group.slices().forEach(slice -> slice.reclaim(node));
            scenario.disturb(group);
        });
    }

    private void failingNodes(FailingNodeFaults failing) {
        Supplier<Stream<String>> sound = () -> nodes(marks -> true).filter(node -> !scenario.failing.contains(node));
        on(Fault.NOTICE_BY_TAINT, sound, node -> failing.taint(groupOf(node), node));
        on(Fault.NOTICE_BY_CLOUD, sound, node -> failing.giveNotice(groupOf(node), node));
        on(Fault.NOTICE_WITHDRAWN, sound, node -> failing.giveNoticeAndWithdraw(groupOf(node), node));
        on(Fault.BAD_CONDITION, sound, failing::sicken);
        on(Fault.SICK_REPLACEMENTS, sound, node -> failing.sickenWithSuccessors(groupOf(node), node));
    }

    private void byPeople() {
        onGroup(Fault.RESIZED_BY_HAND, group -> {
            SandboxSlice slice = faults.pick(group.slices());
            slice.resize(faults.below(slice.listing().target() + 3));
            scenario.disturb(group);
        });
        onGroup(Fault.BOUNDS_CHANGE, group -> {
            int min = group.equals(scenario.dedicated) ? 0 : faults.below(3);
            scenario.disturb(group.bounds(min, min + faults.below(6)));
        });
        // A second cordon changes nothing in Kubernetes, so one over ours would be lost.
        on(
                Fault.CORDONED_BY_HAND,
                () -> nodes(
                        marks -> !marks.cordoned() && marks.drainOperationId().isEmpty()),
                node -> cordon(node, true));
        on(Fault.UNCORDONED_BY_HAND, () -> nodes(NodeMarks::cordoned), node -> cordon(node, false));
        on(
                Fault.POD_IGNORES_TAINT,
                () -> nodes(marks -> marks.drainOperationId().isPresent()),
                node -> cluster.run(app("pinned").ownedBy(null), node));
        on(
                Fault.WORKLOAD_CHANGES,
                () -> scenario.workloads.stream().map(Workload::name),
                name -> scenario.workloads.stream()
                        .filter(workload -> workload.name().equals(name))
                        .forEach(workload -> scenario.scale(workload, faults.oneIn(3) ? 0 : faults.below(6))));
        on(
                Fault.DEPLOYMENT_ROLLS_OUT,
                () -> scenario.workloads.stream()
                        .filter(workload -> workload.shape().templateHash().isPresent())
                        .map(Workload::name),
                this::rollOut);
        removalRequests();
        kinds.put(
                Fault.OPERATION_CANCELLED,
                () -> faults.any(cluster.openOperations().stream().filter(Operation::cancellable))
                        .ifPresent(operation -> {
                            faults.occurred(Fault.OPERATION_CANCELLED, FaultRun.describe(operation));
                            cluster.cancel(operation);
                        }));
        rival(
                Fault.OBSERVE_MODE,
                () -> faults.upTo(200),
                () -> cluster.mode(Mode.OBSERVE),
                () -> cluster.mode(Mode.ACTIVE));
        rival(Fault.OTHER_AUTOSCALER, () -> OTHER_AUTOSCALER_LIVE_FOR, this::showOtherAutoscaler, () -> {});
    }

    private void removalRequests() {
        on(
                Fault.REMOVAL_REQUESTED,
                () -> nodes(marks -> true).filter(this::idle),
                node -> cluster.requestRemoval(groupOf(node), node));
        on(
                Fault.REMOVAL_WITH_OVERRIDE,
                () -> nodes(marks -> true).filter(this::idle),
                node -> cluster.requestRemoval(
                        groupOf(node),
                        node,
                        Stream.of(
                                        ReasonCode.DO_NOT_EVICT,
                                        ReasonCode.NO_CONTROLLER,
                                        ReasonCode.RUNNING_JOB,
                                        ReasonCode.JOB_WOULD_FAIL)
                                .filter(code -> faults.oneIn(2))
                                .toArray(ReasonCode[]::new)));
    }

    private void rollouts(RolloutFaults rollouts) {
        Map.<Fault, Consumer<GroupFixture>>of(
                        Fault.ROLLOUT,
                        rollouts::rollOut,
                        Fault.BAD_IMAGE,
                        rollouts::rollOutBadImage,
                        Fault.CLOUD_UPDATE,
                        rollouts::updateInTheCloud)
                .forEach((fault, action) -> on(
                        fault,
                        () -> rollouts.groups().map(GroupFixture::name),
                        name -> scenario.group(name).ifPresent(action)));
        on(
                Fault.ROLLOUT_MOVED,
                () -> RolloutFaults.open(scenario).map(Rollout::nodeGroup),
                group -> RolloutFaults.open(scenario)
                        .filter(rollout -> rollout.nodeGroup().equals(group))
                        .findFirst()
                        .ifPresent(rollouts::steer));
    }

    private void untidily(NodeFaults nodeFaults) {
        Map.<Fault, Consumer<GroupFixture>>of(
                        Fault.SLOW_START, nodeFaults::slowStart,
                        Fault.BAD_BATCH, nodeFaults::badBatch,
                        Fault.FOREIGN_PROVIDER_ID, nodeFaults::foreignProviderIds)
                .forEach((fault, action) -> onGroup(fault, action.andThen(this::needOneMore)));
        onGroup(Fault.NODE_OBJECTS_STAY, group -> group.slices().forEach(SandboxSlice::leaveNodeObjects));
        on(Fault.PASSING_STATE, () -> nodes(marks -> true), nodeFaults::passingState);
        on(
                Fault.ANNOTATED_BY_HAND,
                () -> nodes(marks -> marks.drainOperationId().isPresent() || faults.oneIn(4)),
                nodeFaults::annotate);
        on(Fault.REOPENED_BY_HAND, () -> nodes(marks -> marks.drainOperationId().isPresent()), nodeFaults::reopen);
    }

    private <T> void on(Fault fault, Supplier<Stream<T>> victims, Consumer<T> action) {
        kinds.put(
                fault,
                () -> faults.any(victims.get()).ifPresent(victim -> {
                    faults.occurred(fault, victim.toString());
                    action.accept(victim);
                }));
    }

    private void onGroup(Fault fault, Consumer<GroupFixture> action) {
        on(
                fault,
                () -> scenario.groups.stream().map(GroupFixture::name),
                name -> scenario.group(name).ifPresent(action));
    }

    /** Once at most, since little else happens meanwhile. */
    private void rival(Fault fault, Supplier<Duration> length, Runnable begin, Runnable end) {
        on(fault, () -> Stream.of("begins").filter(unused -> !faults.occurred().containsKey(fault)), unused -> {
            begin.run();
            scenario.rivalSince().put(fault, scenario.now());
            faults.later(length.get(), () -> {
                end.run();
                scenario.rivalSince().remove(fault);
            });
        });
    }

    private void rollOut(String name) {
        SandboxDeployments deployments = scenario.sandbox.pods().deployments();
        scenario.workloads.stream()
                .filter(workload -> workload.name().equals(name))
                .forEach(workload -> {
                    deployments.setState(workload, Deployment.State.ROLLING_OUT);
                    faults.later(faults.upTo(60), () -> deployments.setState(workload, Deployment.State.STEADY));
                });
    }

    private void showOtherAutoscaler() {
        scenario.sandbox.setOtherAutoscaler(new OtherAutoscaler(scenario.now(), List.of()));
        Taint its = new Taint("ToBeDeletedByClusterAutoscaler", "0", Taint.NO_SCHEDULE);
        faults.any(nodes(marks -> true))
                .ifPresent(node -> nodes.updateMarks(
                        node,
                        marks -> new NodeMarks(
                                Stream.concat(marks.taints().stream(), Stream.of(its))
                                        .toList(),
                                marks.cordoned(),
                                marks.cordonedBy(),
                                marks.scaleDownDisabledBy())));
    }

    private void failLaunches(GroupFixture group, CloudFailure failure) {
        SandboxSlice slice = faults.pick(group.slices());
        slice.failLaunches(failure);
        faults.later(faults.upTo(240), () -> slice.failLaunches(null));
        needOneMore(group);
    }

    private void bootIn(GroupFixture group, Duration time) {
        group.slices().forEach(slice -> slice.bootIn(time));
        faults.later(faults.upTo(120), () -> group.slices().forEach(slice -> slice.bootIn(USUAL_BOOT)));
        needOneMore(group);
    }

    /** A fault in launching would otherwise seldom meet a launch. */
    private void needOneMore(GroupFixture group) {
        if (group.equals(scenario.dedicated)) {
            scenario.scale(scenario.solo, Math.min(6, group.target() + 1));
        } else if (group.target() < Math.min(6, group.bounds().maxSize())) {
            Bounds before = group.bounds();
            scenario.disturb(group.bounds(group.target() + 1, before.maxSize()));
            faults.later(faults.upTo(120), () -> scenario.disturb(group.bounds(before.minSize(), before.maxSize())));
        }
    }

    /** Kubernetes deletes its pods after a while, and no kubelet confirms that. */
    private void die(String node) {
        dead.add(node);
        nodes.setReady(node, false);
        faults.later(
                Duration.ofMinutes(1),
                () -> scenario.podsOn(node)
                        .forEach(pod -> scenario.sandbox
                                .pods()
                                .update(pod, new PodStatus(PodStatus.Phase.BOUND, node, null, scenario.now()))));
    }

    private void cordon(String node, boolean on) {
        nodes.updateMarks(node, marks -> new NodeMarks(marks.taints(), on, null, marks.scaleDownDisabledBy()));
        if (on) {
            scenario.cordonedByHand.add(node);
        } else {
            scenario.cordonedByHand.remove(node);
        }
    }

    private Stream<String> nodes(Predicate<NodeMarks> which) {
        return nodes.all().stream()
                .filter(node -> which.test(node.marks()))
                .map(Node::name)
                .filter(scenario::hasMachine);
    }

    private boolean idle(String node) {
        return cluster.openOperations().stream()
                .noneMatch(operation -> node.equals(operation.target().node()));
    }

    private GroupFixture groupOf(String node) {
        return scenario.group(node.substring(0, node.indexOf('-'))).orElseThrow();
    }
}
