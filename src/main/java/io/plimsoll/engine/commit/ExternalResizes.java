package io.plimsoll.engine.commit;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cost.CostChange;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.memory.PlannerMemory.ObservedSlice;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.operation.Resize;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.state.Safeguards;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the resizes that others made to observed groups.
 *
 * <p>A slice's size is remembered only while its group is observed and has no open operation, so a difference cannot be
 * Plimsoll's own doing. The sizes are committed with the decision that reports a change, so each is reported once.
 *
 * @param observedSlices the sizes to remember for the next pass
 */
record ExternalResizes(List<Action> actions, List<ObservedSlice> observedSlices) {
    /** A group that is observed for one of these reasons is resized by another registration in Plimsoll. */
    private static final Set<ReasonCode> DUPLICATE_CODES =
            EnumSet.of(ReasonCode.DUPLICATE_CLUSTER, ReasonCode.DUPLICATE_GROUP);

    static ExternalResizes of(Snapshot snapshot, Decision decision) {
        List<ObservedSlice> earlier = snapshot.memory().observedSlices();
        Map<ActionTarget, ObservedSlice> bySlice = new HashMap<>();
        earlier.forEach(slice -> bySlice.put(slice.slice(), slice));
        boolean stale = !Safeguards.staleDataReasons(snapshot).isEmpty();
        List<Action> actions = new ArrayList<>();
        List<ObservedSlice> observed = new ArrayList<>();

        for (NodeGroup group : snapshot.groups()) {
            UUID id = group.settings().id();
            CloudGroup listing = group.cloud().listing();
            if (snapshot.operations().stream()
                    .anyMatch(operation -> id.equals(operation.target().nodeGroupId()))) {
                continue;
            }
            if (stale || listing == null) {
                earlier.stream()
                        .filter(slice -> id.equals(slice.slice().nodeGroupId()))
                        .forEach(observed::add);
            } else if (scaledByOthers(group, snapshot)) {
                for (Slice slice : listing.slices()) {
                    ActionTarget target =
                            ActionTarget.slice(id, group.settings().name(), slice.name());
                    ObservedSlice before = bySlice.get(target);
                    if (before != null && before.size() != slice.target()) {
                        actions.add(resized(before, slice.target(), earlier)
                                .withCostChange(costChange(target, slice.target() - before.size(), decision)));
                    }
                    observed.add(new ObservedSlice(
                            target, slice.target(), slice.target() + plannedChange(target, decision)));
                }
            }
        }
        return new ExternalResizes(actions, List.copyOf(observed));
    }

    private static boolean scaledByOthers(NodeGroup group, Snapshot snapshot) {
        List<Reason> reasons = Safeguards.observeOnlyReasons(group, snapshot);
        return !reasons.isEmpty() && reasons.stream().map(Reason::code).noneMatch(DUPLICATE_CODES::contains);
    }

    /** Returns by how many nodes the decision would change the slice. */
    private static int plannedChange(ActionTarget slice, Decision decision) {
        return decision.actions().stream()
                .filter(action ->
                        Objects.equals(slice.nodeGroupId(), action.target().nodeGroupId())
                                && Objects.equals(slice.slice(), action.target().slice()))
                .mapToInt(action -> switch (action.type()) {
                    case GROW -> action.count();
                    case DRAIN, DELETE, TRIM -> -action.count();
                    default -> 0;
                })
                .sum();
    }

    /** Prices the machines that were added or removed like the slice's next one. Returns null if that has no price. */
    private static @Nullable CostChange costChange(ActionTarget slice, int machines, Decision decision) {
        return decision.report().summary().nodeGroups().stream()
                .filter(group -> group.id().equals(slice.nodeGroupId()))
                .flatMap(group -> group.slices().stream())
                .filter(status -> status.name().equals(slice.slice()))
                .filter(status ->
                        !status.priceEstimated() || status.hourlyPrice().signum() > 0)
                .findFirst()
                .map(status -> new CostChange(
                        status.hourlyPrice().multiply(BigDecimal.valueOf(machines)), status.priceEstimated()))
                .orElse(null);
    }

    private static Action resized(ObservedSlice before, int size, List<ObservedSlice> all) {
        String plannedResizes = all.stream()
                .filter(slice -> slice.plimsollSize() != slice.size())
                .map(slice -> "%s from %d to %d".formatted(describe(slice), slice.size(), slice.plimsollSize()))
                .collect(Collectors.joining(", "));
        Reason reason = ReasonCode.RESIZED_BY_OTHERS.about(
                Subject.nodeGroup(Objects.requireNonNull(before.slice().nodeGroup())),
                "Something else resized %s from %d to %d. Plimsoll would have resized %s."
                        .formatted(
                                describe(before),
                                before.size(),
                                size,
                                plannedResizes.isEmpty() ? "nothing" : plannedResizes));
        return Action.externalResize(before.slice(), new Resize(before.size(), size, before.plimsollSize()), reason);
    }

    private static String describe(ObservedSlice observed) {
        ActionTarget slice = observed.slice();
        return "group " + slice.nodeGroup()
                + (Objects.equals(slice.nodeGroup(), slice.slice()) ? "" : " (" + slice.slice() + ")");
    }
}
