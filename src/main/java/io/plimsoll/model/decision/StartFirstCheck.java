package io.plimsoll.model.decision;

import io.plimsoll.model.pod.Pod;
import java.util.List;

/**
 * What a drain is to do next about the pods whose replacements start first.
 *
 * @param toConfirm detached pods that may be evicted if their ReplicaSet has enough available pods
 * @param toReattach pods that an earlier drain left detached
 * @param anyWaiting whether any other such pod has to go on serving
 */
public record StartFirstCheck(List<Pod> toDetach, List<Pod> toConfirm, List<Pod> toReattach, boolean anyWaiting) {
    /** Has every pod wait. */
    public static final StartFirstCheck HALTED = new StartFirstCheck(List.of(), List.of(), List.of(), true);

    /** Whether no pod has to go on serving, given those of {@link #toConfirm} that have been confirmed. */
    public boolean allReplaced(List<Pod> confirmed) {
        return !anyWaiting && toDetach.isEmpty() && toReattach.isEmpty() && confirmed.size() == toConfirm.size();
    }
}
