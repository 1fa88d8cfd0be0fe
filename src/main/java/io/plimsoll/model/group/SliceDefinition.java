package io.plimsoll.model.group;

import java.util.List;
import java.util.Map;

/**
 * What the cloud would launch in a slice.
 *
 * @param fingerprint changes whenever the definition does, which voids what was learnt from earlier nodes
 * @param quotas the quotas that its machines count against
 * @param zones where the cloud picks among several zones, the labels that a node gets in each; otherwise empty
 */
public record SliceDefinition(
        NodeTemplate template, String fingerprint, boolean spot, List<String> quotas, List<Map<String, String>> zones) {

    /** For a slice whose zone, if it has one, is in its template. */
    public SliceDefinition(NodeTemplate template, String fingerprint, boolean spot, List<String> quotas) {
        this(template, fingerprint, spot, quotas, List.of());
    }
}
