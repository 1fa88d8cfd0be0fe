package io.plimsoll.planning;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.DrainCheck;
import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.disruption.UrgentDrains;
import io.plimsoll.planning.disruption.eviction.WorkloadReplicas;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.Safeguards;
import io.plimsoll.planning.state.SliceState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers the questions that a running drain asks before each step, about a node and pods that it has just read. */
public final class DrainChecks {
    private DrainChecks() {}

    /** Plans again with the node as it was just read, and returns why that plan cancels the drain. */
    public static List<Reason> plannerObjections(Snapshot snapshot, Operation drain, Node node, List<Pod> pods) {
        List<Reason> staleData = Safeguards.staleDataReasons(snapshot);
        if (!staleData.isEmpty()) {
            return staleData;
        }
        return Stages.runFirstHalf(snapshot.withCluster(snapshot.cluster().withNode(node, pods)), Planner.CAUSES)
                .cancellations()
                .getOrDefault(drain.id(), List.of());
    }

    /**
     * Returns why the removal's machine might not be the node that it names, or might be a node although it names
     * none, or why a doomed machine may yet be needed.
     */
    public static List<Reason> machineIdentityDoubts(Snapshot snapshot, Operation removal) {
        ActionTarget target = removal.target();
        List<Operation> others = snapshot.operations().stream()
                .filter(other -> !other.id().equals(removal.id()))
                .toList();
        ClusterModel model = ClusterModel.of(snapshot.withOperations(others));
        boolean doomed = Planner.CAUSES.termsOf(removal.action()).has(DrainTerms.Term.URGENT);
        List<Reason> doubts = new ArrayList<>(
                model.massUnreadiness().filter(guard -> !doomed).stream().toList());
        boolean found = false;
        for (SliceState slice : model.slices()) {
            if (!slice.group().settings().id().equals(target.nodeGroupId())) {
                continue;
            }
            for (Machine machine : slice.listed().machines()) {
                if (machine.id().equals(target.machine())) {
                    found = Objects.equals(
                            slice.nodeOf(machine).map(node -> node.uid()).orElse(null), target.nodeUid());
                    model.ambiguityOf(slice, machine).ifPresent(doubts::add);
                    slice.nodeOf(machine)
                            .filter(node -> doomed)
                            .ifPresent(node -> doubts.addAll(UrgentDrains.whyKeptThroughEvent(node, snapshot)));
                }
            }
        }
        if (!found) {
            doubts.add(ReasonCode.SETTINGS_CHANGED.about(
                    new Subject("Machine", null, requireNonNull(target.machine())),
                    "Machine %s is no longer one to delete.".formatted(target.machine())));
        }
        return doubts;
    }

    public static DrainCheck checkPods(
            Snapshot snapshot, Operation drain, DrainPolicy policy, Node node, List<Pod> pods) {
        List<Pod> remaining = pods.stream()
                .filter(pod -> !pod.daemonOrStatic() && !pod.longTerminating(snapshot.now()))
                .toList();
        return new EvictionRound(snapshot, drain, policy, remaining, replicas(snapshot, node, remaining)).check(node);
    }

    /** Combines the node's pods, as they were just read, with their siblings as the watch shows them. */
    private static WorkloadReplicas replicas(Snapshot snapshot, Node node, List<Pod> pods) {
        Set<String> namespaces = pods.stream().map(Pod::namespace).collect(Collectors.toSet());
        Stream<Pod> elsewhere = snapshot.cluster().pods().stream()
                .filter(pod -> namespaces.contains(pod.namespace())
                        && !node.name().equals(pod.status().node()));
        return new WorkloadReplicas(Stream.concat(pods.stream(), elsewhere).toList(), snapshot.now());
    }
}
