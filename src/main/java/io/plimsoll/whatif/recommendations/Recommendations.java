package io.plimsoll.whatif.recommendations;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.reason.Harm;
import io.plimsoll.model.reason.Words;
import io.plimsoll.whatif.simulation.SimulationResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lists changes that would free more of a cluster's nodes. Each was simulated alone, so savings do not add up.
 *
 * @param items the greatest savings first
 * @param untried how many sets of changes were left when the limit on simulations was reached
 */
public record Recommendations(List<Recommendation> items, int untried, List<String> warnings) {
    private static final int MAX_SIMULATIONS = 40;

    /** Allows one simulation of all fixes together, and its two follow-ups. */
    private static final int MIN_SIMULATIONS = 3;

    /** Limits the nodes and pods of all simulations together. */
    private static final int MAX_OBJECTS = 400_000;

    /** Up to this many nodes and pods, one pass usually has the steps to consider replacing every node. */
    private static final int SEARCHED_IN_ONE_PASS = 1_000;

    public static Recommendations of(Snapshot snapshot, SimulationResult baseline, Currency currency) {
        return of(snapshot, baseline, currency, Set.of());
    }

    /** Searches only among the changes that do none of the unwanted harms. */
    public static Recommendations of(
            Snapshot snapshot, SimulationResult baseline, Currency currency, Set<Harm> unwanted) {
        if (baseline.inconclusive().isPresent()) {
            return new Recommendations(List.of(), 0, List.of());
        }
        int objects = 1
                + snapshot.cluster().nodes().size()
                + snapshot.cluster().pods().size();
        int maxSimulations = Math.max(MIN_SIMULATIONS, Math.min(MAX_SIMULATIONS, MAX_OBJECTS / objects));
        FixSearch search = new FixSearch(snapshot, baseline, unwanted);
        List<FixOutcome> outcomes = search.run(maxSimulations).stream()
                .filter(FixOutcome::worthwhile)
                .toList();
        Stream<Recommendation> freeing = outcomes.stream()
                .filter(outcome -> outcomes.stream().noneMatch(other -> other.makesRedundant(outcome)))
                .sorted(Comparator.comparing(
                                (FixOutcome outcome) -> outcome.saved().hourly())
                        .thenComparing(FixOutcome::gain)
                        .reversed()
                        .thenComparing(outcome -> outcome.fixes().stream()
                                .anyMatch(fix -> !fix.harms().isEmpty()))
                        .thenComparing(outcome -> outcome.fixes().size()))
                .map(outcome -> Recommendation.of(outcome, currency));
        Optional<Recommendation> replacing = new ReplacementSavings(snapshot, baseline).recommend(currency);
        List<Recommendation> items = Stream.concat(freeing, replacing.stream())
                .sorted(Comparator.comparing(item -> item.savings().hourly().negate()))
                .toList();
        List<String> warnings = new ArrayList<>();
        int untried = search.untriedCount();
        if (untried > 0) {
            warnings.add(
                    "Recommendations were cut short after %s, with %s of changes untried. Carry some out, and ask again."
                            .formatted(Words.count(maxSimulations, "simulation"), Words.count(untried, "set")));
        }
        if (replacing.isPresent() && objects > SEARCHED_IN_ONE_PASS) {
            warnings.add(
                    "One pass looks for replacements among only some nodes of a cluster this large, so they may save more than is shown.");
        }
        if (items.stream().anyMatch(item -> item.savings().estimated())) {
            warnings.add(
                    "Estimated savings rest on CPU, memory and GPUs at typical US dollar prices, which are scaled only if a cloud account prices another group. Set hourlyPrice on the node groups.");
        }
        return new Recommendations(items, untried, List.copyOf(warnings));
    }
}
