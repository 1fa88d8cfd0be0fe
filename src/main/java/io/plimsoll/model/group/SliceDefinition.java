package io.plimsoll.model.group;

import java.util.List;

/**
 * What the cloud would launch in a slice.
 *
 * @param fingerprint changes whenever the definition does, which voids what was learnt from earlier nodes
 * @param quotas the quotas that its machines count against
 */
public record SliceDefinition(NodeTemplate template, String fingerprint, boolean spot, List<String> quotas) {}
