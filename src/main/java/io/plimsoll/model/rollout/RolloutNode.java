package io.plimsoll.model.rollout;

import io.plimsoll.model.node.Node;
import io.plimsoll.model.reason.Reason;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the nodes that a rollout is to replace.
 *
 * @param reasons what blocks or delays it
 * @param setbacks how often its replacement was begun and called off
 * @param successor null unless it is under way or replaced
 */
public record RolloutNode(
        String name,
        String uid,
        String zone,
        State state,
        List<Reason> reasons,
        int setbacks,
        @Nullable Successor successor) {

    public enum State {
        WAITING,
        BLOCKED,
        /** Its new node has been asked for, and its drain has not begun. */
        PROVISIONING,
        /** Its pods are moving, or are not known to run yet. */
        DRAINING,
        /** Its pods run elsewhere, so its machine may be deleted. */
        DELETING,
        REPLACED,
        /** It has gone by other means, or is no longer one that the rollout selects. */
        SKIPPED;

        public boolean underWay() {
            return this == PROVISIONING || this == DRAINING || this == DELETING;
        }

        /** Whether its replacement has yet to begin. */
        public boolean queued() {
            return this == WAITING || this == BLOCKED;
        }
    }

    /**
     * The new node that takes its place.
     *
     * @param definition the fingerprint of the slice's definition when the node was asked for
     * @param node its name; null, like its UID, until it has joined
     * @param workloads the UIDs of the controllers that had a ready pod on the old node when its drain began
     */
    public record Successor(
            Instant requestedAt,
            String slice,
            String definition,
            @Nullable String node,
            @Nullable String nodeUid,
            List<String> workloads) {

        public Successor joinedAs(Node joined) {
            return new Successor(requestedAt, slice, definition, joined.name(), joined.uid(), workloads);
        }

        public Successor withWorkloads(List<String> controllerUids) {
            return new Successor(requestedAt, slice, definition, node, nodeUid, controllerUids);
        }
    }

    public static RolloutNode waiting(Node node) {
        return new RolloutNode(node.name(), node.uid(), node.zone(), State.WAITING, List.of(), 0, null);
    }

    /** Returns it in another state. It keeps its successor only while it is under way, or once it is replaced. */
    public RolloutNode with(State other, List<Reason> why) {
        return new RolloutNode(
                name, uid, zone, other, why, setbacks, other.underWay() || other == State.REPLACED ? successor : null);
    }

    public RolloutNode with(Successor other) {
        return new RolloutNode(name, uid, zone, state, reasons, setbacks, other);
    }

    public RolloutNode withSetbacks(int count) {
        return new RolloutNode(name, uid, zone, state, reasons, count, successor);
    }
}
