package io.plimsoll.faults;

import static io.plimsoll.faults.Promise.NO_BUYING_WITHOUT_PROGRESS;

import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.testing.simulation.CallInterceptor;
import io.plimsoll.testing.simulation.GroupFixture;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Checks that no scale-up of the dedicated group buys more nodes than its pods lack. A machine that the group launches
 * for an interrupted one counts, so two are never bought for it.
 */
final class PurchaseChecks implements CallInterceptor.Interceptor {
    /** A plan may be based on a watch that is this old. */
    private static final Duration HINDSIGHT = Duration.ofSeconds(150);

    private static final Duration USUAL_BOOT = Duration.ofSeconds(40);

    private final FaultScenario scenario;
    private final Map<String, Instant> launchedAt = new HashMap<>();
    /** What it lacked at each moment, less what has been bought since. */
    private final NavigableMap<Instant, Integer> lacked = new TreeMap<>();

    private Instant boughtAt = Instant.EPOCH;
    private int bought;

    PurchaseChecks(FaultScenario scenario) {
        this.scenario = scenario;
    }

    void tick() {
        Slice slice = scenario.dedicated.slice().listing();
        long useless =
                slice.machines().stream().map(Machine::id).filter(this::useless).count();
        // A target that the cloud is failing to fill serves no pod, and can be given up and asked for in one tick.
        int coming = slice.target() + slice.surge() - (slice.launchFailure() == null ? 0 : slice.unfilled());
        lacked.put(scenario.now(), scenario.sandbox.pods().desiredReplicas(scenario.solo) - coming + (int) useless);
    }

    @Override
    public Object answer(CallInterceptor.Call call, Supplier<Object> port) {
        if (call.is("grow") && call.argument(0, GroupRef.class).name().equals(scenario.dedicated.name())) {
            tick();
            GrowRequest request = call.argument(1, GrowRequest.class);
            Operation planned = scenario.cluster.operations(ActionType.GROW).stream()
                    .filter(grow -> grow.id().equals(request.id()))
                    .findFirst()
                    .orElseThrow();
            // Each requested removal may buy one node for the pod that it will move.
            int forRequests = (int) planned.action().reasons().stream()
                    .filter(reason -> reason.code() == ReasonCode.REQUESTED)
                    .count();
            int most = forRequests
                    + Math.max(
                            0,
                            Collections.max(lacked.tailMap(planned.startedAt().minus(HINDSIGHT))
                                    .values()));
            NO_BUYING_WITHOUT_PROGRESS.check(
                    request.count() <= most || scenario.latelyResized(scenario.dedicated.name()),
                    "%d nodes are bought where %d were lacking",
                    request.count(),
                    most);
            lacked.replaceAll((time, count) -> count - request.count());
            boughtAt = scenario.now();
            bought = request.count();
        }
        return call.is("trimUnfilled") ? givingUp(port) : port.get();
    }

    /** What is given up of the last purchase was never bought, so a stale watch may show that it is still lacking. */
    private Object givingUp(Supplier<Object> port) {
        int before = scenario.dedicated.target();
        try {
            return port.get();
        } finally {
            int givenUp = Math.max(0, Math.min(bought, before - scenario.dedicated.target()));
            bought -= givenUp;
            lacked.headMap(boughtAt, true).replaceAll((time, count) -> count + givenUp);
        }
    }

    private boolean useless(String machine) {
        Duration age = scenario.since(launchedAt.computeIfAbsent(machine, unused -> scenario.now()));
        boolean leaving = scenario.cluster.openOperations().stream()
                .anyMatch(operation -> machine.equals(operation.target().machine()));
        boolean noticed = scenario.dedicated.slice().listing().machines().stream()
                .anyMatch(listed -> listed.id().equals(machine) && listed.notice() != null);
        return leaving
                || noticed
                || scenario.sandbox
                        .nodes()
                        .find(machine)
                        .map(node -> !node.status().ready()
                                || !node.status().conditions().isEmpty()
                                || node.marks().cordoned()
                                || node.marks().taints().size() > 1
                                || !node.labels().containsKey("dedicated")
                                || node.allocatable().get(Resources.CPU)
                                        < GroupFixture.NODE.allocatable().get(Resources.CPU))
                        .orElse(age.compareTo(USUAL_BOOT) > 0);
    }
}
