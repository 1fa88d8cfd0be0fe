package io.plimsoll.faults;

import static io.plimsoll.faults.Promise.BOUNDS_HOLD;
import static io.plimsoll.faults.Promise.DRAINS_ARE_POLITE;
import static io.plimsoll.faults.Promise.INTENT_FIRST;
import static io.plimsoll.faults.Promise.NOTHING_IS_GUESSED;
import static io.plimsoll.faults.Promise.ONE_SCALER;
import static io.plimsoll.faults.Promise.UNKNOWN_IS_NOT_EMPTY;
import static io.plimsoll.faults.Promise.WE_NAME_THE_VICTIM;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.testing.simulation.CallInterceptor;
import io.plimsoll.testing.simulation.GroupFixture;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Checks each write to a cloud or cluster, as it is sent, against the journal and the real state of things. */
final class WriteChecks implements CallInterceptor.Interceptor {
    private static final Map<String, Step> STEP_OF_CALL = Map.of(
            "grow",
            Step.GROW_SENT,
            "remove",
            Step.DELETE_SENT,
            "trimUnfilled",
            Step.CANCEL_SENT,
            "protect",
            Step.PROTECTION_SENT,
            "cordonNode",
            Step.PLANNED,
            "cordonNodeKeepingTraffic",
            Step.PLANNED,
            "evict",
            Step.EVICTING,
            "uncordonNode",
            Step.ROLLING_BACK);
    private static final Set<String> REOPENINGS =
            CallInterceptor.methods("uncordonNode", "removeClusterAutoscalerTaints");
    private static final Set<String> RESIZES = CallInterceptor.methods("grow", "remove", "trimUnfilled");
    /** The longest from the start of a commit to the call that it is for. */
    private static final long AT_ONCE_SECONDS = 12;
    /** The longest from a look at the world to a write: two reads and a commit. */
    private static final long ONE_STEP_SECONDS = 35;

    private final FaultScenario scenario;
    private final EngineView view;
    private final List<CallInterceptor.Call> inFlight;
    private final Set<UUID> grows = new HashSet<>();

    WriteChecks(FaultScenario scenario, EngineView view, List<CallInterceptor.Call> inFlight) {
        this.scenario = scenario;
        this.view = view;
        this.inFlight = inFlight;
    }

    @Override
    public Object answer(CallInterceptor.Call call, Supplier<Object> port) {
        if (call.is("setDeletionCandidate") && call.argument(2, Boolean.class)) {
            soleScaler(call);
        }
        if (!call.writes()) {
            return port.get();
        }
        Operation operation = intent(call);
        boolean rollback = operation.step() == Step.ROLLING_BACK || operation.type() == ActionType.UNPROTECT;
        if (!rollback) {
            mayAct(call, operation);
        }
        if (call.is("grow")) {
            grow(call.argument(1, GrowRequest.class), operation);
        } else if (call.is("remove")) {
            remove(call.argument(1, String.class), operation);
        } else if (call.is("evict")) {
            evict(call.argument(0, Pod.class), operation);
        }
        try {
            return port.get();
        } catch (CloudException failure) {
            if (failure.failure().kind() == CloudFailure.Kind.THROTTLED) {
                grows.remove(operation.id());
            }
            throw failure;
        }
    }

    private Operation intent(CallInterceptor.Call call) {
        Optional<Operation> found = scenario.cluster.openOperations().stream()
                .filter(open -> calls(open, call))
                .findFirst();
        INTENT_FIRST.check(found.isPresent(), "no committed step calls for %s", call);
        Operation operation = found.orElseThrow();
        long age = view.unconfirmedFor(operation).toSeconds();
        INTENT_FIRST.check(
                age <= (operation.type() == ActionType.RESTORE ? ONE_STEP_SECONDS : AT_ONCE_SECONDS),
                "%s comes %d s after the lease was last checked",
                call.method(),
                age);
        if (RESIZES.contains(call.method())
                && !scenario.latelyDisturbed(operation.target().nodeGroup())) {
            Object group = call.arguments().get(0);
            INTENT_FIRST.check(
                    inFlight.stream()
                            .noneMatch(other -> RESIZES.contains(other.method())
                                    && other.arguments().contains(group)),
                    "%s is sent while another resize is in flight: %s",
                    call.method(),
                    inFlight);
        }
        return operation;
    }

    /** Whether its node was closed with its traffic kept. That ends with or without evictions. */
    private static boolean leavesLoadBalancers(Operation operation) {
        return operation.progress().keepsTraffic()
                && Set.of(Step.CLOSED, Step.EVICTING).contains(operation.step());
    }

    private static boolean plansToDetach(Operation operation, CallInterceptor.Call call) {
        return operation.step() == Step.EVICTING
                && call.arguments().contains(operation.id().toString())
                && operation
                        .progress()
                        .findDetached(call.argument(0, Pod.class))
                        .isPresent();
    }

