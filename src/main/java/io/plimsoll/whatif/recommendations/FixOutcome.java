package io.plimsoll.whatif.recommendations;

import io.plimsoll.model.reason.Remedy;
import io.plimsoll.planning.template.Price;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of simulating some fixes, compared with the simulation without them.
 *
 * @param freed nodes that are removed only with the fixes
 * @param kept nodes that are removed only without them
 * @param bought how many more nodes each group buys to take the pods
 * @param saved the net saving, after paying for those nodes
 */
record FixOutcome(
        Set<Fix> fixes,
        List<Recommendation.Change> changes,
        List<Remedy> remedies,
        List<String> freed,
        List<String> kept,
        Map<String, Integer> bought,
        Price saved,
        @Nullable String policyPatch) {
    int gain() {
        return freed.size() - kept.size();
    }

    /** Whether it frees nodes and saves money. Bringing a group down to its maximum is wanted whatever it costs. */
    boolean worthwhile() {
        return gain() > 0 && (saved.hourly().signum() >= 0 || !bought.isEmpty());
    }

    /** Whether the other has all these fixes and more, but gains nothing by them. */
    boolean makesRedundant(FixOutcome other) {
        return fixes.size() < other.fixes.size()
                && gain() >= other.gain()
                && saved.hourly().compareTo(other.saved.hourly()) >= 0
                && other.fixes.containsAll(fixes);
    }
}
