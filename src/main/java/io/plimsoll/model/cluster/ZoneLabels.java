package io.plimsoll.model.cluster;

import java.util.List;
import java.util.stream.Stream;

/** The several labels by which nodes and volumes say where they are. */
public final class ZoneLabels {

    private static final String REGION = "topology.kubernetes.io/region";
    private static final String DEPRECATED_ZONE = "failure-domain.beta.kubernetes.io/zone";
    private static final String DEPRECATED_REGION = "failure-domain.beta.kubernetes.io/region";

    /** Those that the scheduler compares between a volume and a node. */
    public static final List<String> STANDARD = List.of(Node.ZONE_LABEL, REGION, DEPRECATED_ZONE, DEPRECATED_REGION);

    /** Those that a CSI driver sets to the node's zone when it starts there. */
    public static final List<String> OF_DRIVERS = List.of(
            "topology.ebs.csi.aws.com/zone",
            "topology.gke.io/zone",
            "topology.cinder.csi.openstack.org/zone",
            "topology.disk.csi.azure.com/zone");

    /** All that repeat {@link Node#ZONE_LABEL}. */
    public static final List<String> ALIASES =
            Stream.concat(OF_DRIVERS.stream(), Stream.of(DEPRECATED_ZONE)).toList();

    private ZoneLabels() {}

    /** The label that has replaced a deprecated one. Any other is its own. */
    public static String current(String label) {
        return switch (label) {
            case DEPRECATED_ZONE -> Node.ZONE_LABEL;
            case DEPRECATED_REGION -> REGION;
            default -> label;
        };
    }
}
