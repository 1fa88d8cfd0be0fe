package io.plimsoll.model;

import java.util.UUID;

/** Announces, within one replica, that something stored about a cluster has changed and deserves a pass now. */
public record ClusterChanged(UUID clusterId) {}