    private static boolean calls(Operation operation, CallInterceptor.Call call) {
        List<Object> arguments = call.arguments();
        ActionTarget target = operation.target();
        if (call.is("reattachPod")) {
            return operation.action().hasReason(ReasonCode.LEFTOVER_DETACHED_POD)
                    || (call.argument(0, Pod.class).status().node().equals(target.node())
                            && (operation.step() == Step.ROLLING_BACK || operation.step() == Step.EVICTING));
        }
        if (call.is("cordonNode") && leavesLoadBalancers(operation)) {
            return arguments.contains(operation.id().toString());
        }
        if (call.is("detachPod")) {
            return plansToDetach(operation, call);
        }
        if (operation.type() == ActionType.RESTORE) {
            return target.node() != null && REOPENINGS.contains(call.method()) && arguments.contains(target.node());
        }
        if (operation.step() != STEP_OF_CALL.get(call.method())) {
            return false;
        }
        return switch (call.method()) {
            case "grow" -> call.argument(1, GrowRequest.class).id().equals(operation.id());
            case "remove" -> arguments.contains(operation.id());
            case "trimUnfilled", "protect" -> arguments.contains(target.slice());
            case "evict" -> call.argument(0, Pod.class).status().node().equals(target.node());
            default -> arguments.contains(operation.id().toString());
        };
    }

    private void soleScaler(CallInterceptor.Call call) {
        // A stopped watch hides the other autoscaler for as long as it passes for current.
        scenario.rivalSince()
                .forEach((rival, since) -> ONE_SCALER.check(
                        scenario.since(since).toSeconds() <= (rival == Fault.OBSERVE_MODE ? 80 : 160),
                        "%s in spite of %s since %s",
                        call.method(),
                        rival,
                        since));
    }

    private void mayAct(CallInterceptor.Call call, Operation operation) {
        soleScaler(call);
        // Evictions follow each other without a new look, and each is on a pod that was just read.
        UNKNOWN_IS_NOT_EMPTY.check(
                call.is("evict") || view.staleFor().toSeconds() <= ONE_STEP_SECONDS,
                "%s for %s without a current watch",
                call.method(),
                FaultRun.describe(operation));
    }

    private void grow(GrowRequest request, Operation grow) {
        INTENT_FIRST.check(grows.add(request.id()), "%s is sent twice", FaultRun.describe(grow));
        undisturbed(grow)
                .ifPresent(group -> BOUNDS_HOLD.check(
                        lately(group)
                                .anyMatch(bounds -> group.target() + request.count()
                                        <= bounds.maxSize() + grow.action().surge()),
                        "%s grows by %d from %d, beyond %s",
                        group.name(),
                        request.count(),
                        group.target(),
                        group.boundsAt(scenario.now())));
    }

    private void remove(String machine, Operation removal) {
        WE_NAME_THE_VICTIM.check(
                machine.equals(removal.target().machine()), "%s is not the committed machine", machine);
        UNKNOWN_IS_NOT_EMPTY.check(!FaultScenario.FOREIGN.contains(machine), "%s is another cluster's", machine);
        UNKNOWN_IS_NOT_EMPTY.check(
                view.listingFailedFor(removal.target().nodeGroup()).toSeconds() <= ONE_STEP_SECONDS,
                "%s is deleted while its group cannot be listed",
                machine);
        undisturbed(removal)
                .filter(group -> !FaultScenario.hasTerm(removal, DrainTerms.Term.FAILING_NODE))
                .ifPresent(group -> BOUNDS_HOLD.check(
                        lately(group).anyMatch(bounds -> group.target() > bounds.minSize()),
                        "%s is deleted from %d, below %s",
                        machine,
                        group.target(),
                        group.boundsAt(scenario.now())));
    }

    private void evict(Pod pod, Operation drain) {
        DRAINS_ARE_POLITE.check(
                scenario.cluster.evictionsAllowed() || FaultScenario.hasTerm(drain, DrainTerms.Term.IGNORES_WINDOWS),
                "%s is evicted outside the window",
                pod.name());
        NOTHING_IS_GUESSED.check(
                !FaultScenario.unsimulated(pod) || FaultScenario.hasTerm(drain, DrainTerms.Term.URGENT),
                "%s is evicted",
                pod.name());
        DRAINS_ARE_POLITE.check(
                !pod.daemonOrStatic()
                        && (pod.controller().isPresent()
                                || drain.progress().override().contains(ReasonCode.NO_CONTROLLER))
                        && (pod.shape().eviction().consent() != EvictionSettings.Consent.NEVER
                                || drain.progress().override().contains(ReasonCode.DO_NOT_EVICT)),
                "%s is evicted, and must stay",
                pod.name());
        scenario.sandbox
                .nodes()
                .find(drain.target().node())
                .ifPresent(node -> DRAINS_ARE_POLITE.check(
                        node.marks().drainOperationId().isPresent(), "%s is evicted from an open node", pod.name()));
    }

    /** A schedule may begin or end between a commit and its call. */
    private Stream<Bounds> lately(GroupFixture group) {
        return Stream.of(scenario.now(), scenario.now().minusSeconds(AT_ONCE_SECONDS))
                .map(group::boundsAt);
    }

    private Optional<GroupFixture> undisturbed(Operation operation) {
        return scenario.group(operation.target().nodeGroup()).filter(group -> !scenario.latelyDisturbed(group.name()));
    }
}
