package io.plimsoll.whatif.simulation;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.NodeState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Simulates a cloud's notice that it will take these nodes away at any moment. */
public record SupposedInterruptions(Set<String> names) {
    private static final InterruptionNotice NOTICE = new InterruptionNotice(
            InterruptionNotice.Kind.SPOT_INTERRUPTION,
            "The simulation supposes that.",
            null,
            InterruptionNotice.GroupReplacement.AFTERWARDS);
    private static final int MAX_NODES_NAMED = 5;

    public SimulationInput applyTo(SimulationInput input) {
        Snapshot snapshot = input.snapshot();
        Set<List<Object>> machines = new HashSet<>();
        List<String> unmanaged = new ArrayList<>();
        for (NodeState node : ClusterModel.of(snapshot).nodes()) {
            if (names.contains(node.name()) && node.managed()) {
                machines.add(
                        List.of(node.group().settings().id(), node.machine().id()));
            } else if (names.contains(node.name())) {
                unmanaged.add(node.name());
            }
        }
        List<String> warnings = new ArrayList<>();
        if (!unmanaged.isEmpty()) {
            warnings.add("Nodes that no group lists get no notice, since Plimsoll would not replace them: "
                    + Words.firstFew(unmanaged, MAX_NODES_NAMED) + ".");
        }
        if (!snapshot.policy().interruptions().enabled()) {
            warnings.add("interruptions.enabled is false, so the notices have no effect.");
        }
        List<NodeGroup> groups = snapshot.groups().stream()
                .map(group -> withNotices(
                        group,
                        machine -> machines.contains(
                                List.<Object>of(group.settings().id(), machine.id()))))
                .toList();
        return input.with(snapshot.withGroups(groups)).withWarnings(warnings);
    }

    private static NodeGroup withNotices(NodeGroup group, Predicate<Machine> interrupted) {
        CloudView cloud = group.cloud();
        CloudGroup listing = cloud.listing();
        if (listing == null) {
            return group;
        }
        List<Slice> slices = listing.slices().stream()
                .map(slice -> new Slice(
                        slice.name(),
                        slice.id(),
                        slice.target(),
                        slice.machines().stream()
                                .map(machine -> interrupted.test(machine) ? machine.withNotice(NOTICE) : machine)
                                .toList(),
                        slice.definition(),
                        slice.launchFailure(),
                        slice.shortage(),
                        slice.surge()))
                .toList();
        return new NodeGroup(
                group.settings(), new CloudView(listing.withSlices(slices), cloud.listedAt(), cloud.failure()));
    }
}
