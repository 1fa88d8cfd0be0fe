package io.plimsoll.planning;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.planning.disruption.CauseList;
import io.plimsoll.planning.disruption.cause.AboveMaximum;
import io.plimsoll.planning.disruption.cause.CheaperNode;
import io.plimsoll.planning.disruption.cause.InterruptedNode;
import io.plimsoll.planning.disruption.cause.RequestedRemoval;
import io.plimsoll.planning.disruption.cause.ScheduledInterruption;
import io.plimsoll.planning.disruption.cause.UnhealthyNode;
import io.plimsoll.planning.disruption.cause.UnneededNode;
import io.plimsoll.planning.plan.LookAheadRefusals;
import io.plimsoll.planning.plan.StepLimit;
import io.plimsoll.planning.rollout.BrokenNewNode;
import io.plimsoll.planning.rollout.RolloutReplacement;
import io.plimsoll.planning.rollout.SurplusRemoval;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns a snapshot into a decision. The same snapshot always gives the same decision. */
public final class Planner {
    /** Stored with each decision's snapshot. Raise it with a release that decides or words anything differently. */
    public static final int VERSION = 2;

    /**
     * Every cause for which a node leaves, most urgent first. A cause that surges comes before {@link AboveMaximum},
     * which would undo that.
     */
    public static final CauseList CAUSES = new CauseList(List.of(
            new InterruptedNode(),
            new UnhealthyNode(),
            new RequestedRemoval(),
            new ScheduledInterruption(),
            new RolloutReplacement(),
            new SurplusRemoval(),
            new BrokenNewNode(),
            new AboveMaximum(),
            new UnneededNode(),
            new CheaperNode()));

    private static final int MAX_LOOK_AHEADS = 3;

    private Planner() {}

    public static Decision plan(Snapshot snapshot) {
        return plan(snapshot, CAUSES);
    }

    /** Plans, and simulates the next pass. If that would cancel new drains, plans again without them. */
    static Decision plan(Snapshot snapshot, CauseList causes) {
        Map<String, List<Reason>> allRefusals = new HashMap<>();
        Decision decision = Stages.runFirstHalf(snapshot, causes).runSecondHalf();
        for (int i = 1; i <= MAX_LOOK_AHEADS; i++) {
            Map<String, List<Reason>> newRefusals = LookAhead.refusals(snapshot, decision, causes);
            if (newRefusals.isEmpty()) {
                break;
            }
            allRefusals.putAll(newRefusals);
            decision = Stages.runFirstHalf(
                            snapshot,
                            causes,
                            new LookAheadRefusals(allRefusals, i == MAX_LOOK_AHEADS),
                            StepLimit.DEFAULT_STEPS)
                    .runSecondHalf();
        }
        return decision;
    }
}
