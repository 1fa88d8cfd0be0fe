package io.plimsoll.model.group;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What one message of a cloud's queue says about one machine.
 *
 * @param topic what it is about, such as one maintenance event. Of the updates for a machine and topic, the latest holds
 * @param at when the cloud sent it
 * @param expiresAt when it is forgotten
 * @param notice null if it withdraws the topic's notice
 */
public record NoticeUpdate(
        String machineId,
        String topic,
        Instant at,
        Instant expiresAt,
        @Nullable InterruptionNotice notice) {}
