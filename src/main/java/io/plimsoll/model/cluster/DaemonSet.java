package io.plimsoll.model.cluster;

/** A DaemonSet, by the demands of its pods: limits stand in for missing requests, and automatic tolerations count. */
public record DaemonSet(String namespace, String name, Demands demands) {}
