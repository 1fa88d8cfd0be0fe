package io.plimsoll.planning.repair;

import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives back to their ReplicaSets the pods that are detached by a drain that no longer runs. */
public final class LeftoverPods {
    /** Long enough for the watch to have caught up with a rollback. */
    private static final Duration SEEN_FOR = Duration.ofSeconds(30);

    private static final int MAX_PODS_NAMED = 20;

    private LeftoverPods() {}

    public static List<Pod> among(List<Pod> pods, List<Operation> open) {
        Set<String> running =
                open.stream().map(operation -> operation.id().toString()).collect(Collectors.toSet());
        return pods.stream()
                .filter(pod -> pod.detached() && !pod.terminating())
                .filter(pod -> !running.contains(
                        Objects.requireNonNull(pod.shape().detachment()).operationId()))
                .toList();
    }

    /**
     * Plans one operation for all of them, whichever nodes they are on. Any active group may run it. With none, the pods
     * may be another installation's.
     */
    public static void reattach(ClusterModel model, Plan plan) {
        List<Operation> open = model.snapshot().operations();
        Optional<GroupState> runner =
                model.groups().stream().filter(group -> !group.observedOnly()).findFirst();
        if (runner.isEmpty()
                || !model.staleDataReasons().isEmpty()
                || open.stream()
                        .anyMatch(operation -> operation.action().hasReason(ReasonCode.LEFTOVER_DETACHED_POD))) {
            return;
        }
        List<Subject> due = new ArrayList<>();
        for (Pod pod : among(model.snapshot().cluster().pods(), open)) {
            Timer.Key timer = Timer.LEFTOVER_DETACHED_POD.of(pod.uid());
            if (model.timers().hasRunFor(timer, SEEN_FOR)) {
                due.add(Subject.of(pod));
            } else {
                model.timers().startOrKeep(timer);
            }
        }
        if (!due.isEmpty()) {
            GroupState group = runner.get();
            Reason reason = ReasonCode.LEFTOVER_DETACHED_POD.about(
                    due.get(0),
                    "A drain that is no longer running left %s detached.".formatted(Words.count(due.size(), "pod")));
            plan.add(Action.restore(
                            new ActionTarget(group.settings().id(), group.name(), null, null, null, null), reason)
                    .withPods(due.stream().limit(MAX_PODS_NAMED).toList()));
        }
    }
}
