package io.plimsoll.model.rollout;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** Counts the nodes of a rollout by how far they have got. The parts add up to the total. */
public record RolloutCounts(int total, int replaced, int underWay, int waiting, int blocked, int skipped) {

    public static RolloutCounts of(List<RolloutNode> nodes) {
        ToIntFunction<Predicate<RolloutNode.State>> count = which ->
                (int) nodes.stream().map(RolloutNode::state).filter(which).count();
        return new RolloutCounts(
                nodes.size(),
                count.applyAsInt(RolloutNode.State.REPLACED::equals),
                count.applyAsInt(RolloutNode.State::underWay),
                count.applyAsInt(RolloutNode.State.WAITING::equals),
                count.applyAsInt(RolloutNode.State.BLOCKED::equals),
                count.applyAsInt(RolloutNode.State.SKIPPED::equals));
    }
}
