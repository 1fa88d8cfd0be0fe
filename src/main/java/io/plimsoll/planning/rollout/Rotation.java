package io.plimsoll.planning.rollout;

import io.plimsoll.model.policy.RotationPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Words;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutCounts;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.memory.Timers;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Starts, resumes and cancels the rollouts of one group's rotation policy. */
final class Rotation {

    private static final Duration FIRST_BACKOFF = Duration.ofHours(1);
    private static final Duration LONGEST_BACKOFF = Duration.ofHours(24);

    private final GroupState group;
    private final Disruption disruption;
    private final RotationPolicy policy;
    private final Timers timers;
    private final Timer.Key backoff;
    private final Instant now;

    Rotation(GroupState group, Disruption disruption) {
        this.group = group;
        this.disruption = disruption;
        this.policy = group.policy().rotation();
        this.timers = disruption.model().timers();
        this.backoff = Timer.ROTATION_BACKOFF.of(group.settings().id().toString());
        this.now = disruption.model().now();
    }

    /** Returns when a stopped rotation is tried again: twice as late after each stop. */
    static Instant retryAt(Rollout stopped) {
        long stops = stopped.steps().stream()
                .filter(step -> step.state() == RolloutState.STOPPED)
                .count();
        Duration wait = FIRST_BACKOFF.multipliedBy(1L << Math.min(stops - 1, 10));
        return stopped.lastStep().at().plus(Collections.min(List.of(wait, LONGEST_BACKOFF)));
    }

    /** Cancels the policy's rollout once the policy is off, and resumes it when its back-off is over. */
    Rollout review(Rollout open) {
        if (open.request() != null || open.state() == RolloutState.CANCELLING) {
            return open;
        }
        if (!policy.enabled()) {
            return open.moveTo(RolloutState.CANCELLING, now, "The rotation policy was turned off.");
        }
        return open.state() == RolloutState.STOPPED && !now.isBefore(retryAt(open))
                ? open.resumed(now, "The back-off is over.")
                : open;
    }

    /**
     * Begins a rollout if a node is due and its replacement can start. Otherwise the nodes say why not, and no rollout
     * is stored, so that nodes which stay blocked do not fill history.
     */
    void beginIfDue() {
        NodeSelection selection = new NodeSelection(null, policy, now);
        if (!policy.enabled()
                || group.nodes().stream()
                        .allMatch(node -> selection.why(node).isEmpty()
                                || whySpared(node, selection).isPresent())) {
            group.nodes().forEach(node -> explain(node, selection, List.of()));
            return;
        }
        if (inBackoff()) {
            String wait = "The last rollout did not succeed, so the next begins after "
                    + Words.time(timers.since(backoff).plus(FIRST_BACKOFF)) + ".";
            Reason resting =
                    ReasonCode.ROTATION_DUE.about(group.subject(), wait).withRemedy("Wait, or start a rollout.");
            group.nodes().forEach(node -> explain(node, selection, List.of(resting)));
            return;
        }
        UUID id = UUID.nameUUIDFromBytes((group.settings().id() + "/" + now).getBytes(StandardCharsets.UTF_8));
        Rollout begun = new GroupRollout(Rollout.begin(id, group.settings(), null, now), group, disruption).advance();
        if (!group.observedOnly() && RolloutCounts.of(begun.progress().nodes()).underWay() > 0) {
            disruption.plan().update(begun);
            return;
        }
        Map<String, List<Reason>> blockers = new HashMap<>();
        begun.progress()
                .nodes()
                .forEach(node -> blockers.put(
                        node.uid(), node.reasons().isEmpty() ? begun.progress().reasons() : node.reasons()));
        group.nodes().forEach(node -> explain(node, selection, blockers.getOrDefault(node.uid(), List.of())));
    }

    /** Starts the back-off when a rollout ends without success, so that a cancelled one is not begun again at once. */
    void trackBackoff() {
        if (policy.enabled()) {
            new SparedNodes(timers).track(group);
        }
        boolean failed = disruption.plan().changedRollouts().stream()
                .anyMatch(rollout -> rollout.nodeGroupId()
                                .equals(group.settings().id())
                        && (rollout.state() == RolloutState.CANCELLED || rollout.state() == RolloutState.INCOMPLETE));
        if (policy.enabled() && (failed || inBackoff())) {
            timers.startOrKeep(backoff);
        }
    }

    private Optional<Reason> whySpared(NodeState node, NodeSelection selection) {
        return new SparedNodes(timers).why(node, selection.onlyForDrift(node));
    }

    private boolean inBackoff() {
        return timers.wasRunning(backoff) && !timers.hasRunFor(backoff, FIRST_BACKOFF);
    }

    private void explain(NodeState node, NodeSelection selection, List<Reason> blockers) {
        selection
                .why(node)
                .ifPresent(why -> disruption
                        .plan()
                        .addTrailingReasonUnlessDrained(
                                node,
                                whySpared(node, selection)
                                        .or(() -> blockers.stream().findFirst())
                                        .map(blocker -> ReasonCode.ROTATION_DUE
                                                .about(node.subject(), why + " " + blocker.message())
                                                .withRemedy(blocker.remedy()))
                                        .orElseGet(() -> ReasonCode.ROTATION_DUE.about(node.subject(), why))));
    }
}
