package io.plimsoll.planning.disruption.cause;

import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.SliceState;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Some nodes, and the number of new nodes of one slice that would take their pods. */
record Swap(List<Candidate> nodes, SliceState slice, int count) {
    /** Priority comes before price, as in a scale-up, and the smaller slice wins a tie. */
    static final Comparator<Swap> BEST_FIRST = Comparator.comparingInt(
                    (Swap swap) -> -swap.slice.group().settings().priority())
            .thenComparingDouble(swap -> -swap.share())
            .thenComparingInt(swap -> swap.nodes.size())
            .thenComparingInt(swap -> swap.slice.size());

    Swap taking(int otherCount) {
        return new Swap(nodes, slice, otherCount);
    }

    /** Counts each price at its least favourable of the last days, so that a passing change of price starts no swap. */
    BigDecimal saved() {
        return before().subtract(slice.prices().recentHighOf(count));
    }

    boolean savesAtLeast(int percent) {
        return saved().signum() > 0
                && saved().movePointRight(2).compareTo(before().multiply(BigDecimal.valueOf(percent))) >= 0;
    }

    /** Returns the groups, of the old nodes or the new, whose price is only an estimate. */
    Stream<GroupState> estimatedGroups() {
        return Stream.concat(
                nodes.stream()
                        .map(Candidate::node)
                        .filter(node -> node.slice().prices().of(node).estimated())
                        .map(NodeState::group),
                Stream.of(slice.group())
                        .filter(group -> slice.prices().next().expected().estimated()));
    }

    Reason asCause() {
        return reason(ReasonCode.REPLACEMENT, nodes.size() == 1 ? "is replaced" : "are replaced");
    }

    Reason asProspect() {
        return reason(ReasonCode.REPLACEABLE, "can be replaced");
    }

    private Reason reason(ReasonCode code, String verb) {
        return code.about(
                slice.group().subject(),
                "%s %s %s by %s of %s, which saves %s of %s an hour (%s)."
                        .formatted(
                                nodes.size() == 1 ? "Node" : "Nodes",
                                nodes.stream()
                                        .map(candidate -> candidate.node().name())
                                        .collect(Collectors.joining(", ")),
                                verb,
                                Words.count(count, "node"),
                                slice.displayName(),
                                saved().stripTrailingZeros().toPlainString(),
                                before().stripTrailingZeros().toPlainString(),
                                Words.percent(share())));
    }

    private double share() {
        return saved().doubleValue() / before().doubleValue();
    }

    private BigDecimal before() {
        return nodes.stream().map(Candidate::hourlyPrice).reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
