package io.plimsoll.whatif.recommendations;

import io.plimsoll.model.reason.Harm;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.whatif.simulation.SimulationResult;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One change that resolves all the reasons of one kind about one workload, PDB, node or group. */
final class Fix {
    /** Kinds are in the order in which to apply them: an annotation must come off before another replaces it. */
    enum Kind {
        GRANT_START_FIRST,
        ADD_PDB,
        REMOVE_PDB_OVERLAP,
        LOOSEN_PDB,
        UNMARK,
        DISPOSABLE_VOLUME,
        RECREATING_OWNER,
        JOB_PODS,
        LIST_VOLUMES,
        MARK_SAFE,
        AWAIT_END,
        HONOUR_TAINTS,
        ENABLE_SCALE_DOWN,
        LOWER_MINIMUM
    }

    /** Changes of the policy share their subject, and are told apart by their remedies. */
    static final Comparator<Fix> IN_ORDER = Comparator.comparing((Fix fix) -> fix.kind)
            .thenComparing(fix -> fix.subject.toString())
            .thenComparing(fix -> fix.steps.keySet().toString());

    private final Kind kind;
    private final Subject subject;
    private final Function<SimulationResult, String> summary;
    private final Set<ReasonCode> codes = EnumSet.noneOf(ReasonCode.class);
    private final Map<Remedy, Consumer<SnapshotDraft>> steps = new LinkedHashMap<>();
    private @Nullable Function<SimulationResult, Optional<Remedy>> remedyFromResult;

    /** @param summary may quote a figure from the simulation with this fix */
    Fix(Kind kind, Subject subject, Function<SimulationResult, String> summary) {
        this.kind = kind;
        this.subject = subject;
        this.summary = summary;
    }

    /** Adds a reason's remedy, with its effect on a snapshot. */
    Fix with(ReasonCode code, Remedy remedy, Consumer<SnapshotDraft> effect) {
        codes.add(code);
        steps.putIfAbsent(remedy, effect);
        return this;
    }

    Kind kind() {
        return kind;
    }

    /** Replaces the reasons' remedies by one whose command needs a figure from the simulation. */
    Fix carriedOutBy(Function<SimulationResult, Optional<Remedy>> remedy) {
        remedyFromResult = remedy;
        return this;
    }

    List<Remedy> remedies(SimulationResult result) {
        return remedyFromResult == null
                ? List.copyOf(steps.keySet())
                : remedyFromResult.apply(result).stream().toList();
    }

    Set<Harm> harms() {
        return steps.keySet().stream()
                .flatMap(remedy -> remedy.harms().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    void applyTo(SnapshotDraft draft) {
        steps.values().forEach(effect -> effect.accept(draft));
    }

    Recommendation.Change describe(SimulationResult result) {
        return new Recommendation.Change(
                Harm.append(summary.apply(result), harms()), subject, List.copyOf(codes), List.copyOf(harms()));
    }
}
