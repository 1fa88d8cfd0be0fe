package io.plimsoll.model.cluster;

import java.time.Instant;

/**
 * What a node's kubelet reports.
 *
 * @param ready Ready, with neither DiskPressure nor NetworkUnavailable
 * @param since when {@code ready} last changed; the node's creation if it has no conditions yet
 */
public record NodeStatus(Resources allocatable, boolean ready, Instant since) {}
