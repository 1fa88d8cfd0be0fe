package io.plimsoll.faults;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;

import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.pod.JobRetries;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.Limits;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.model.selector.NodeSelectorTerm;
import io.plimsoll.model.selector.Requirement;
import io.plimsoll.planning.Planner;
import io.plimsoll.sandbox.SandboxCluster;
import io.plimsoll.sandbox.SandboxSlice;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GeneratedCluster;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PolicyFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A generated cluster with the additions that the promises need, and what has been done to it by hand. */
final class FaultScenario {
    static final Policy POLICY =
            new PolicyFixture().shortTimers().scanEvery(Duration.ofSeconds(20)).build();
    static final Duration NEVER = Duration.ofDays(1000);
    /** The machines of a group that belongs to another cluster. */
    static final Set<String> FOREIGN = Set.of("foreign-1", "foreign-2");

    final Simulation world;
    final ClusterFixture cluster;
    final SandboxCluster sandbox;
    /** All but the foreign one. */
    final List<GroupFixture> groups;

    final List<Workload> workloads;
    /** Only {@link #solo} runs here, one pod to a node, so what the group needs can be counted from outside. */
    final GroupFixture dedicated;

    /** The group whose nodes are smaller than its cloud says, if there is one. */
    final GroupFixture misreporting;

    final Workload solo = big("solo").selecting("dedicated", "true").tolerating("dedicated");
    final Set<String> cordonedByHand = new TreeSet<>();

    /** Those that came up in a lasting state that is not their group's. */
    final Set<String> badNodes = new TreeSet<>();

    /** Those that have at some time had a notice, or a bad condition. */
    final Set<String> failing = new TreeSet<>();

    private final Map<String, Instant> reclaimedAt = new HashMap<>();
    private final Map<String, Instant> disturbedAt = new HashMap<>();
    private final Map<String, Instant> scaledAt = new HashMap<>();
    private final Map<Fault, Instant> rivalSince = new EnumMap<>(Fault.class);

    FaultScenario(GeneratedCluster generated, FaultSchedule faults) {
        world = generated.world();
        cluster = generated
                .cluster()
                .policy(policy -> policy.shortTimers()
                        .scanEvery(POLICY.scanInterval())
                        .limits(Limits.NONE)
                        .repairing(FailingNodeFaults.DEADLOCK.type(), Duration.ofMinutes(1)));
        sandbox = cluster.sandbox();
        groups = new ArrayList<>(generated.groups());
        workloads = new ArrayList<>(generated.workloads());
        misreporting = faults.oneIn(4) ? groups.get(0) : null;
        if (misreporting != null) {
            SandboxSlice liar = misreporting.slice();
            NodeTemplate smaller = new NodeTemplate(GroupFixture.node(1.5, 4).allocatable(), Map.of(), null);
            liar.bootAs(liar.listing().definition().template().overriddenBy(smaller));
        }
        if (faults.oneIn(3)) {
            groups.add(cluster.group("zonal", 0, 6).inZones("a", "b").size(1));
        }
        if (faults.oneIn(4)) {
            SandboxSlice foreign = cluster.group("foreign", 0, 6).priority(2).slice();
            foreign.bootIn(NEVER);
            foreign.raise(FOREIGN.size());
        }
        dedicated = cluster.group("dedicated", 0, 8)
                .of(GroupFixture.tainted(GroupFixture.labelled(GroupFixture.NODE, "dedicated", "true"), "dedicated"));
        groups.add(dedicated);
        groups.stream()
                .filter(group -> faults.oneIn(2))
                .forEach(group -> group.slices().forEach(SandboxSlice::requireScaleInProtection));

        Workload slow = app("slow").cpu(0.5).startsIn(faults.upTo(20)).stopsIn(faults.upTo(40));
        sandbox.maxUnavailable("slow", slow, 1);
        workloads.add(cluster.deploy(slow, faults.below(4)));
        workloads.add(cluster.deploy(solo, faults.below(3)));
        addUntidyWorkloads(faults);
        addDeployments(faults);
        if (faults.oneIn(3)) {
            workloads.add(cluster.deploy(app("device").cpu(1).withUnsimulated("a device claim"), 1));
        }
    }

