package io.plimsoll.model.price;

import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.memory.SliceMemory;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.ZoneLabels;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the offering of a node, or of a slice whose provider states none, from the well-known labels. */
public final class OfferingLabels {
    private static final List<String> MACHINE_TYPE =
            List.of("node.kubernetes.io/instance-type", "beta.kubernetes.io/instance-type");
    private static final List<String> REGION =
            List.of("topology.kubernetes.io/region", "failure-domain.beta.kubernetes.io/region");
    private static final List<String> ZONE = Stream.concat(Stream.of(Node.ZONE_LABEL), ZoneLabels.ALIASES.stream())
            .toList();

    private static final Map<String, String> SPOT = Map.of(
            "karpenter.sh/capacity-type", "spot",
            "eks.amazonaws.com/capacityType", "SPOT",
            "node-lifecycle", "spot",
            "node.kubernetes.io/lifecycle", "spot",
            "cloud.google.com/gke-spot", "true",
            "cloud.google.com/gke-preemptible", "true",
            "kubernetes.azure.com/scalesetpriority", "spot",
            "kubernetes.azure.com/priority", "spot",
            "node-role.kubernetes.io/spot-worker", "true");

    private OfferingLabels() {}

    /** Returns empty unless the node names its machine type. It is on demand unless a label says spot. */
    public static Optional<Offering> of(Node node) {
        return of(
                node.labels(),
                spot(node.labels()),
                node.providerId().startsWith("gce://") ? attachedGpus(node) : Map.of());
    }

    /** Returns what the slice launches: as its provider states it, or else as its nodes' labels do. */
    public static List<Offering> of(GroupSettings group, Slice slice, PlannerMemory memory) {
        SliceDefinition definition = slice.definition();
        if (!definition.offerings().isEmpty()) {
            return definition.offerings();
        }
        NodeTemplate template = definition.template();
        SliceMemory known = memory.slices().get(group.id() + "/" + slice.name());
        if (known != null && known.learned() != null) {
            template = template.overriddenBy(known.learned().template());
        }
        Map<String, String> labels = template.overriddenBy(group.template()).labels();
        return of(labels, definition.spot() || spot(labels), Map.of()).stream().toList();
    }

    public static boolean spot(Map<String, String> labels) {
        return SPOT.entrySet().stream().anyMatch(label -> label.getValue().equals(labels.get(label.getKey())));
    }

    private static Optional<Offering> of(Map<String, String> labels, boolean spot, Map<String, Integer> addOns) {
        String type = first(MACHINE_TYPE, labels);
        return type.isEmpty()
                ? Optional.empty()
                : Optional.of(new Offering(
                        first(REGION, labels),
                        first(ZONE, labels),
                        type,
                        spot ? Market.SPOT : Market.ON_DEMAND,
                        "windows".equals(labels.get("kubernetes.io/os")),
                        addOns));
    }

    /**
     * Counts a Compute Engine node's attached GPUs. Any predefined type outside N1 has its GPUs in its own price.
     * Those that no label names are listed all the same, so that the node is not priced as if it had none.
     */
    private static Map<String, Integer> attachedGpus(Node node) {
        String type = first(MACHINE_TYPE, node.labels());
        long offered = node.allocatable().gpus();
        if (offered == 0 || !(type.startsWith("n1-") || type.contains("custom-"))) {
            return Map.of();
        }
        String shared = node.labels().getOrDefault("cloud.google.com/gke-max-shared-clients-per-gpu", "");
        int clients = shared.matches("[1-9]\\d{0,2}") ? Integer.parseInt(shared) : 1;
        return Map.of(node.labels().getOrDefault("cloud.google.com/gke-accelerator", "unnamed GPU"), (int)
                Math.max(1, offered / clients));
    }

    private static String first(List<String> keys, Map<String, String> labels) {
        for (String key : keys) {
            String value = labels.get(key);
            if (value != null) {
                return value;
            }
        }
        return "";
    }
}
