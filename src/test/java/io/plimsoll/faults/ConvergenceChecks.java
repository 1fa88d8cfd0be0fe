package io.plimsoll.faults;

import static io.plimsoll.faults.Promise.BOUNDS_HOLD;
import static io.plimsoll.faults.Promise.CONVERGENCE;
import static io.plimsoll.faults.Promise.DRAINS_ARE_POLITE;
import static io.plimsoll.faults.Promise.NEVER_SILENT;
import static io.plimsoll.faults.Promise.WE_NAME_THE_VICTIM;

import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeMarks;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.sandbox.SandboxSlice;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PassResult;
import java.util.List;

/** Checks what must be true of a cluster once the faults have stopped and the engine has settled. */
final class ConvergenceChecks {
    private final FaultScenario scenario;
    private final PassResult latest;

    ConvergenceChecks(FaultScenario scenario) {
        this.scenario = scenario;
        this.latest = scenario.cluster.latest();
    }

    /** Runs the checks. They add trial nodes to the cluster, so the run cannot go on afterwards. */
    void check() {
        scenario.sandbox
                .pods()
                .all()
                .forEach(pod -> Promise.NO_POD_LEFT_DETACHED.check(
                        !pod.detached() || pod.terminating(),
                        "%s is left with %s",
                        pod.name(),
                        pod.shape().detachment()));
        for (Node node : scenario.sandbox.nodes().all()) {
            if (!scenario.hasMachine(node.name())) {
                CONVERGENCE.check(
                        latest.node(node.name()).verdict() == Verdict.UNMANAGED,
                        "it has no machine: %s",
                        latest.node(node.name()));
                continue;
            }
            NodeMarks marks = node.marks();
            DRAINS_ARE_POLITE.check(
                    marks.drainOperationId().isEmpty()
                            && marks.taints().stream().noneMatch(Taint::setByClusterAutoscaler),
                    "%s is left with %s",
                    node.name(),
                    marks);
            DRAINS_ARE_POLITE.check(
                    marks.cordoned() == scenario.cordonedByHand.contains(node.name()),
                    "%s has %s, and people cordoned %s",
                    node.name(),
                    marks,
                    scenario.cordonedByHand);
            Verdict verdict = latest.node(node.name()).verdict();
            CONVERGENCE.check(
                    marks.deletionCandidate() == (verdict == Verdict.UNNEEDED),
                    "%s is %s with %s",
                    node.name(),
                    verdict,
                    marks);
            CONVERGENCE.check(
                    verdict == Verdict.NEEDED
                            || verdict == Verdict.BLOCKED
                            || (!scenario.cluster.evictionsAllowed()
                                    && !scenario.podsOn(node.name()).isEmpty()),
                    "%s for good",
                    latest.node(node.name()));
        }
        // A group with machines and no node is left alone, since it could be another cluster's.
        List<GroupFixture> ours = scenario.groups.stream()
                .filter(group -> FaultScenario.machines(group).isEmpty()
                        || !scenario.nodes(group).isEmpty())
                .toList();
        ours.forEach(this::isInOrder);
        List<Pod> waiting = waiting();
        ours.stream()
                .filter(group -> !waiting.isEmpty()
                        && group.target() < group.boundsAt(scenario.now()).maxSize())
                .flatMap(group -> group.slices().stream())
                .forEach(slice -> cannotHelp(slice, waiting));
    }

