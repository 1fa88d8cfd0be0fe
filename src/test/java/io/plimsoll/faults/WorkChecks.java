package io.plimsoll.faults;

import io.plimsoll.journal.PassRecord;
import io.plimsoll.kubernetes.EvictionResult;
import io.plimsoll.kubernetes.Observation;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.Planner;
import io.plimsoll.testing.simulation.CallInterceptor;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Checks that drains and evictions cost no work and no uptime. */
final class WorkChecks implements CallInterceptor.Interceptor {
    /** An eviction is based on what the watch showed one step ago. */
    private static final Duration ONE_STEP = Duration.ofSeconds(60);

    private final FaultScenario scenario;
    private final EngineView view;

    /** By UID: the pods that the watch has shown ready, and when it last did. Evicted ones are left out for good. */
    private final Map<String, Shown> ready = new HashMap<>();

    private final Set<String> evicted = new HashSet<>();
    private final Set<String> everUnready = new HashSet<>();

    private record Shown(Pod pod, Instant at) {}

    WorkChecks(FaultScenario scenario, EngineView view) {
        this.scenario = scenario;
        this.view = view;
    }

    @Override
    public Object answer(CallInterceptor.Call call, Supplier<Object> port) {
        List<Pod> leftWithout = List.of();
        if (call.is("evict")) {
            leftWithout = evict(call.argument(0, Pod.class));
        } else if (call.is("commit")) {
            call.argument(1, PassRecord.class).operations().stream()
                    .filter(operation -> operation.revision() == 0 && savesMoney(operation))
                    .forEach(this::keepsZones);
        }
        Object answer = port.get();
        if (answer instanceof EvictionResult result && result.outcome() == EvictionResult.Outcome.EVICTED) {
            Pod pod = call.argument(0, Pod.class);
            Promise.SAVING_COSTS_NO_WORK.check(
                    leftWithout.isEmpty(),
                    "%s is the last ready pod beside %s",
                    pod.name(),
                    leftWithout.stream().map(Pod::name).toList());
            evicted.add(pod.uid());
        } else if (answer instanceof Observation seen) {
            seen.state().pods().stream()
                    .filter(WorkChecks::serves)
                    .forEach(pod -> ready.put(pod.uid(), new Shown(pod, scenario.now())));
            seen.state().nodes().stream().filter(node -> !usable(node)).forEach(node -> everUnready.add(node.name()));
        }
        return answer;
    }

    private static boolean isRepairOrInterruption(Operation drain) {
        return FaultScenario.hasTerm(drain, DrainTerms.Term.FAILING_NODE)
                && drain.action().reasons().get(0).code() != ReasonCode.ROLLOUT_NODE_BROKEN;
    }

    /** Returns the replicas that would be left without a ready one, unless a PDB refuses the eviction. */
    private List<Pod> evict(Pod pod) {
        String node = pod.status().node();
        Operation drain = scenario.cluster.openOperations().stream()
                .filter(open -> node.equals(open.target().node()))
                .findFirst()
                .orElseThrow();
        boolean sound = sound(node);
        if (isRepairOrInterruption(drain)) {
            Promise.DRAINS_ARE_POLITE.check(
                    !sound || scenario.failing.contains(node), "%s has never been failing", node);
            return List.of();
        }
        Promise.SAVING_COSTS_NO_WORK.check(
                !mustBeSpared(pod, "fragile", drain, ReasonCode.JOB_WOULD_FAIL),
                "evicting %s fails its Job",
                pod.name());
        if (!sound) {
            return List.of();
        }
        Promise.SAVING_COSTS_NO_WORK.check(
                !mustBeSpared(pod, "retried", drain, ReasonCode.RUNNING_JOB, ReasonCode.JOB_WOULD_FAIL)
                        || scenario.since(pod.createdAt())
                                        .compareTo(FaultScenario.POLICY
                                                .scaleDown()
                                                .savings()
                                                .waitForJobs())
                                >= 0,
                "%s is evicted, and was not waited for",
                pod.name());
        Promise.NO_FLAPPING.check(
                !pod.name().startsWith("tolerant") || FaultScenario.hasTerm(drain, DrainTerms.Term.MANDATORY),
                "%s is evicted, and may come straight back",
                pod.name());
        boolean anotherServes = ready.values().stream()
                .anyMatch(other -> sibling(pod, other.pod())
                        && !evicted.contains(other.pod().uid())
                        && scenario.since(other.at()).compareTo(ONE_STEP) <= 0);
        boolean rescaled = scenario.lastScaled(pod).isAfter(drain.startedAt().minus(ClusterState.STALE_AFTER));
        return savesMoney(drain) && serves(pod) && !job(pod) && !anotherServes && !rescaled
                ? view.state().pods().stream()
                        .filter(other -> sibling(pod, other) && !other.terminating())
                        .toList()
                : List.of();
    }

    private boolean sound(String node) {
        return !everUnready.contains(node)
                && scenario.sandbox
                        .nodes()
                        .find(node)
                        .filter(WorkChecks::usable)
                        .isPresent();
    }

    private static boolean mustBeSpared(Pod pod, String workload, Operation drain, ReasonCode... unlessOverridden) {
        return pod.name().startsWith(workload)
                && Collections.disjoint(drain.progress().override(), List.of(unlessOverridden));
    }

    private void keepsZones(Operation drain) {
        Map<String, Node> nodes = view.state().nodes().stream()
                .filter(WorkChecks::usable)
                .collect(Collectors.toMap(Node::name, node -> node));
        Node node = nodes.get(drain.target().node());
        if (node == null
                || node.zone().isEmpty()
                || nodes.values().stream()
                                .filter(other -> other.zone().equals(node.zone()))
                                .count()
                        > 1) {
            return;
        }
        List<Pod> pods = view.state().pods().stream()
                .filter(pod -> serves(pod)
                        && !job(pod)
                        && !pod.daemonOrStatic()
                        && nodes.containsKey(pod.status().node()))
                .filter(pod -> nodes.get(pod.status().node())
                                .marks()
                                .drainOperationId()
                                .isEmpty()
                        && scenario.hasMachine(pod.status().node()))
                .toList();
        pods.stream()
                .filter(pod -> node.name().equals(pod.status().node()))
                .forEach(pod -> Promise.SAVING_COSTS_NO_WORK.check(
                        pods.stream()
                                .noneMatch(other -> sibling(pod, other)
                                        && !nodes.get(other.status().node())
                                                .zone()
                                                .isEmpty()
                                        && !node.name().equals(other.status().node())),
                        "%s empties zone %s, over which %s is spread",
                        FaultRun.describe(drain),
                        node.zone(),
                        pod.name()));
    }

    private static boolean usable(Node node) {
        return node.status().ready()
                && node.marks().taints().stream().noneMatch(taint -> taint.key().endsWith("/agent-not-ready"));
    }

    private static boolean serves(Pod pod) {
        return pod.status().phase() == PodStatus.Phase.READY && !pod.terminating();
    }

    private static boolean job(Pod pod) {
        return pod.controller().filter(owner -> owner.kind().equals("Job")).isPresent();
    }

    private static boolean sibling(Pod pod, Pod other) {
        return !pod.uid().equals(other.uid())
                && pod.controller().isPresent()
                && pod.controller().equals(other.controller());
    }

    private static boolean savesMoney(Operation operation) {
        return operation.type() == ActionType.DRAIN
                && Planner.CAUSES.termsOf(operation.action()).savesMoney();
    }
}
