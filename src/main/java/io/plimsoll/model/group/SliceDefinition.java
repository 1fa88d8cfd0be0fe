package io.plimsoll.model.group;

import io.plimsoll.model.AddedLater;
import io.plimsoll.model.price.Offering;
import java.util.List;
import java.util.Map;

/**
 * Describes the machines that the cloud would launch in a slice.
 *
 * @param fingerprint changes whenever the definition does, which voids what was learnt from earlier nodes
 * @param quotas the quotas that its machines count against
 * @param capacityPools a key for each pool that a stock-out can hit: machine type, zone, and spot or not
 * @param zones where the cloud picks among several zones, the labels that a node gets in each; otherwise empty
 * @param attachLimits how many volumes a node takes, by CSI driver, where the group declares that
 * @param offerings all that the cloud may launch, to price it; empty if the provider cannot tell
 */
public record SliceDefinition(
        NodeTemplate template,
        String fingerprint,
        boolean spot,
        List<String> quotas,
        List<String> capacityPools,
        List<Map<String, String>> zones,
        @AddedLater Map<String, Integer> attachLimits,
        @AddedLater List<Offering> offerings) {

    /** Creates a definition that declares no volume attach limits. */
    public SliceDefinition(
            NodeTemplate template,
            String fingerprint,
            boolean spot,
            List<String> quotas,
            List<String> capacityPools,
            List<Map<String, String>> zones) {
        this(template, fingerprint, spot, quotas, capacityPools, zones, Map.of(), List.of());
    }

    /** Creates a definition that shares no capacity pool, and whose zone, if it has one, is in its template. */
    public SliceDefinition(NodeTemplate template, String fingerprint, boolean spot, List<String> quotas) {
        this(template, fingerprint, spot, quotas, List.of(), List.of());
    }

    public SliceDefinition withOfferings(List<Offering> others) {
        return new SliceDefinition(template, fingerprint, spot, quotas, capacityPools, zones, attachLimits, others);
    }
}
