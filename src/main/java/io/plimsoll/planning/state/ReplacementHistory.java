package io.plimsoll.planning.state;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.memory.Backoff;
import io.plimsoll.model.memory.Replacement;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.memory.LoadFall;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Remembers the replacements that are under way, and where one has failed, so that it is not soon tried again. */
public final class ReplacementHistory {
    private static final Duration FIRST_BACKOFF = Duration.ofHours(1);
    private static final Duration LONGEST_BACKOFF = Duration.ofHours(12);

    private final Instant now;
    private final List<Replacement> running;
    private final Map<String, Backoff> backoffs;

    ReplacementHistory(Snapshot snapshot, LoadFall loadFall) {
        now = snapshot.now();
        running = new ArrayList<>(snapshot.memory().savings().replacements());
        backoffs = new TreeMap<>(snapshot.memory().savings().replacementBackoffs());
        // A back-off is remembered after its end, so that the next in a row lasts longer.
        backoffs.values().removeIf(backoff -> loadFall.happened() || !backoff.activeAt(now.minus(LONGEST_BACKOFF)));
    }

    /** Oldest first. */
    public List<Replacement> running() {
        return List.copyOf(running);
    }

    public void begin(Replacement replacement) {
        running.add(replacement);
    }

    public void update(Replacement before, Replacement after) {
        running.set(running.indexOf(before), after);
    }

    public void end(Replacement replacement) {
        running.remove(replacement);
    }

    /** Buys no replacement in the slice for a while: twice as long after each failure in a row. */
    public void backOff(SliceState slice, String why) {
        if (backoffOf(slice).isPresent()) {
            return;
        }
        Backoff last = backoffs.get(slice.key());
        int failures = last == null ? 1 : last.failures() + 1;
        Instant until = now.plus(SliceState.exponentialBackoff(FIRST_BACKOFF, failures, LONGEST_BACKOFF));
        Reason reason = ReasonCode.REPLACEMENT_FAILED.about(
                slice.group().subject(),
                "No replacement is bought in %s before %s, because the last one failed. %s"
                        .formatted(slice.displayName(), Words.time(until), why));
        backoffs.put(slice.key(), new Backoff(reason, failures, now, until));
    }

    public void backOff(NodeState node, String why) {
        Instant until = now.plus(LONGEST_BACKOFF);
        Reason reason = ReasonCode.REPLACEMENT_FAILED.about(
                node.subject(),
                "Node %s is not replaced before %s, because the last attempt was given up. %s"
                        .formatted(node.name(), Words.time(until), why));
        backoffs.put(node.uid(), new Backoff(reason, 1, now, until));
    }

    /** Resets the failure count, but keeps a back-off that another replacement has started. */
    public void resetFailures(SliceState slice) {
        if (backoffOf(slice).isEmpty()) {
            backoffs.remove(slice.key());
        }
    }

    /** Returns why no replacement is bought in the slice. Clearing the group's back-off ends this one too. */
    public Optional<Reason> backoffOf(SliceState slice) {
        Instant clearedAt = slice.group().backoffClearedAt();
        return holding(slice.key())
                .filter(backoff -> backoff.since().isAfter(clearedAt))
                .map(Backoff::cause);
    }

    public Optional<Reason> backoffOf(NodeState node) {
        return holding(node.uid()).map(Backoff::cause);
    }

    Map<String, Backoff> backoffs() {
        return backoffs;
    }

    private Optional<Backoff> holding(String key) {
        return Optional.ofNullable(backoffs.get(key)).filter(backoff -> backoff.activeAt(now));
    }
}
