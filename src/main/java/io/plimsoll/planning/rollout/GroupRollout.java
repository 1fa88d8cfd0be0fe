package io.plimsoll.planning.rollout;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.decision.DriftCounts;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Words;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutCounts;
import io.plimsoll.model.rollout.RolloutNode;
import io.plimsoll.model.rollout.RolloutProgress;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.model.rollout.SurplusNode;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.memory.Timers;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import java.time.Duration;
import java.util.List;

/** Takes one rollout a step forward: first the nodes that are under way, then those in the queue, then its end. */
final class GroupRollout {

    /** How long a rollout waits once every node that it has left is blocked. */
    private static final Duration BLOCKED_FOR = Duration.ofHours(1);

    private final Rollout before;
    private final Disruption disruption;
    private final Timers timers;
    private final RolloutDraft draft;
    private final RolloutQueue queue;

    GroupRollout(Rollout rollout, GroupState group, Disruption disruption) {
        this.before = rollout;
        this.disruption = disruption;
        this.timers = disruption.model().timers();
        this.draft = new RolloutDraft(rollout, group, disruption);
        this.queue = new RolloutQueue(draft, disruption);
    }

    Rollout advance() {
        if (!before.progress().selected() && draft.state() != RolloutState.CANCELLING) {
            if (!listingIsCurrent()) {
                Rollout waiting = draft.toRollout();
                return waiting.with(RolloutProgress.beforeFirstNode(
                        false, List.of(), waiting.progress().reasons()));
            }
            queue.select();
        }
        RelapseReview relapses = new RelapseReview(draft, timers);
        relapses.review();
        DrainReview drains = new DrainReview(draft, relapses, disruption);
        draft.entries(state -> state == RolloutNode.State.DRAINING || state == RolloutNode.State.DELETING)
                .forEach(drains::review);
        SuccessorReview successors = new SuccessorReview(draft, queue, disruption);
        draft.entries(RolloutNode.State.PROVISIONING::equals).forEach(successors::review);
        draft.surplus().removeIf(this::trackSettled);
        queue.review();
        if (draft.state() == RolloutState.RUNNING && (draft.standstill().isEmpty() || onlyShown())) {
            queue.beginNext();
        }
        keepNewNodes();
        endIfDone();
        if (!draft.state().ended() && stored()) {
            draft.entries(RolloutNode.State::queued)
                    .forEach(entry -> draft.member(entry.uid())
                            .ifPresent(node ->
                                    disruption.plan().addTrailingReasonUnlessDrained(node, draft.queuedReason(node))));
        }
        return draft.toRollout();
    }

    /** Whether it is stored, or will be with this pass. A rotation that begins no node is dropped again. */
    private boolean stored() {
        return before.revision() > 0
                || (!draft.group().observedOnly()
                        && !draft.entries(RolloutNode.State::underWay).isEmpty());
    }

    /** Whether it is the rotation of an observed group, which is planned like any other action and never stored. */
    private boolean onlyShown() {
        return before.revision() == 0
                && before.request() == null
                && draft.group().observeOnlyReasons().containsAll(draft.standstill());
    }

    /**
     * Whether the listing can show a change that was made just before the request. Selecting on an older one would
     * find nothing outdated.
     */
    private boolean listingIsCurrent() {
        CloudView cloud = draft.group().cloud();
        return draft.standstill().stream().noneMatch(reason -> reason.code() == ReasonCode.LISTING_FAILED)
                && (before.request() == null || !cloud.listedAt().isBefore(before.startedAt()));
    }

    /**
     * Whether the rollout is done with a surplus node. A faulty one is pursued for as long as the rollout stays stopped.
     */
    private boolean trackSettled(SurplusNode surplus) {
        NodeState node = draft.member(surplus.uid()).orElse(null);
        if (node == null) {
            return !draft.unlisted(surplus.uid()) || !surplus.faulty() || draft.state() == RolloutState.CANCELLING;
        }
        if (node.leaving() || (surplus.faulty() && draft.failed() && draft.state() != RolloutState.CANCELLING)) {
            timers.keepIfRunning(Timer.SURPLUS_NODE.of(surplus.uid()));
            return false;
        }
        return trackLetGo(surplus, node);
    }

