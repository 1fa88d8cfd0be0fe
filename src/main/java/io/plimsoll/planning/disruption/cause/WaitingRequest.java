package io.plimsoll.planning.disruption.cause;

import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.memory.Timers;
import io.plimsoll.scheduling.Placement;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Bounds what a requested removal spends before its drain starts: how long it waits for room, and how often it buys. */
record WaitingRequest(Operation request, Disruption disruption) {
    /** Allows for a stock-out, and for other pods that take the new node. */
    private static final int MAX_PURCHASES = 3;

    void keepTimers() {
        timers().keepIfRunning(waiting());
        IntStream.rangeClosed(1, MAX_PURCHASES).forEach(count -> timers().keepIfRunning(bought(count)));
    }

    /** Returns why the request ends, if it has had the time that a scale-up and a drain may take together. */
    List<Reason> timedOut(Policy policy) {
        Duration longest = policy.scaleUp()
                .provisionTimeout()
                .plus(policy.scaleDown().drain().timeout());
        if (!timers().hasRunFor(waiting(), longest)) {
            return List.of();
        }
        Reason timeout = giveUp("could not start within %s of its first wait".formatted(Durations.format(longest)));
        return Stream.concat(Stream.of(timeout), request.progress().waitingFor().stream())
                .toList();
    }

    /** Counts a pass in which the node's group has no listing. Returns why the request ends, if it does. */
    List<Reason> awaitListing(Policy policy) {
        timers().startOrKeep(waiting());
        return timedOut(policy);
    }

    /** Runs the attempt, and takes back what it bought if the request has bought too often. Returns the refusals. */
    List<Reason> limitingPurchases(Supplier<List<Reason>> attempt) {
        int before = nodesBought();
        try (Placement.Fork fork = disruption.capacity().placement().fork()) {
            List<Reason> refusals = attempt.get();
            if (nodesBought() > before) {
                OptionalInt next = IntStream.rangeClosed(1, MAX_PURCHASES)
                        .filter(count -> !timers().wasRunning(bought(count)))
                        .findFirst();
                if (next.isEmpty()) {
                    return List.of(giveUp(
                            "has bought nodes %d times, and its pods still have no room".formatted(MAX_PURCHASES)));
                }
                timers().startOrKeep(bought(next.getAsInt()));
                timers().startOrKeep(waiting());
            }
            fork.keep();
            return refusals;
        }
    }

    /** Counts this pass towards the deadline. The time starts again while the request only queues behind another. */
    void waitsFor(List<Reason> reasons) {
        Set<ReasonCode> codes = reasons.stream().map(Reason::code).collect(Collectors.toSet());
        boolean queued =
                codes.contains(ReasonCode.SURGE_LIMIT_REACHED) || codes.contains(ReasonCode.DRAIN_LIMIT_REACHED);
        if (queued && anotherRequestDrains()) {
            timers().stop(waiting());
        } else if (codes.contains(ReasonCode.WAITING_FOR_ROOM)
                || codes.contains(ReasonCode.NO_ROOM_ELSEWHERE)
                || codes.contains(ReasonCode.AT_MIN_SIZE)) {
            timers().startOrKeep(waiting());
        }
    }

    private boolean anotherRequestDrains() {
        return disruption.model().snapshot().operations().stream()
                .anyMatch(other -> other.type() == ActionType.DRAIN
                        && other.step() != Step.REQUESTED
                        && other.action().hasReason(ReasonCode.REQUESTED)
                        && !other.deletionRefused());
    }

    private int nodesBought() {
        return disruption.model().groups().stream()
                .mapToInt(disruption.purchases()::count)
                .sum();
    }

    private Reason giveUp(String why) {
        String node = Objects.requireNonNull(request.target().node());
        return ReasonCode.ROOM_NOT_FOUND.about(Subject.node(node), "The removal of " + node + " " + why + ".");
    }

    private Timer.Key waiting() {
        return Timer.REQUEST_WAITING.of(request.id().toString());
    }

    private Timer.Key bought(int count) {
        return Timer.REQUEST_BOUGHT.of(request.id().toString(), Integer.toString(count));
    }

    private Timers timers() {
        return disruption.model().timers();
    }
}
