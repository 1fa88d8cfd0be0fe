package io.plimsoll.model.cluster;

import java.time.Instant;
import java.util.List;

/**
 * What Cluster Autoscaler's status ConfigMap says.
 *
 * @param groups the cloud's names of the groups it lists; empty when the status lists none or cannot be read
 */
public record OtherAutoscaler(Instant lastUpdated, List<String> groups) {}
