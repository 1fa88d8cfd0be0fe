package io.plimsoll.model.decision;

import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.reason.Reason;
import java.util.List;

/**
 * What a drain may do with the pods that it has just read from its node.
 *
 * @param blockers why it must roll back; empty if it may go on
 * @param remaining the pods that must end before the node is empty
 * @param evictable those of them that may be evicted now
 * @param waits why the others may not
 */
public record DrainCheck(List<Reason> blockers, List<Pod> remaining, List<Pod> evictable, List<Reason> waits) {}
