package io.plimsoll.model.memory;

import io.plimsoll.model.AddedLater;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * The planner's memory of the drains and replacements that it started to save money.
 *
 * @param moveCounts by controller UID
 * @param replacements those under way, oldest first
 * @param replacementBackoffs by node UID, or by group id and slice name: the back-offs after failed replacements
 * @param peakLoad the highest load since a failed move or replacement, or 0 if none is remembered
 */
public record SavingsMemory(
        Map<String, MoveCount> moveCounts,
        List<Replacement> replacements,
        Map<String, Backoff> replacementBackoffs,
        @AddedLater double peakLoad) {
    public static final SavingsMemory EMPTY = new SavingsMemory(Map.of(), List.of(), Map.of(), 0);

    /**
     * Counts a workload's pods that were on nodes whose drains began since that time.
     *
     * @param replicas how many pods the workload had at its latest move, or 0 if that is not known
     */
    public record MoveCount(
            Instant since, int pods, @AddedLater int replicas) {}

    public SavingsMemory withoutMoveCounts() {
        return new SavingsMemory(Map.of(), replacements, replacementBackoffs, peakLoad);
    }
}
