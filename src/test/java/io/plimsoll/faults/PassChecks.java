package io.plimsoll.faults;

import static io.plimsoll.faults.Promise.NEVER_SILENT;
import static io.plimsoll.faults.Promise.NOTHING_IS_GUESSED;
import static io.plimsoll.faults.Promise.ONE_FAULT_ONE_VICTIM;
import static io.plimsoll.faults.Promise.UNKNOWN_IS_NOT_EMPTY;

import io.plimsoll.journal.PassRecord;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.testing.simulation.CallInterceptor;
import io.plimsoll.testing.simulation.PassResult;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks each pass against what the engine had been told when it made it. */
final class PassChecks implements CallInterceptor.Interceptor {
    private static final Duration OVER_A_SCAN =
            FaultScenario.POLICY.scanInterval().plusSeconds(3);

    private final FaultScenario scenario;
    private final EngineView view;
    private final Map<String, Duration> seenUnneededFor = new HashMap<>();
    private Instant lastPass = Instant.EPOCH;
    private Instant lastStart = Instant.EPOCH;
    private final FaultSchedule faults;

    PassChecks(FaultScenario scenario, EngineView view, FaultSchedule faults) {
        this.scenario = scenario;
        this.view = view;
        this.faults = faults;
    }

    @Override
    public Object answer(CallInterceptor.Call call, Supplier<Object> port) {
        if (call.is("commit")) {
            return commit(call.argument(1, PassRecord.class), port);
        }
        // A replica without the lease rightly makes no passes.
        if (!CallFaults.overTheNetwork(call)
                || faults.allows(Fault.LEASE_LOST)
                || faults.occurred().containsKey(Fault.LEASE_LOST)) {
            return port.get();
        }
        Instant begunAt = scenario.now();
        Object answer = port.get();
        ONE_FAULT_ONE_VICTIM.check(
                scenario.since(begunAt).compareTo(OVER_A_SCAN) < 0 || lastPass.isAfter(begunAt),
                "no pass ran while %s hung",
                call.method());
        return answer;
    }

    private Object commit(PassRecord pass, Supplier<Object> port) {
        lastPass = scenario.now();
        Report report = pass.current().report();
        List<Operation> started = pass.operations().stream()
                .filter(operation -> operation.revision() == 0)
                .toList();
        if (view.stale()) {
            UNKNOWN_IS_NOT_EMPTY.check(started.isEmpty(), "started without a current watch: %s", started);
            return port.get();
        }
        explains(report, view.state());
        count(report, pass.cluster().policy().scanInterval());
        started.forEach(this::mayStart);
        Object answer = port.get();
        // A pass that may not have been stored leaves the timers as they were.
        report.nodes().stream()
                .filter(node -> node.verdict() == Verdict.NEEDED)
                .forEach(node -> seenUnneededFor.remove(node.name()));
        return answer;
    }

    private void count(Report report, Duration scanInterval) {
        Duration gap = scenario.since(lastStart);
        lastStart = scenario.now();
        if (gap.compareTo(scanInterval.multipliedBy(2)) <= 0) {
            report.nodes().forEach(node -> seenUnneededFor.merge(node.name(), gap, Duration::plus));
        }
    }

    private void mayStart(Operation operation) {
        String what = FaultRun.describe(operation);
        if (operation.type() == ActionType.GROW) {
            NOTHING_IS_GUESSED.check(
                    operation.action().reasons().stream()
                            .noneMatch(reason -> reason.subject().name().equals("device")),
                    "%s is for a pod with a device claim",
                    what);
        } else if (operation.type() == ActionType.DRAIN || operation.type() == ActionType.DELETE) {
            UNKNOWN_IS_NOT_EMPTY.check(
                    !view.listingFailed(operation.target().nodeGroup()), "%s on a failed listing", what);
            UNKNOWN_IS_NOT_EMPTY.check(
                    !massUnreadiness() || FaultScenario.hasTerm(operation, DrainTerms.Term.URGENT),
                    "%s while most nodes are unready",
                    what);
            Duration seen = seenUnneededFor.getOrDefault(operation.target().node(), Duration.ZERO);
            UNKNOWN_IS_NOT_EMPTY.check(
                    !operation.action().hasReason(ReasonCode.UNNEEDED)
                            || seen.compareTo(FaultScenario.POLICY.scaleDown().unneededFor()) >= 0,
                    "%s after only %s of observed time",
                    what,
                    seen);
        }
    }

    private boolean massUnreadiness() {
        Set<String> busy = scenario.cluster.openOperations().stream()
                .map(operation ->
                        operation.target().node() + " " + operation.target().machine())
                .flatMap(names -> Stream.of(names.split(" ", -1)))
                .collect(Collectors.toSet());
        List<Node> nodes = view.state().nodes();
        long unready = nodes.stream()
                .filter(node -> !node.status().ready()
                        && !busy.contains(node.name())
                        && scenario.hasMachine(node.name())
                        && !scenario.failing.contains(node.name()))
                .filter(node -> scenario.since(node.createdAt())
                                .compareTo(FaultScenario.POLICY.scaleUp().provisionTimeout())
                        > 0)
                .count();
        return unready > 3 && unready * 100 > 45L * nodes.size();
    }

    private static void explains(Report report, ClusterState state) {
        Map<String, NodeVerdict> verdicts = new HashMap<>();
        report.nodes().forEach(node -> verdicts.put(node.name(), node));
        for (Node node : state.nodes()) {
            NodeVerdict verdict = verdicts.get(node.name());
            NEVER_SILENT.check(verdict != null && !verdict.reasons().isEmpty(), "%s has no reason", node.name());
        }
        int waiting = 0;
        for (Pod pod : state.pods()) {
            waiting += pod.status().phase() == PodStatus.Phase.UNSCHEDULABLE ? 1 : 0;
            NodeVerdict verdict = verdicts.get(pod.status().node());
            if (verdict != null && verdict.operationId() == null && !pod.terminating() && kept(verdict)) {
                blocker(pod)
                        .filter(code -> code != ReasonCode.CANNOT_SIMULATE || verdict.interruption() == null)
                        .ifPresent(code -> NEVER_SILENT.check(
                                PassResult.codes(verdict.reasons()).contains(code),
                                "%s does not show %s for %s",
                                verdict,
                                code,
                                pod.name()));
            }
        }
        int explained = report.pendingPods().stream()
                .filter(pods -> !pods.reasons().isEmpty())
                .mapToInt(PendingPods::count)
                .sum();
        NEVER_SILENT.check(
                explained == waiting,
                "%d of %d waiting pods have a reason: %s",
                explained,
                waiting,
                report.pendingPods());
    }

    private static boolean kept(NodeVerdict node) {
        return node.verdict() == Verdict.NEEDED
                || node.verdict() == Verdict.BLOCKED
                || node.verdict() == Verdict.UNNEEDED;
    }

    private static Optional<ReasonCode> blocker(Pod pod) {
        if (pod.shape().eviction().consent() == EvictionSettings.Consent.NEVER) {
            return Optional.of(ReasonCode.DO_NOT_EVICT);
        }
        if (pod.controller().isEmpty()) {
            return Optional.of(ReasonCode.NO_CONTROLLER);
        }
        return FaultScenario.unsimulated(pod) ? Optional.of(ReasonCode.CANNOT_SIMULATE) : Optional.empty();
    }
}
