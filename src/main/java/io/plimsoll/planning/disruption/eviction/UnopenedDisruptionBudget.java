package io.plimsoll.planning.disruption.eviction;

import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.planning.explain.remedies.PodWorkloads;
import java.util.Optional;

/** Says why a pod that a PDB keeps for good cannot get past it by having its replacement started first. */
record UnopenedDisruptionBudget(StartFirstObstacles obstacles) implements EvictionRule {
    @Override
    public boolean judgesByShape(Pod pod) {
        return !obstacles.deadlocked(pod);
    }

    @Override
    public Optional<Reason> objection(Pod pod, DrainPolicy policy) {
        if (!obstacles.deadlocked(pod) || !obstacles.mayOpenPdb(pod) || obstacles.opensPdb(pod, policy)) {
            return Optional.empty();
        }
        String lead = "One more ready pod of %s would let pod %s past its PodDisruptionBudget and off node %s"
                .formatted(PodWorkloads.of(pod), pod.name(), pod.status().node());
        return obstacles.of(pod, policy).map(obstacle -> obstacle.reason(pod, lead));
    }
}
