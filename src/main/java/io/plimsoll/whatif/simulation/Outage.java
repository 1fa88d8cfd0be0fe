package io.plimsoll.whatif.simulation;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.model.memory.Backoff;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Words;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.model.volume.ClusterStorage;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.SliceState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Simulates losing nodes and their machines. The pods that a controller would replace become pending.
 *
 * @param names these nodes are lost
 * @param selector nodes that match are lost, and none that would match can be bought
 */
public record Outage(Set<String> names, LabelSelector selector) {
    private static final PodStatus PENDING = new PodStatus(PodStatus.Phase.UNSCHEDULABLE, null, null, null);
    private static final int MAX_PODS_NAMED = 5;

    public SimulationInput applyTo(SimulationInput input) {
        ClusterState cluster = input.snapshot().cluster();
        Set<String> lost = cluster.nodes().stream()
                .filter(node -> names.contains(node.name()) || selector.matches(node.labels()))
                .map(Node::name)
                .collect(Collectors.toSet());
        List<Pod> pods = new ArrayList<>();
        List<Pod> unreplaced = new ArrayList<>();
        for (Pod pod : cluster.pods()) {
            if (!lost.contains(pod.status().node())
                    && !lost.contains(pod.status().nominatedNode())) {
                pods.add(pod);
            } else if (!pod.daemonOrStatic()
                    && !Capacity.replacementExists(pod, input.snapshot().now())) {
                boolean returns =
                        pod.status().node() == null || pod.controller().isPresent();
                (returns ? pods : unreplaced)
                        .add(new Pod(pod.uid(), pod.name(), pod.createdAt(), pod.shape(), PENDING));
            }
        }
        List<Node> nodes = cluster.nodes().stream()
                .filter(node -> !lost.contains(node.name()))
                .toList();
        ClusterStorage storage = cluster.storage()
                .afterReplacing(cluster.pods().stream()
                        .filter(pod -> lost.contains(pod.status().node()))
                        .map(Pod::uid)
                        .collect(Collectors.toSet()));
        Snapshot after = new LostMachines(input.snapshot(), lost, selector).snapshot();
        return input.with(after.withCluster(cluster.with(nodes, List.copyOf(pods), storage)))
                .withWarnings(unreplaced.isEmpty() ? List.of() : List.of(lostPodsWarning(unreplaced)));
    }

    private static String lostPodsWarning(List<Pod> pods) {
        List<String> names = pods.stream().map(Pod::qualifiedName).toList();
        return "Pods without a controller are lost with their nodes: " + Words.firstFew(names, MAX_PODS_NAMED) + ".";
    }

    /** Applies the outage to the cloud listings: groups lose the machines, and cannot buy what the selector matches. */
    private static final class LostMachines {
        private final Snapshot before;
        private final Set<String> lostNodes;
        private final LabelSelector unavailable;
        private final List<Operation> operations;

        LostMachines(Snapshot before, Set<String> lostNodes, LabelSelector unavailable) {
            this.before = before;
            this.lostNodes = lostNodes;
            this.unavailable = unavailable;
            this.operations = new ArrayList<>(before.operations());
        }

        Snapshot snapshot() {
            // The model still has the nodes, so a group that loses them all keeps its learnt template.
            ClusterModel model = ClusterModel.of(before);
            operations.removeIf(
                    operation -> lostNodes.contains(operation.target().node()));
            List<NodeGroup> groups =
                    model.groups().stream().map(this::afterOutage).toList();
            return before.withGroups(groups)
                    .withOperations(List.copyOf(operations))
                    .withMemory(before.memory().withSlices(model.memory().slices()));
        }

        private NodeGroup afterOutage(GroupState group) {
            CloudView cloud = group.cloud();
            CloudGroup listing = cloud.listing();
            if (listing == null) {
                return new NodeGroup(group.settings(), cloud);
            }
            List<Slice> slices = group.slices().stream().map(this::afterOutage).toList();
            return new NodeGroup(
                    group.settings(), new CloudView(listing.withSlices(slices), cloud.listedAt(), cloud.failure()));
        }

        private Slice afterOutage(SliceState slice) {
            Slice listed = slice.listed();
            List<Map<String, String>> zones = slice.resolvedTemplate().zones().stream()
                    .filter(zone ->
                            available(slice.resolvedTemplate().template().labels(), zone))
                    .toList();
            boolean allZonesLost = zones.isEmpty();
            Set<String> lost = slice.nodes().stream()
                    .filter(node -> lostNodes.contains(node.name()))
                    .map(node -> node.actionTarget().machine())
                    .collect(Collectors.toCollection(HashSet::new));
            if (allZonesLost) {
                slice.unregistered().forEach(machine -> lost.add(machine.id()));
                makeUnavailable(slice);
            }
            if (allZonesLost || !lost.isEmpty()) {
                // An open grow counts from the slice's old size, so it would be mistaken for the lost nodes'
                // replacement.
                operations.removeAll(slice.scaleUps());
            }
            List<Machine> machines = listed.machines().stream()
                    .filter(machine -> !lost.contains(machine.id()))
                    .toList();
            int target = allZonesLost
                    ? live(machines)
                    : Math.max(0, listed.target() - live(listed.machines()) + live(machines));
            SliceDefinition definition = listed.definition();
            return new Slice(
                    listed.name(),
                    listed.id(),
                    target,
                    machines,
                    allZonesLost
                                    || definition.zones().isEmpty()
                                    || zones.equals(slice.resolvedTemplate().zones())
                            ? definition
                            : new SliceDefinition(
                                    definition.template(),
                                    definition.fingerprint(),
                                    definition.spot(),
                                    definition.quotas(),
                                    definition.capacityPools(),
                                    zones,
                                    definition.attachLimits(),
                                    definition.offerings()),
                    listed.launchFailure(),
                    listed.shortage(),
                    listed.surge());
        }

        private boolean available(Map<String, String> template, Map<String, String> zone) {
            Map<String, String> labels = new HashMap<>(template);
            labels.putAll(zone);
            return !unavailable.matches(labels);
        }

        /** Makes the slice unavailable by giving it a back-off. */
        private void makeUnavailable(SliceState slice) {
            Reason cause = ReasonCode.STOCK_OUT.about(
                    slice.group().subject(), "In this simulation, no node with " + unavailable + " can be bought.");
            // A back-off counts only if it began after the group's were last cleared, which may be since the snapshot.
            Instant cleared = slice.group().settings().backoffClearedAt();
            Instant since = cleared == null || cleared.isBefore(before.now()) ? before.now() : cleared.plusMillis(1);
            Instant until = since.plus(slice.group().policy().scaleUp().maxBackoff());
            slice.remember(slice.memory().withBackoff(new Backoff(cause, 1, since, until)));
        }

        private static int live(List<Machine> machines) {
            return (int)
                    machines.stream().filter(machine -> !machine.deleting()).count();
        }
    }
}
