package io.plimsoll.planning.state;

import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.memory.Interruption;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.memory.Timers;
import io.plimsoll.planning.template.NodeAge;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Counts what the interruptions of a slice's machines mean for its size, and for buying in it. */
public final class SliceInterruptions {
    /** A group that has said it will launch a replacement ahead gets this long to list one. Then one is bought. */
    private static final Duration LAUNCHES_AHEAD_WITHIN = Duration.ofSeconds(30);

    private static final Duration POOL_AVOIDED_FOR = Duration.ofMinutes(3);

    private static final Duration FUTILE_FOR = Duration.ofDays(1);

    private final SliceState slice;
    private final Instant now;
    private final List<Interruption> all = new ArrayList<>();
    private int doomed;

    SliceInterruptions(SliceState slice, Instant now) {
        this.slice = slice;
        this.now = now;
    }

    /** Counts a doomed node whose machine the cloud is not deleting yet. */
    void countDoomed() {
        doomed++;
    }

    void add(Interruption interruption) {
        all.add(interruption);
    }

    /** Counts the doomed nodes that still count in the slice's size, and that the group is not replacing by itself. */
    int toReplace() {
        return doomed - replacedAhead();
    }

    /** Counts the doomed nodes for which the group has launched a machine beyond its target, or is about to. */
    public int replacedAhead() {
        return doomed == 0 ? 0 : Math.min(doomed, slice.listed().surge() + announced());
    }

    /** Counts the replacements that the group has announced, and does not list yet. */
    int announced() {
        if (all.isEmpty() || slice.listed().launchFailure() != null) {
            return 0;
        }
        List<Interruption> ahead = all.stream()
                .filter(each -> each.lostAt() == null
                        && each.notice().replacement() == InterruptionNotice.GroupReplacement.AHEAD)
                .toList();
        long recent = ahead.stream()
                .filter(each -> now.isBefore(each.noticedAt().plus(LAUNCHES_AHEAD_WITHIN)))
                .count();
        return (int) Math.max(0, Math.min(recent, ahead.size() - slice.listed().surge()));
    }

    /** Returns the machines that have gone while the target stayed, so that the group launches others for them. */
    public List<Interruption> refilled() {
        return all.stream()
                .filter(each -> each.lostAt() != null && !each.deducted())
                .toList();
    }

    /**
     * Returns why nothing is bought ahead of the slice's scheduled events, and keeps the timer behind that. Where a whole
     * host or reservation is due for maintenance, each new node would be replaced by the next.
     */
    public Optional<Reason> trackFutilePurchases(Timers timers) {
        Timer.Key timer = Timer.SUCCESSOR_SCHEDULED.of(
                slice.key(), slice.group().backoffClearedAt().toString());
        if (!(timers.wasRunning(timer) ? !timers.hasRunFor(timer, FUTILE_FOR) : successorGotNotice())) {
            return Optional.empty();
        }
        timers.startOrKeep(timer);
        return Optional.of(
                ReasonCode.REPAIR_STOPPED
                        .about(
                                slice.group().subject(),
                                "A new node of %s was due for maintenance too, so none is bought ahead of an event until %s."
                                        .formatted(
                                                slice.displayName(),
                                                Words.time(timers.since(timer).plus(FUTILE_FOR))))
                        .withRemedy(
                                "Wait, or clear the group's back-off to try another node now. A node is still replaced when its event is near."));
    }

    /** Whether a young node, made after another had its notice, has a scheduled event itself. */
    private boolean successorGotNotice() {
        Optional<Instant> first = all.stream().map(Interruption::noticedAt).min(Comparator.naturalOrder());
        return first.isPresent()
                && slice.nodes().stream()
                        .anyMatch(node -> node.interruption().isPresent()
                                && !node.doomed()
                                && node.kubeNode().createdAt().isAfter(first.get())
                                && NodeAge.young(node.kubeNode(), slice.group().policy(), now));
    }

    /** Whether the cloud has just taken a machine of the slice at short notice, and may well take the next one too. */
    boolean recentlyReclaimed() {
        return all.stream()
                .anyMatch(each -> each.notice().kind() != InterruptionNotice.Kind.SCHEDULED_EVENT
                        && now.isBefore(each.noticedAt().plus(POOL_AVOIDED_FOR)));
    }
}
