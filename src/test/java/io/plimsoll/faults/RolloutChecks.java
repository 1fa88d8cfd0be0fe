package io.plimsoll.faults;

import io.plimsoll.journal.PassRecord;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutNode;
import io.plimsoll.testing.simulation.CallInterceptor;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Checks that a rollout keeps to its surge, has each new node first, and deletes no machine whose pods do not run. */
final class RolloutChecks implements CallInterceptor.Interceptor {

    static final int MAX_SURGE = 3;

    private final FaultScenario scenario;
    private final EngineView view;

    RolloutChecks(FaultScenario scenario, EngineView view) {
        this.scenario = scenario;
        this.view = view;
    }

    @Override
    public Object answer(CallInterceptor.Call call, Supplier<Object> port) {
        if (call.is("commit")) {
            PassRecord pass = call.argument(1, PassRecord.class);
            pass.rollouts().forEach(rollout -> check(rollout, pass));
        } else if (call.is("remove")) {
            scenario.cluster.openOperations().stream()
                    .filter(drain -> call.arguments().contains(drain.id())
                            && drain.action().reasons().get(0).code() == ReasonCode.ROLLOUT)
                    .forEach(drain -> Promise.A_BAD_IMAGE_COSTS_NO_NODE.check(
                            released(drain), "%s was not released", FaultRun.describe(drain)));
        }
        return port.get();
    }

    private void check(Rollout rollout, PassRecord pass) {
        int maxSurge = rollout.request() == null ? 1 : rollout.request().maxSurge();
        List<RolloutNode> underWay = rollout.progress().nodes().stream()
                .filter(node -> node.state().underWay())
                .toList();
        Promise.BOUNDS_HOLD.check(
                underWay.size() <= maxSurge, "%s are under way, with a surge of %d", underWay, maxSurge);
        Promise.A_BAD_IMAGE_COSTS_NO_NODE.check(
                underWay.size() <= 1 || !rollout.progress().provenSlices().isEmpty(),
                "%s are under way before one has worked",
                underWay);
        List<Action> grows = pass.operations().stream()
                .filter(operation -> operation.revision() == 0
                        && operation.type() == ActionType.GROW
                        && rollout.nodeGroupId().equals(operation.target().nodeGroupId()))
                .map(Operation::action)
                .toList();
        if (grows.stream()
                .flatMap(grow -> grow.reasons().stream())
                .allMatch(reason -> reason.code() == ReasonCode.ROLLOUT)) {
            grows.forEach(grow ->
                    Promise.BOUNDS_HOLD.check(grow.surge() <= maxSurge, "%s passes a surge of %d", grow, maxSurge));
        }
        underWay.stream()
                .filter(node -> node.state() != stateBefore(rollout, node) && !scenario.failing.contains(node.name()))
                .forEach(node ->
                        checkStep(node, rollout.progress().unreadyBefore().keySet()));
    }

    private void checkStep(RolloutNode node, Set<String> unreadyBefore) {
        String added = node.successor().node();
        if (node.state() != RolloutNode.State.PROVISIONING) {
            Promise.DRAINS_ARE_POLITE.check(
                    view.state().nodes().stream()
                            .anyMatch(seen ->
                                    seen.name().equals(added) && seen.status().ready()),
                    "%s goes without a Ready new node",
                    node);
        }
        if (node.state() == RolloutNode.State.DELETING) {
            view.state().pods().stream()
                    .filter(pod -> added.equals(pod.status().node())
                            && !pod.terminating()
                            && pod.controller()
                                    .filter(owner ->
                                            node.successor().workloads().contains(owner.uid())
                                                    && !unreadyBefore.contains(owner.uid()))
                                    .isPresent())
                    .forEach(pod -> Promise.A_BAD_IMAGE_COSTS_NO_NODE.check(
                            pod.ready(), "%s is released while %s does not run", node.name(), pod.name()));
        }
    }

    private RolloutNode.State stateBefore(Rollout rollout, RolloutNode node) {
        return scenario.cluster.rollouts().stream()
                .filter(stored -> stored.id().equals(rollout.id()))
                .flatMap(stored -> stored.progress().nodes().stream())
                .filter(stored -> stored.uid().equals(node.uid()))
                .map(RolloutNode::state)
                .findFirst()
                .orElse(RolloutNode.State.WAITING);
    }

    /** A deletion that has once been sent may be repeated, whatever has become of its rollout. */
    private boolean released(Operation drain) {
        return drain.firstReachedAt(Step.DELETE_DUE).isPresent()
                || scenario.cluster.rollouts().stream()
                        .flatMap(rollout -> rollout.progress().nodes().stream())
                        .anyMatch(node -> node.uid().equals(drain.target().nodeUid())
                                && node.state() != RolloutNode.State.DRAINING
                                && node.successor() != null);
    }
}
