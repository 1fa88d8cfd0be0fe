package io.plimsoll.planning.rollout;

import io.plimsoll.model.group.Drift;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.memory.Timers;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import java.time.Duration;
import java.util.Optional;

/**
 * Keeps rotation from buying nodes in a loop. For a day, or until its slice's definition changes, it spares a node that a
 * rollout has given up, and a new node that is soon outdated although the definition has not changed.
 */
record SparedNodes(Timers timers) {
    private static final Duration SPARED_FOR = Duration.ofDays(1);
    private static final Duration NEW_FOR = Duration.ofHours(1);

    void recordAdded(NodeState node, String definition) {
        timers.startOrKeep(key(Timer.ADDED_BY_ROLLOUT, node, definition));
    }

    void recordGivenUp(NodeState node) {
        timers.startOrKeep(key(Timer.GIVEN_UP_BY_ROLLOUT, node));
    }

    /** Keeps the records that still count. */
    void track(GroupState group) {
        for (NodeState node : group.nodes()) {
            boolean current = node.machine().drift().state() == Drift.State.CURRENT;
            keepFor(key(Timer.ADDED_BY_ROLLOUT, node), current ? NEW_FOR : SPARED_FOR);
            keepFor(key(Timer.GIVEN_UP_BY_ROLLOUT, node), SPARED_FOR);
        }
    }

    /** Returns why rotation leaves the node alone for now, although it is due. */
    Optional<Reason> why(NodeState node, boolean onlyForDrift) {
        return why(node, Timer.GIVEN_UP_BY_ROLLOUT, "A rollout has given it up")
                .or(() -> why(node, Timer.ADDED_BY_ROLLOUT, "A rollout launched it from the group's present template")
                        .filter(unused -> onlyForDrift));
    }

    private Optional<Reason> why(NodeState node, Timer timer, String fact) {
        return Optional.of(key(timer, node))
                .filter(timers::wasRunning)
                .map(key -> ReasonCode.ROTATION_DUE
                        .about(
                                node.subject(),
                                "%s, so rotation leaves it until %s."
                                        .formatted(
                                                fact,
                                                Words.time(timers.since(key).plus(SPARED_FOR))))
                        .withRemedy("Wait, or start a rollout."));
    }

    private void keepFor(Timer.Key key, Duration length) {
        if (!timers.hasRunFor(key, length)) {
            timers.keepIfRunning(key);
        }
    }

    private static Timer.Key key(Timer timer, NodeState node) {
        return key(timer, node, node.slice().memory().fingerprint());
    }

    private static Timer.Key key(Timer timer, NodeState node, String definition) {
        return timer.of(node.group().settings().id().toString(), node.uid(), definition);
    }
}
