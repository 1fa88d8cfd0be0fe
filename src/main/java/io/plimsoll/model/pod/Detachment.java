package io.plimsoll.model.pod;

/**
 * The mark on a pod that a drain has taken from its ReplicaSet, so that the ReplicaSet starts another while it serves.
 *
 * @param templateHash the value of the {@code pod-template-hash} label that was taken off
 */
public record Detachment(String operationId, String templateHash) {}
