package io.plimsoll.faults;

import static io.plimsoll.faults.Promise.CONVERGENCE;
import static io.plimsoll.faults.Promise.NO_FLAPPING;

import io.plimsoll.journal.PassRecord;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.testing.simulation.CallInterceptor;
import io.plimsoll.testing.simulation.GeneratedCluster;
import io.plimsoll.testing.simulation.PassResult;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Injects ten minutes of faults into a generated cluster, and then runs without faults until the engine has settled.
 */
final class FaultRun {
    private static final Duration FAULTS_FOR = Duration.ofMinutes(10);
    /** Longer than any back-off or timer after which the engine would act again. */
    private static final Duration STEADY_FOR = Duration.ofMinutes(8);

    private static final Duration AT_REST_WITHIN = Duration.ofHours(4);
    private static final int LINES_SHOWN = 150;
    private static final int MOST_LINES = 10_000;

    private final FaultSchedule faults;
    private final FaultScenario scenario;
    private final Simulation world;
    private final CallFaults calls;
    private final ReplacementChecks replacements;
    private final StartFirstChecks startFirst;
    private Instant lastStep;

    FaultRun(GeneratedCluster generated) {
        world = generated.world();
        faults = new FaultSchedule(generated.random(), world);
        scenario = new FaultScenario(generated, faults);
        calls = new CallFaults(scenario, faults);
        lastStep = world.now();
        EngineView view = new EngineView(scenario);
        replacements = new ReplacementChecks(scenario, view);
        startFirst = new StartFirstChecks(scenario);
        WatchFaults watches = new WatchFaults(scenario, faults);
        PurchaseChecks purchaseChecks = new PurchaseChecks(scenario);
        DeletionChecks deletions = new DeletionChecks(scenario);
        List.<CallInterceptor.Interceptor>of(
                        new WriteChecks(scenario, view, calls.inFlight()),
                        new PassChecks(scenario, view, faults),
                        replacements,
                        deletions,
                        new WorkChecks(scenario, view),
                        new RolloutChecks(scenario, view),
                        startFirst,
                        view,
                        calls,
                        watches,
                        purchaseChecks,
                        this::logged)
                .forEach(world.interceptor()::intercept);
        world.tolerateErrors();
        world.onTick(() -> {
            faults.runWhatIsDue();
            watches.tick();
            purchaseChecks.tick();
            deletions.tick();
            startFirst.tick();
        });
    }

    static String describe(Operation operation) {
        ActionTarget target = operation.target();
        return operation.type() + " "
                + Objects.requireNonNullElse(
                        target.machine(),
                        target.slice() + " by " + operation.action().count()) + " #"
                + operation.id().getLeastSignificantBits();
    }

    /** Runs to the end. A failure comes with the end of the log. */
    FaultRun run() {
        try {
            injectFaults();
            settle();
            new ConvergenceChecks(scenario).check();
            return this;
        } catch (AssertionError broken) {
            List<String> log = faults.log();
            String end = String.join("\n", log.subList(Math.max(0, log.size() - LINES_SHOWN), log.size()));
            throw new AssertionError(broken.getMessage() + "\n" + end, broken);
        }
    }

    FaultSchedule faults() {
        return faults;
    }

    int evictionsForReplacements() {
        return replacements.evictions();
    }

    List<Rollout> rollouts() {
        return scenario.cluster.rollouts();
    }

    StartFirstChecks startFirst() {
        return startFirst;
    }

    Set<Step> crashedAt() {
        return calls.crashedAt();
    }

    private void injectFaults() {
        Instant start = world.now();
        faults.later(Duration.ZERO, new FaultInjector(scenario, faults)::begin);
        while (scenario.since(start).compareTo(FAULTS_FOR) < 0) {
            // A late call must land within its deadline, so while there can be one, no tick is long.
            world.tick(Duration.ofSeconds(scenario.cluster.noOpenOperations() ? 2 : 1));
        }
        faults.clear();
        while (!faults.settled()) {
            world.tick(Duration.ofSeconds(calls.inFlight().isEmpty() ? 5 : 1));
        }
    }

    private void settle() {
        Instant start = world.now();
        lastStep = start;
        // Passes are most of what a run costs.
        scenario.cluster.policy(policy -> policy.scanEvery(Duration.ofMinutes(1)));
        while (!scenario.cluster.noOpenOperations()
                || scenario.since(lastStep).compareTo(STEADY_FOR) < 0
                || RolloutFaults.open(scenario).findAny().isPresent()
                || timerRuns()) {
            NO_FLAPPING.check(
                    scenario.since(start).compareTo(AT_REST_WITHIN) < 0,
                    "not at rest, with %s and %s",
                    scenario.cluster.openOperations(),
                    RolloutFaults.open(scenario).toList());
            world.tick(Duration.ofSeconds(scenario.cluster.noOpenOperations() ? 10 : 5));
            RolloutFaults.attendTo(scenario);
        }
        double errors = world.meters().counter("plimsoll.engine.errors").count();
        int caused = faults.occurred().getOrDefault(Fault.JOURNAL_ERROR, 0)
                + faults.occurred().getOrDefault(Fault.SLOW_JOURNAL, 0);
        CONVERGENCE.check(errors <= caused, "the engine logged %s errors, and the journal caused %d", errors, caused);
    }

    /** Whether a node is waiting out its timer. After a back-off, the two together can outlast {@link #STEADY_FOR}. */
    private boolean timerRuns() {
        return scenario.cluster.latest().report().nodes().stream()
                .flatMap(node -> node.reasons().stream())
                .anyMatch(reason -> reason.code() == ReasonCode.NOT_UNNEEDED_LONG_ENOUGH);
    }

    private Object logged(CallInterceptor.Call call, Supplier<Object> port) {
        Object answer = port.get();
        if (call.is("commit")) {
            call.argument(1, PassRecord.class).operations().forEach(this::log);
            call.argument(1, PassRecord.class).rollouts().forEach(this::log);
        } else if (answer instanceof Operation recorded
                && scenario.since(recorded.lastStepAt()).toSeconds() < 40) {
            log(recorded);
        } else if (call.writes()) {
            faults.note("  " + call.method() + " takes effect");
        }
        return answer;
    }

    private void log(Rollout rollout) {
        String nodes = rollout.progress().nodes().stream()
                .map(node -> node.name() + " " + node.state() + PassResult.codes(node.reasons()))
                .collect(Collectors.joining(", "));
        if (rollout.state().ended()) {
            lastStep = world.now();
        }
        faults.note("  rollout of %s %s: %s %s"
                .formatted(
                        rollout.nodeGroup(),
                        rollout.state(),
                        nodes,
                        rollout.progress().surplus()));
    }

    private void log(Operation operation) {
        NO_FLAPPING.check(faults.log().size() < MOST_LINES, "the engine spins");
        lastStep = world.now();
        faults.note("  " + describe(operation) + " " + operation.step()
                + (operation.cancelRequested() ? ", called off: " : ": ") + operation.note());
    }
}
