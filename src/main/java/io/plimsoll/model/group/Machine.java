package io.plimsoll.model.group;

import io.plimsoll.model.AddedLater;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A machine in the cloud. It is matched to its node by provider id, or by name where the provider knows that.
 *
 * @param providerId empty when the provider gives {@code nodeName}
 * @param deleting whether the cloud is already deleting it, and so no longer counts it in the target
 * @param unprotected whether it lacks scale-in protection that the provider could set, so that the cloud may delete it
 *     when the size is lowered
 * @param setupFailure why the cloud could not set it up, though it runs. It is not expected to join, but it may have
 * @param lock the setting by which someone has told the cloud to keep it
 * @param drift whether it is current, outdated or unknown; null is taken as unknown
 * @param notice the most urgent announcement that the cloud will take it away
 */
public record Machine(
        String id,
        String providerId,
        @Nullable String nodeName,
        boolean deleting,
        boolean unprotected,
        @AddedLater @Nullable CloudFailure setupFailure,
        @AddedLater @Nullable String lock,
        @AddedLater @Nullable Drift drift,
        @AddedLater @Nullable InterruptionNotice notice) {
    public Machine {
        drift = Objects.requireNonNullElse(drift, Drift.UNSTATED);
    }

    /** Creates a machine that was set up without failure and is not locked. */
    public Machine(String id, String providerId, @Nullable String nodeName, boolean deleting, boolean unprotected) {
        this(id, providerId, nodeName, deleting, unprotected, null, null, null, null);
    }

    /** Creates a machine of a cloud that has no scale-in protection. */
    public Machine(String id, String providerId, @Nullable String nodeName, boolean deleting) {
        this(id, providerId, nodeName, deleting, false);
    }

    @Override
    public Drift drift() {
        return Objects.requireNonNull(drift);
    }

    public Machine withDrift(Drift other) {
        return new Machine(id, providerId, nodeName, deleting, unprotected, setupFailure, lock, other, notice);
    }

    public Machine withNotice(@Nullable InterruptionNotice other) {
        return new Machine(id, providerId, nodeName, deleting, unprotected, setupFailure, lock, drift, other);
    }

    /**
     * Converts a node's provider id to the form that providers list. OpenStack's controller may include the region,
     * and Azure's ids come in any letter case.
     */
    public static String normalizeProviderId(String ofNode) {
        if (ofNode.startsWith("azure://")) {
            return ofNode.toLowerCase(Locale.ROOT);
        }
        return ofNode.startsWith("openstack://")
                ? "openstack:///" + ofNode.substring(ofNode.lastIndexOf('/') + 1)
                : ofNode;
    }
}