    /** Whether a surplus node is left in its group: to scale-down, or because it could not be removed in time. */
    private boolean trackLetGo(SurplusNode surplus, NodeState node) {
        Policy policy = draft.group().policy();
        if (draft.group().observedOnly()
                || (!surplus.faulty() && !node.idle() && policy.scaleDown().enabled())) {
            return true;
        }
        // A hold or a closed window ends by itself, so that time does not count.
        if (!draft.group().scaleDownBlockers().isEmpty()
                || (!surplus.faulty()
                        && disruption
                                .model()
                                .evictionWindows()
                                .closedWindowReasonFor(node)
                                .isPresent())) {
            return false;
        }
        Timer.Key wanted = Timer.SURPLUS_NODE.of(surplus.uid());
        timers.startOrKeep(wanted);
        return timers.hasRunFor(
                wanted,
                policy.scaleDown().drain().timeout().plus(policy.scaleUp().provisionTimeout()));
    }

    /** Gives each new node its verdict until its old one has gone, so that no other cause takes it away. */
    private void keepNewNodes() {
        Plan plan = disruption.plan();
        for (RolloutNode entry : draft.entries(RolloutNode.State::underWay)) {
            draft.member(requireNonNull(entry.successor()).nodeUid())
                    .filter(added -> added.usable() && added.removalCandidate() && !plan.hasVerdict(added))
                    .ifPresent(added -> {
                        String message = "Node %s takes the place of node %s.".formatted(added.name(), entry.name());
                        plan.setVerdict(
                                added, Verdict.NEEDED, List.of(ReasonCode.ROLLOUT.about(before.subject(), message)));
                        plan.addReasons(
                                added, disruption.candidateRules().of(added).blockers());
                    });
        }
    }

    private void endIfDone() {
        RolloutCounts counts = RolloutCounts.of(draft.entries(state -> true));
        if (counts.underWay() > 0 || !draft.surplus().isEmpty()) {
            return;
        }
        String replaced = "It replaced %d of %s.".formatted(counts.replaced(), Words.count(counts.total(), "node"));
        if (draft.state() == RolloutState.CANCELLING) {
            if (!awaitsMachine()) {
                draft.moveTo(RolloutState.CANCELLED, replaced);
            }
        } else if (counts.waiting() == 0
                && counts.blocked() == 0
                && !draft.failed()
                && draft.delays().isEmpty()) {
            draft.moveTo(
                    RolloutState.SUCCEEDED, (counts.total() == 0 ? "It selected no node." : replaced) + othersNote());
        } else if (counts.waiting() == 0
                && counts.blocked() > 0
                && draft.state() == RolloutState.RUNNING
                && draft.standstill().isEmpty()) {
            endIfLongBlocked(counts, replaced);
        }
    }

    private void endIfLongBlocked(RolloutCounts counts, String replaced) {
        Timer.Key blocked =
                Timer.ROLLOUT_BLOCKED.of(draft.group().settings().id().toString());
        timers.startOrKeep(blocked);
        if (timers.hasRunFor(blocked, BLOCKED_FOR)) {
            draft.entries(RolloutNode.State.BLOCKED::equals).stream()
                    .filter(entry -> entry.setbacks() >= RolloutDraft.MAX_SETBACKS)
                    .flatMap(entry -> draft.member(entry.uid()).stream())
                    .forEach(new SparedNodes(timers)::recordGivenUp);
            draft.moveTo(
                    RolloutState.INCOMPLETE,
                    "%s It gave up %d that stayed blocked for %s."
                            .formatted(replaced, counts.blocked(), Durations.format(BLOCKED_FOR)));
        }
    }

    /** Whether a machine of the rollout has yet to join, or to be found overdue. Nothing else would then delete it. */
    private boolean awaitsMachine() {
        GroupState group = draft.group();
        return !group.policy().scaleDown().enabled()
                && draft.standstill().isEmpty()
                && group.slices().stream()
                        .anyMatch(slice -> slice.unregistered().stream()
                                .anyMatch(machine -> slice.boughtSince(machine, before.startedAt())
                                        && !disruption
                                                .model()
                                                .upcoming()
                                                .overdue(slice)
                                                .contains(machine)));
    }

    /** Tells of the nodes that a success might be taken to include. */
    private String othersNote() {
        DriftCounts drift = DriftCounts.of(draft.group().nodes().stream()
                .filter(node -> !node.machineDeleting())
                .map(node -> node.machine().drift())
                .toList());
        return (drift.outdated() == 0
                        ? ""
                        : " The group has " + Words.count(drift.outdated(), "outdated node")
                                + " that it did not select.")
                + (drift.unknown() == 0
                        ? ""
                        : " The drift of " + Words.count(drift.unknown(), "node") + " is unknown.");
    }
}
