package io.plimsoll.whatif.dump;

import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.node.ZoneLabels;
import io.plimsoll.model.policy.ScaleDownOptions;
import io.plimsoll.model.price.OfferingLabels;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes up the cloud listing of a dump's group: one slice for each zone and machine type that it has nodes of. */
final class InferredListings {

    private static final List<String> ZONE = Stream.concat(Stream.of(Node.ZONE_LABEL), ZoneLabels.ALIASES.stream())
            .toList();

    /** The kubelet's defaults, which the kwok provider assumes too. */
    private static final NodeTemplate KUBELET_DEFAULTS = new NodeTemplate(
            Resources.NONE.with(Resources.PODS, 110),
            Map.of("kubernetes.io/os", "linux", "kubernetes.io/arch", "amd64"),
            null);

    private InferredListings() {}

    static CloudGroup of(String group, List<Node> nodes, List<Hazard> hazards) {
        Map<String, List<Node>> bySlice = nodes.stream()
                .collect(Collectors.groupingBy(node -> sliceName(group, node), TreeMap::new, Collectors.toList()));
        if (bySlice.isEmpty()) {
            bySlice.put(group, List.of());
        }
        List<Slice> slices = new ArrayList<>();
        bySlice.forEach((name, itsNodes) -> slices.add(slice(name, itsNodes)));
        return new CloudGroup(List.copyOf(slices), null, null, hazards, ScaleDownOptions.NONE);
    }

    private static String sliceName(String group, Node node) {
        String name = Stream.of(first(ZONE, node), first(PoolLabel.INSTANCE_TYPE, node), spot(node) ? "spot" : "")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("/"));
        return name.isEmpty() ? group : name;
    }

    private static Slice slice(String name, List<Node> nodes) {
        List<Machine> machines = nodes.stream()
                .map(node -> new Machine(node.name(), "", node.name(), false))
                .toList();
        boolean spot = nodes.stream().anyMatch(InferredListings::spot);
        return new Slice(name, nodes.size(), machines, new SliceDefinition(template(nodes), "", spot, List.of()), null);
    }

    /** Builds a template for use while the slice has no usable node, from which the planner would learn one. */
    private static NodeTemplate template(List<Node> nodes) {
        if (nodes.isEmpty()) {
            return KUBELET_DEFAULTS;
        }
        Map<String, String> labels = new HashMap<>(nodes.get(0).labels());
        List<Taint> taints = new ArrayList<>(nodes.get(0).marks().taints());
        Resources allocatable = Resources.NONE;
        for (Node node : nodes) {
            labels.entrySet().retainAll(node.labels().entrySet());
            taints.retainAll(node.marks().taints());
            allocatable = allocatable.max(node.allocatable());
        }
        labels.remove(Node.HOSTNAME_LABEL);
        boolean anyReady = nodes.stream().anyMatch(node -> node.status().ready());
        return new NodeTemplate(anyReady ? Resources.NONE : allocatable, labels, List.copyOf(taints));
    }

    private static boolean spot(Node node) {
        return OfferingLabels.spot(node.labels());
    }

    private static String first(List<String> labels, Node node) {
        return labels.stream()
                .map(node.labels()::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("");
    }
}