    private void isInOrder(GroupFixture group) {
        Bounds bounds = group.boundsAt(scenario.now());
        List<Machine> machines = FaultScenario.machines(group);
        List<Node> nodes = scenario.nodes(group);
        String state = "%s has a target of %d, %d machines and %d nodes, with %s: %s"
                .formatted(
                        group.name(),
                        group.target(),
                        machines.size(),
                        nodes.size(),
                        bounds,
                        latest.group(group.name()).reasons());
        BOUNDS_HOLD.check(group.target() >= bounds.minSize(), "%s", state);
        CONVERGENCE.check(machines.size() == group.target(), "%s", state);
        CONVERGENCE.check(nodes.size() == machines.size() || machines.size() == bounds.minSize(), "%s", state);
        WE_NAME_THE_VICTIM.check(machines.stream().noneMatch(Machine::unprotected), "unprotected: %s", machines);
        long slots = nodes.stream().mapToLong(node -> slotsOn(node, group)).sum();
        int wanted = group.headroom().slots();

        CONVERGENCE.check(
                slots >= wanted || explainsShortfall(group), "%d of %d slots are free, and %s", slots, wanted, state);
        if (group.target() > bounds.minSize()) {
            nodes.forEach(node -> CONVERGENCE.check(
                    !scenario.podsOn(node.name()).isEmpty()
                            || (slotsOn(node, group) > 0 && (soundSlotsBeside(node, group) < wanted || roomIsHeld())),
                    "an empty node stays: %s",
                    latest.node(node.name())));
        }
        if (group.target() > bounds.maxSize()) {
            nodes.forEach(node -> NEVER_SILENT.check(
                    latest.why(node.name()).contains(ReasonCode.ABOVE_MAX_SIZE)
                            && latest.why(node.name()).size() > 1,
                    "%s does not say why it stays above the maximum",
                    latest.node(node.name())));
        }
    }

    private boolean explainsShortfall(GroupFixture group) {
        List<ReasonCode> why = PassResult.codes(latest.group(group.name()).reasons());
        boolean closedNodes = scenario.nodes(group).stream()
                .anyMatch(node -> node.marks().cordoned() || NodeFaults.hasStrayTaint(node));
        return why.contains(ReasonCode.HEADROOM_SHORT)
                && (group.target() >= group.boundsAt(scenario.now()).maxSize()
                        || why.contains(ReasonCode.INSUFFICIENT_RESOURCES)
                        || (why.contains(ReasonCode.NEW_NODES_CLOSED) && closedNodes)
                        || (why.contains(ReasonCode.TEMPLATE_MISMATCH)
                                && (group.equals(scenario.misreporting) || scenario.badNodes(group) > 1)));
    }

    /** The pods of a group above its maximum may hold room elsewhere while they wait for a PDB. */
    private boolean roomIsHeld() {
        return scenario.groups.stream()
                .anyMatch(
                        group -> group.target() > group.boundsAt(scenario.now()).maxSize());
    }

    private long soundSlotsBeside(Node node, GroupFixture group) {
        return scenario.nodes(group).stream()
                .filter(other -> !other.equals(node) && !NodeFaults.hasStrayTaint(other))
                .mapToLong(other -> slotsOn(other, group))
                .sum();
    }

    private long slotsOn(Node node, GroupFixture group) {
        if (!node.status().ready() || node.marks().cordoned()) {
            return 0;
        }
        Resources taken = scenario.sandbox.pods().all().stream()
                .filter(pod -> node.name().equals(pod.status().node()))
                .map(pod -> pod.demands().requests())
                .reduce(Resources.NONE, Resources::plus);
        return group.headroom().requests().amounts().entrySet().stream()
                .filter(request -> request.getValue() > 0)
                .mapToLong(request ->
                        Math.max(0, node.allocatable().get(request.getKey()) - taken.get(request.getKey()))
                                / request.getValue())
                .min()
                .orElse(0);
    }

    /** Adds a node for real, and asks the scheduler instead of the planner. */
    private void cannotHelp(SandboxSlice slice, List<Pod> waiting) {
        slice.addRunning(1);
        scenario.sandbox.tick();
        List<Machine> machines = slice.listing().machines();
        String added = machines.get(machines.size() - 1).id();
        Promise.NO_FALSE_REFUSAL.check(
                waiting().equals(waiting),
                "%s would take %s, and the report says %s",
                added,
                scenario.podsOn(added).stream().map(Pod::name).toList(),
                latest.report().pendingPods());
        slice.delete(added);
        scenario.sandbox.nodes().remove(added);
    }

    private List<Pod> waiting() {
        return scenario.sandbox.pods().all().stream()
                .filter(pod -> pod.status().node() == null && !FaultScenario.unsimulated(pod))
                .toList();
    }
}
