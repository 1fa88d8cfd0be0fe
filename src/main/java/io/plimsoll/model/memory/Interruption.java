package io.plimsoll.model.memory;

import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An interruption that has been noticed. It is remembered until it is withdrawn, or for a while after its machine has
 * gone.
 *
 * @param target the node and its machine; it lacks whichever of them is not known
 * @param lostAt when the machine was first seen to have gone; null until then
 * @param sliceSize the target size of the machine's slice in the latest pass
 * @param deducted whether that size has been lowered for the machine, or its replacement has joined, so that the group
 *     launches none in its place
 */
public record Interruption(
        ActionTarget target,
        InterruptionNotice notice,
        Instant noticedAt,
        @Nullable Instant lostAt,
        int sliceSize,
        boolean deducted) {

    public Interruption with(ActionTarget otherTarget, InterruptionNotice otherNotice) {
        return new Interruption(otherTarget, otherNotice, noticedAt, lostAt, sliceSize, deducted);
    }

    /** Notes that the machine has gone, unless that is known already. Null says that it is still there. */
    public Interruption lostSince(@Nullable Instant time) {
        return new Interruption(
                target, notice, noticedAt, time == null || lostAt == null ? time : lostAt, sliceSize, deducted);
    }

    public Interruption withSliceSize(int size, boolean nowDeducted) {
        return new Interruption(target, notice, noticedAt, lostAt, size, nowDeducted);
    }

    /** Returns the reason, under one of the two codes for an interruption. It reads the same in every pass. */
    public Reason reason(ReasonCode code) {
        String node = target.node();
        Subject subject = node == null
                ? new Subject("Machine", null, Objects.requireNonNull(target.machine()))
                : Subject.node(node);
        Instant goesAt = notice.goesAt();
        return code.about(
                subject,
                "The cloud will take %s %s away %s. %s"
                        .formatted(
                                node == null ? "machine" : "node",
                                subject.name(),
                                goesAt == null ? "at any moment" : "at " + Words.time(goesAt),
                                notice.message()));
    }
}
