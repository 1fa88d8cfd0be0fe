package io.plimsoll.faults;

import static io.plimsoll.faults.Promise.BOUNDS_HOLD;
import static io.plimsoll.faults.Promise.CONVERGENCE;
import static io.plimsoll.faults.Promise.DRAINS_ARE_POLITE;
import static io.plimsoll.faults.Promise.NEVER_SILENT;
import static io.plimsoll.faults.Promise.WE_NAME_THE_VICTIM;

import io.plimsoll.model.cluster.Node;
import io.plimsoll.model.cluster.NodeMarks;
import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.cluster.Taint;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.sandbox.SandboxSlice;
import io.plimsoll.simulation.GroupFixture;
import io.plimsoll.simulation.Planned;
import java.util.List;

/** What must be true of a cluster that has come to rest. */
final class Convergence {
    private final Setting setting;
    private final Planned latest;

    Convergence(Setting setting) {
        this.setting = setting;
        this.latest = setting.cluster.latest();
    }

    /** It tries nodes out in the cluster, so the run cannot go on afterwards. */
    void check() {
        for (Node node : setting.sandbox.nodes().all()) {
            NodeMarks marks = node.marks();
            DRAINS_ARE_POLITE.check(
                    marks.closedBy().isEmpty() && marks.taints().stream().noneMatch(Taint::setByClusterAutoscaler),
                    "%s is left with %s",
                    node.name(),
                    marks);
            DRAINS_ARE_POLITE.check(
                    marks.cordoned() == setting.cordonedByHand.contains(node.name()),
                    "%s has %s, and people cordoned %s",
                    node.name(),
                    marks,
                    setting.cordonedByHand);
            Verdict verdict = latest.node(node.name()).verdict();
            CONVERGENCE.check(
                    verdict == Verdict.NEEDED || verdict == Verdict.BLOCKED, "%s for good", latest.node(node.name()));
        }
        // A group with machines and no node is left alone, since it could be another cluster's.
        List<GroupFixture> ours = setting.groups.stream()
                .filter(group -> Setting.machines(group).isEmpty()
                        || !setting.nodes(group).isEmpty())
                .toList();
        ours.forEach(this::isInOrder);
        List<Pod> waiting = waiting();
        ours.stream()
                .filter(group ->
                        !waiting.isEmpty() && group.target() < group.bounds().maxSize())
                .flatMap(group -> group.slices().stream())
                .forEach(slice -> cannotHelp(slice, waiting));
    }

    private void isInOrder(GroupFixture group) {
        Bounds bounds = group.bounds();
        List<Machine> machines = Setting.machines(group);
        List<Node> nodes = setting.nodes(group);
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
        WE_NAME_THE_VICTIM.check(machines.stream().noneMatch(Machine::exposed), "unprotected: %s", machines);
        if (group.target() > bounds.minSize()) {
            nodes.forEach(node -> CONVERGENCE.check(
                    !setting.podsOn(node.name()).isEmpty(), "an empty node stays: %s", latest.node(node.name())));
        }
        if (group.target() > bounds.maxSize()) {
            nodes.forEach(node -> NEVER_SILENT.check(
                    latest.why(node.name()).contains(ReasonCode.ABOVE_MAX_SIZE)
                            && latest.why(node.name()).size() > 1,
                    "%s does not say why it stays above the maximum",
                    latest.node(node.name())));
        }
    }

    /** Adds a node for real, and asks the scheduler instead of the planner. */
    private void cannotHelp(SandboxSlice slice, List<Pod> waiting) {
        slice.addRunning(1);
        setting.sandbox.tick();
        List<Machine> machines = slice.listing().machines();
        String added = machines.get(machines.size() - 1).id();
        CONVERGENCE.check(
                waiting().equals(waiting),
                "%s would take %s, and the report says %s",
                added,
                setting.podsOn(added).stream().map(Pod::name).toList(),
                latest.report().pendingPods());
        slice.delete(added);
    }

    private List<Pod> waiting() {
        return setting.sandbox.pods().all().stream()
                .filter(pod -> pod.status().node() == null && !Setting.unsimulated(pod))
                .toList();
    }
}