    private void addUntidyWorkloads(FaultSchedule faults) {
        Workload crashing = app("crashing").cpu(0.25).startsIn(NEVER);
        sandbox.minAvailable("crashing", crashing, 1);
        if (faults.oneIn(2)) {
            sandbox.alwaysAllowUnhealthy("crashing");
        }
        Stream.of(
                        crashing,
                        app("fragile").cpu(0.25).job(JobRetries.limitedTo(0)),
                        app("retried").cpu(0.25).job(JobRetries.DEFAULT),
                        app("tolerant")
                                .cpu(0.1)
                                .tolerating("")
                                .requiring(new NodeSelectorTerm(
                                        new LabelSelector(List.of(new Requirement(
                                                "dedicated", Requirement.Operator.DOES_NOT_EXIST, List.of()))),
                                        List.of())),
                        app("sluggish").cpu(0.25).startsIn(faults.upTo(90)))
                .filter(workload -> faults.oneIn(4))
                .forEachOrdered(workload -> workloads.add(cluster.deploy(workload, 1 + faults.below(3))));
    }

    /** Adds single replicas whose replacements start first, on nodes that are likely to be drained. */
    private void addDeployments(FaultSchedule faults) {
        Workload guarded =
                app("guarded").deployment().cpu(0.1).startsIn(faults.upTo(60)).stopsIn(faults.upTo(10));
        sandbox.minAvailable("guarded", guarded, 1);
        Stream.of(
                        guarded,
                        app("single")
                                .deployment()
                                .cpu(0.1)
                                .startsIn(faults.upTo(60))
                                .availableAfter(faults.upTo(10)),
                        app("leader").deployment().cpu(0.1).readyOnlyAlone())
                .filter(workload -> faults.oneIn(workload.name().equals("leader") ? 5 : 2))
                .forEachOrdered(workload -> workloads.add(cluster.deploy(workload, 1)));
    }

    long badNodes(GroupFixture group) {
        return badNodes.stream()
                .filter(node -> node.startsWith(group.name() + "-"))
                .count();
    }

    /** False for a Node object that its machine has left behind. */
    boolean hasMachine(String node) {
        return groups.stream()
                .flatMap(group -> machines(group).stream())
                .anyMatch(machine -> machine.id().equals(node));
    }

    static boolean hasTerm(Operation removal, DrainTerms.Term term) {
        return Planner.CAUSES.termsOf(removal.action()).has(term);
    }

    static boolean unsimulated(Pod pod) {
        return !pod.demands().unsimulated().isEmpty();
    }

    static List<Machine> machines(GroupFixture group) {
        return group.slices().stream()
                .flatMap(slice -> slice.listing().machines().stream())
                .toList();
    }

    List<Node> nodes(GroupFixture group) {
        return machines(group).stream()
                .flatMap(machine -> sandbox.nodes().find(machine.id()).stream())
                .toList();
    }

    /** Those that a drain would have to move or wait for. */
    List<Pod> podsOn(String node) {
        return sandbox.pods().all().stream()
                .filter(pod -> node.equals(pod.status().node()) && !pod.daemonOrStatic() && !pod.longTerminating(now()))
                .toList();
    }

    Optional<GroupFixture> group(String name) {
        return groups.stream().filter(group -> group.name().equals(name)).findFirst();
    }

    void scale(Workload workload, int replicas) {
        cluster.deploy(workload, replicas);
        scaledAt.put(workload.name(), now());
    }

    /** When someone last changed how many replicas the pod's workload has. */
    Instant lastScaled(Pod pod) {
        return scaledAt.getOrDefault(pod.shape().labels().get("app"), Instant.EPOCH);
    }

    /** Notes that its size or bounds were changed behind the engine's back. */
    void disturb(GroupFixture group) {
        disturbedAt.put(group.name(), now());
    }

    /** Sizes have no compare-and-set, so until a listing shows such a change, it can pass for the effect of a call. */
    boolean latelyDisturbed(String group) {
        return latelyResized(group)
                || since(reclaimedAt.getOrDefault(group, Instant.EPOCH)).compareTo(ClusterState.STALE_AFTER) < 0;
    }

    /** Notes that the cloud has taken a machine as it had announced, which is no excuse for buying too many. */
    void reclaimed(GroupFixture group) {
        reclaimedAt.put(group.name(), now());
    }

    boolean latelyResized(String group) {
        return since(disturbedAt.getOrDefault(group, Instant.EPOCH)).compareTo(ClusterState.STALE_AFTER) < 0;
    }

    /** Since when the cluster has been only to observe, for each cause that holds. */
    Map<Fault, Instant> rivalSince() {
        return rivalSince;
    }

    Instant now() {
        return world.now();
    }

    Duration since(Instant time) {
        return Duration.between(time, now());
    }
}
