package io.plimsoll.planning;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.ReportSummary;
import io.plimsoll.model.decision.UsageChange;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.planning.cost.MachineCosts;
import io.plimsoll.planning.disruption.CauseList;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.explain.RemainingVerdicts;
import io.plimsoll.planning.explain.StatusSummary;
import io.plimsoll.planning.headroom.HeadroomKeeper;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.plan.LookAheadRefusals;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.plan.StepLimit;
import io.plimsoll.planning.repair.LeftoverPods;
import io.plimsoll.planning.repair.LeftoverTaints;
import io.plimsoll.planning.repair.ScaleInProtection;
import io.plimsoll.planning.repair.SurplusReplacements;
import io.plimsoll.planning.repair.UnfilledTargets;
import io.plimsoll.planning.repair.UnregisteredMachines;
import io.plimsoll.planning.scaleup.NodePurchases;
import io.plimsoll.planning.scaleup.ScaleUp;
import io.plimsoll.planning.scaleup.ScaleUpReview;
import io.plimsoll.planning.scaleup.TemplateProbes;
import io.plimsoll.planning.state.ClusterModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Runs the planner's stages in order. Earlier stages get room, limits and drain slots first. The look-ahead and a
 * running drain need only know what a pass would cancel, so they run only the first half.
 */
record Stages(Disruption disruption, HeadroomKeeper headroom, List<PendingPods> pendingPods) {
    static Stages runFirstHalf(Snapshot snapshot, CauseList causes) {
        return runFirstHalf(snapshot, causes, LookAheadRefusals.NONE, StepLimit.DEFAULT_STEPS);
    }

    /** Runs the first half: every stage that can cancel a running scale-up or drain. */
    static Stages runFirstHalf(Snapshot snapshot, CauseList causes, LookAheadRefusals refused, long steps) {
        ClusterModel model = ClusterModel.of(snapshot);
        Plan plan = new Plan(model, refused, causes::termsOf);

        new ScaleUpReview(model, plan).run();
        UnfilledTargets.review(model, plan);

        Capacity capacity = new Capacity(model, steps);
        NodePurchases purchases = new NodePurchases(model, capacity);
        List<PendingPods> pendingPods = new ScaleUp(model, plan, capacity, purchases).run();
        pendingPods = new TemplateProbes(model, capacity, purchases).run(plan.unplacedPods(), pendingPods);

        Disruption disruption = new Disruption(model, plan, capacity, purchases, causes);
        HeadroomKeeper headroom = new HeadroomKeeper(disruption);
        headroom.reviewDrains();
        disruption.reviewRunningDrains();
        disruption.proposeRequiredRemovals();
        headroom.keep();
        disruption.reviewJobWaits();
        return new Stages(disruption, headroom, pendingPods);
    }

    /** Runs the second half: savings, repairs and the report. */
    Decision runSecondHalf() {
        ClusterModel model = disruption.model();
        Plan plan = disruption.plan();
        NodePurchases purchases = disruption.purchases();

        SurplusReplacements.giveBack(disruption);
        disruption.replacements().review();
        disruption.proposeSavings(headroom::explain);
        RemainingVerdicts.add(model, plan);

        UnregisteredMachines.delete(model, plan, disruption.simulation());
        LeftoverTaints.reopen(model, plan);
        LeftoverPods.reattach(model, plan);
        purchases.addActionsTo(plan);
        ScaleInProtection.review(model, plan);

        ReportSummary summary = new StatusSummary(model, plan, disruption.capacity())
                .summary(disruption.capacity().cutShort());
        Report report = new Report(summary, plan.verdicts(), pendingPods);
        UsageChange usageChange = model.staleDataReasons().isEmpty() ? purchases.usageChange() : null;
        MachineCosts costs = new MachineCosts(model);
        return new Decision(
                costs.priced(plan.actions()),
                plan.completedScaleUps(),
                report,
                model.memory(),
                usageChange,
                plan.changedRollouts(),
                costs.running());
    }

    /** Returns why the first half cancels operations, by operation id. */
    Map<UUID, List<Reason>> cancellations() {
        return cancellations(disruption.plan().actions());
    }

    static Map<UUID, List<Reason>> cancellations(List<Action> actions) {
        Map<UUID, List<Reason>> cancellations = new HashMap<>();
        actions.stream()
                .filter(action -> action.type() == ActionType.CANCEL)
                .forEach(action -> cancellations.put(action.operationId(), action.reasons()));
        return cancellations;
    }
}
