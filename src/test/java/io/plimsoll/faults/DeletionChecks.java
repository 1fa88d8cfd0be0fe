package io.plimsoll.faults;

import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeMarks;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.testing.simulation.CallInterceptor;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows the real state of each machine that is being removed, and checks every attempt to delete it against that. */
final class DeletionChecks implements CallInterceptor.Interceptor {
    /** The longest from a true answer of the API server to the call: two slow reads and a slow commit. */
    private static final Duration ONE_STEP = Duration.ofSeconds(32);

    private final FaultScenario scenario;

    /** By machine: since when each thing that should keep it has held without a break. */
    private final Map<String, Map<String, Instant>> objections = new HashMap<>();

    DeletionChecks(FaultScenario scenario) {
        this.scenario = scenario;
    }

    void tick() {
        Map<String, Map<String, Instant>> before = new HashMap<>(objections);
        objections.clear();
        for (Operation removal : scenario.cluster.openOperations()) {
            if (removal.type() == ActionType.DELETE
                    || (removal.type() == ActionType.DRAIN && removal.step() != Step.REQUESTED)) {
                String machine = removal.target().machine();
                Map<String, Instant> earlier = before.getOrDefault(machine, Map.of());
                objections.put(
                        machine,
                        objectionsTo(removal)
                                .collect(Collectors.toMap(
                                        each -> each, each -> earlier.getOrDefault(each, scenario.now()))));
            }
        }
    }

    @Override
    public Object answer(CallInterceptor.Call call, Supplier<Object> port) {
        if (call.is("readNode") || call.is("readPods")) {
            tick();
        } else if (call.is("remove")) {
            tick();
            String machine = call.argument(1, String.class);
            objections
                    .getOrDefault(machine, Map.of())
                    .forEach((objection, since) -> Promise.NO_BUSY_MACHINE_DIES.check(
                            scenario.since(since).compareTo(ONE_STEP) <= 0,
                            "%s is deleted, though since %s %s",
                            machine,
                            since,
                            objection));
            // A node that has been there for long was in every answer, however briefly the removal has been open.
            scenario.sandbox
                    .nodes()
                    .find(machine)
                    .filter(node -> objections.getOrDefault(machine, Map.of()).containsKey("it is a node"))
                    .ifPresent(node -> Promise.NO_BUSY_MACHINE_DIES.check(
                            scenario.since(node.createdAt()).compareTo(ONE_STEP) <= 0,
                            "%s has been a node since %s, and is deleted without a drain",
                            machine,
                            node.createdAt()));
        }
        return port.get();
    }

    private Stream<String> objectionsTo(Operation removal) {
        Optional<Node> node = scenario.sandbox.nodes().find(removal.target().machine());
        if (node.isEmpty() || removal.type() == ActionType.DELETE) {
            return node.map(found -> "it is a node").stream();
        }
        NodeMarks marks = node.get().marks();
        return Stream.of(
                        marks.cordonedAndTaintedBy(removal.id().toString())
                                ? Stream.<String>empty()
                                : Stream.of("its node is open"),
                        Stream.ofNullable(marks.scaleDownDisabledBy())
                                .filter(annotation ->
                                        !removal.progress().override().contains(ReasonCode.DO_NOT_EVICT))
                                .map(annotation -> "its node is annotated"),
                        scenario.podsOn(node.get().name()).stream().map(pod -> "it runs " + pod.name()))
                .flatMap(each -> each);
    }
}
