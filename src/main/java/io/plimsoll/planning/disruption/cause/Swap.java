package io.plimsoll.planning.disruption.cause;

import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.SliceState;
import io.plimsoll.scheduling.Host;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Some nodes, and the number of new nodes of one slice that would take their pods.
 *
 * @param spare the nodes that stay, and whose free room may take some of the pods
 */
record Swap(List<Candidate> nodes, SliceState slice, int count, List<Host> spare) {
    /** A saving of a tenth, the default minimum, waits this many times {@code unneededFor}. None waits longer. */
    private static final int MOST_WAITS = 9;

    /** Priority comes before price, as in a scale-up, and the smaller slice wins a tie. */
    static final Comparator<Swap> BEST_FIRST = Comparator.comparingInt(
                    (Swap swap) -> -swap.slice.group().settings().priority())
            .thenComparingDouble(swap -> -swap.share())
            .thenComparingInt(swap -> swap.nodes.size())
            .thenComparingInt(swap -> swap.slice.size());

    Swap taking(int otherCount) {
        return new Swap(nodes, slice, otherCount, spare);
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

    /**
     * Returns how long the saving must have been possible. Old and new nodes are both paid for while the pods move, so a
     * small saving must first show that it lasts: until it would have paid for the new nodes for {@code unneededFor}.
     */
    Duration waitGiven(Duration unneededFor) {
        long times = before().subtract(saved()).divideToIntegralValue(saved()).longValue();
        return unneededFor.multipliedBy(Math.max(1, Math.min(times, MOST_WAITS)));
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
