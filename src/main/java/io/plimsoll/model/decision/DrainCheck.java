package io.plimsoll.model.decision;

import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import java.util.List;

/**
 * The result of checking the pods that a drain has just read from its node.
 *
 * @param blockers why the drain must roll back; empty if it may go on
 * @param remaining the pods that must end before the node is empty
 * @param evictable the remaining pods that may be evicted now
 * @param waits why the others may not be evicted yet
 */
public record DrainCheck(
        List<Reason> blockers,
        List<Pod> remaining,
        List<Pod> evictable,
        List<Reason> waits,
        StartFirstCheck startFirst) {}
