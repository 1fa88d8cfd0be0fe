package io.plimsoll.faults;

import io.plimsoll.kubernetes.EvictionResult;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.planning.Planner;
import io.plimsoll.planning.disruption.eviction.StartFirst;
import io.plimsoll.testing.simulation.CallInterceptor;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Checks that starting a pod's replacement first spares its workload an outage, and leaves no pod detached. */
final class StartFirstChecks implements CallInterceptor.Interceptor {
    /** Covers a lagging watch, a slow read and a slow commit. */
    private static final Duration ONE_STEP = Duration.ofSeconds(60);

    private final FaultScenario scenario;

    /** By UID: the pods that are or were ready, with when they last were. Those that Plimsoll evicted are left out. */
    private final Map<String, Map.Entry<Pod, Instant>> lastReady = new HashMap<>();

    /** The pods whose detaching may have taken effect unseen. Only the sweep can be asked to find those. */
    private final Set<String> unanswered = new HashSet<>();

    private final Set<String> everUnready = new HashSet<>();
    private int replaced;
    private int restored;

    StartFirstChecks(FaultScenario scenario) {
        this.scenario = scenario;
    }

    int replaced() {
        return replaced;
    }

    int restored() {
        return restored;
    }

    void tick() {
        scenario.sandbox.pods().all().stream()
                .filter(pod -> pod.ready()
                        && !pod.terminating()
                        && pod.shape().templateHash().isPresent())
                .forEach(pod -> lastReady.put(pod.uid(), Map.entry(pod, scenario.now())));
        scenario.sandbox.nodes().all().stream()
                .filter(node -> !node.status().ready()
                        && scenario.since(node.createdAt()).compareTo(ONE_STEP) > 0)
                .forEach(node -> everUnready.add(node.name()));
    }

    @Override
    public Object answer(CallInterceptor.Call call, Supplier<Object> port) {
        if (call.is("detachPod")) {
            return detach(call.argument(0, Pod.class), port);
        }
        if (call.is("evict")) {
            return evict(call.argument(0, Pod.class), port);
        }
        Object answer = port.get();
        if (call.is("reattachPod") && Boolean.TRUE.equals(answer)) {
            restored++;
        } else if (answer instanceof Operation stored && stored.step().ended()) {
            scenario.sandbox.pods().all().stream()
                    .filter(pod -> pod.detached() && !pod.terminating() && !unanswered.contains(pod.uid()))
                    .forEach(pod -> Promise.NO_POD_LEFT_DETACHED.check(
                            !pod.shape()
                                    .detachment()
                                    .operationId()
                                    .equals(stored.id().toString()),
                            "%s has ended, and %s is still detached",
                            FaultRun.describe(stored),
                            pod.name()));
        }
        return answer;
    }

    private Object detach(Pod pod, Supplier<Object> port) {
        boolean first = unanswered.add(pod.uid());
        Object answer = port.get();
        if (first) {
            unanswered.remove(pod.uid());
        }
        return answer;
    }

    private Object evict(Pod pod, Supplier<Object> port) {
        tick();
        boolean outage = mustBeSpared(pod)
                && lastReady.values().stream()
                        .noneMatch(other -> !other.getKey().uid().equals(pod.uid())
                                && other.getKey().controller().equals(pod.controller())
                                && scenario.since(other.getValue()).compareTo(ClusterState.STALE_AFTER.plus(ONE_STEP))
                                        <= 0);
        Object answer = port.get();
        if (((EvictionResult) answer).outcome() == EvictionResult.Outcome.EVICTED) {
            Promise.SAVING_COSTS_NO_WORK.check(!outage, "%s is evicted before its replacement is ready", pod.name());
            lastReady.remove(pod.uid());
            replaced += pod.detached() ? 1 : 0;
        }
        return answer;
    }

    /** A drain that does not merely save money may give up on the replacement after a while. */
    private boolean mustBeSpared(Pod pod) {
        String node = pod.status().node();
        Operation drain = scenario.cluster.openOperations().stream()
                .filter(open -> node.equals(open.target().node()))
                .findFirst()
                .orElseThrow();
        DrainTerms terms = Planner.CAUSES.termsOf(drain.action());
        Duration patience = StartFirst.patience(FaultScenario.POLICY.scaleDown().drain());
        boolean patient =
                scenario.since(drain.lastReachedAt(Step.PLANNED).orElseThrow()).compareTo(patience) < 0;
        return pod.shape().templateHash().isPresent()
                && pod.ready()
                && !everUnready.contains(node)
                && scenario.sandbox
                        .nodes()
                        .find(node)
                        .filter(found -> found.status().ready())
                        .isPresent()
                && !terms.has(DrainTerms.Term.URGENT)
                && (terms.savesMoney() || patient);
    }
}
