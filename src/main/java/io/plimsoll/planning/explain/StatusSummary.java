package io.plimsoll.planning.explain;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.DriftCounts;
import io.plimsoll.model.decision.GroupStatus;
import io.plimsoll.model.decision.ReportSummary;
import io.plimsoll.model.decision.RolloutStatus;
import io.plimsoll.model.decision.Sizes;
import io.plimsoll.model.decision.SliceStatus;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.price.NodePrice;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.scaleup.NodePurchases;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.Karpenter;
import io.plimsoll.planning.state.Readiness;
import io.plimsoll.planning.state.Safeguards;
import io.plimsoll.planning.state.SliceState;
import io.plimsoll.planning.template.ResolvedTemplate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reports the conditions, sizes and reasons of the cluster and of each group. */
public final class StatusSummary {
    /** A condition's message is for reading at a glance. Each node's verdict has all of its own reasons. */
    private static final int CAUSES_SHOWN = 5;

    private final ClusterModel model;
    private final Plan plan;
    private final Snapshot snapshot;

    /** Holds nothing that this pass buys, because sizes and conditions describe the groups as the pass found them. */
    private final NodePurchases beforeBuying;

    private final Instant now;

    public StatusSummary(ClusterModel model, Plan plan, Capacity capacity) {
        this.beforeBuying = new NodePurchases(model, capacity);
        this.model = model;
        this.plan = plan;
        this.snapshot = model.snapshot();
        this.now = model.now();
    }

    public ReportSummary summary(Optional<Reason> cutShort) {
        List<Reason> otherScalers = new ArrayList<>(Safeguards.problems(snapshot, ReasonCode.DUPLICATE_CLUSTER));
        model.groups()
                .forEach(group -> otherScalers.addAll(only(group.observeOnlyReasons(), ReasonCode.OTHER_AUTOSCALER)));
        new Karpenter(model).presence().ifPresent(otherScalers::add);
        List<Reason> denied = Safeguards.problems(snapshot, ReasonCode.MISSING_PERMISSION);
        List<Condition> conditions = List.of(
                Condition.of("Connected", "The watches are current.", model.staleDataReasons(), now),
                unlessStale("Authorized", "No permission is missing.", denied),
                unlessStale("SoleScaler", "Nothing else scales these groups.", otherScalers),
                unlessStale(
                        "Healthy",
                        "Most nodes are ready.",
                        model.massUnreadiness().stream().toList()),
                Condition.of(
                        "FullyPlanned",
                        "The plan needed fewer steps than it may take.",
                        cutShort.stream().toList(),
                        now),
                unlessProblem("Unheld", "No hold applies.", ReasonCode.REMOVAL_HELD, ReasonCode.GROWTH_HELD),
                unlessProblem("Discovered", "No discovery rule is failing.", ReasonCode.DISCOVERY_FAILED),
                unlessProblem(
                        "StatusWritten",
                        "No write of the status ConfigMap is failing.",
                        ReasonCode.STATUS_NOT_WRITTEN));
        return new ReportSummary(
                now,
                observedAt(),
                snapshot.settings().generation(),
                conditions,
                model.groups().stream().map(this::status).toList());
    }

    private Instant observedAt() {
        return model.staleDataReasons().isEmpty()
                ? now
                : Collections.min(List.of(snapshot.watchedUntil(), lastHeard()));
    }

    /** A cluster that has not been read since a restart has no time of its own, so the stored one is used. */
    private Instant lastHeard() {
        return snapshot.cluster().unread()
                ? snapshot.watchedUntil()
                : snapshot.cluster().heardAt();
    }

    /** Builds a condition that is unknown, and never true, while the cluster's data is stale. */
    private Condition unlessStale(String type, String whenTrue, List<Reason> causes) {
        return causes.isEmpty() && !model.staleDataReasons().isEmpty()
                ? Condition.unknown(type, model.staleDataReasons().get(0), now)
                : Condition.of(type, whenTrue, causes, now);
    }

    private Condition unlessProblem(String type, String whenTrue, ReasonCode... codes) {
        return Condition.of(type, whenTrue, only(snapshot.problems(), codes), now);
    }

    private GroupStatus status(GroupState group) {
        boolean listed = group.cloud().listing() != null;
        List<Reason> unlisted = only(group.scaleUpBlockers(), ReasonCode.LISTING_FAILED, ReasonCode.FOREIGN_GROUP);
        List<Reason> cannotGrow = whyItCannotGrow(group);
        List<Reason> hazards = hazards(group);
        List<Reason> otherScalers = only(
                group.observeOnlyReasons(),
                ReasonCode.OTHER_AUTOSCALER,
                ReasonCode.DUPLICATE_CLUSTER,
                ReasonCode.DUPLICATE_GROUP);
        Sizes sizes = listed ? sizes(group) : null;
        // A pipeline lowers the cloud's bounds on the strength of WithinBounds, so it is never true on old data.
        List<Reason> unknowns = only(
                group.scaleUpBlockers(),
                ReasonCode.CLUSTER_UNREACHABLE,
                ReasonCode.STALE_DATA,
                ReasonCode.LISTING_FAILED);
        List<Reason> outside = sizes == null || !unknowns.isEmpty() ? List.of() : outOfBounds(group, sizes);
        List<Condition> conditions = List.of(
                unknowns.isEmpty()
                        ? Condition.of("WithinBounds", "The size is within " + group.bounds() + ".", outside, now)
                        : Condition.unknown("WithinBounds", unknowns.get(0), now),
                Condition.of("Listed", "The cloud lists the group.", unlisted, now),
                Condition.of(
                        "CanGrow",
                        group.observedOnly()
                                ? "Only OBSERVE mode keeps it from adding a node."
                                : "Nothing keeps it from adding a node.",
                        cannotGrow,
                        now),
                unlessStale("SoleScaler", "Nothing else scales the group.", otherScalers),
                !listed && hazards.isEmpty() && !unlisted.isEmpty()
                        ? Condition.unknown("HazardFree", unlisted.get(0), now)
                        : Condition.of("HazardFree", "Nothing in the cloud works against Plimsoll.", hazards, now));
        GroupSettings settings = group.settings();
        return new GroupStatus(
                settings.id(),
                settings.name(),
                settings.generation(),
                group.observedOnly() ? Mode.OBSERVE : Mode.ACTIVE,
                group.cloudOptions(),
                listed || settings.maxSize() != null ? group.bounds() : null,
                sizes,
                group.scheduleStatus(),
                listed ? plan.headroom(group) : null,
                group.slices().stream().map(StatusSummary::status).toList(),
                Stream.of(
                                conditions.stream(),
                                hasHeadroom(group, unknowns).stream(),
                                new PriceCondition(group).condition(now).stream(),
                                noticesReadable(group).stream())
                        .flatMap(some -> some)
                        .toList(),
                reasons(group, outside, unknowns),
                drift(group),
                plan.rolloutOf(group).map(RolloutStatus::of).orElse(null));
    }

    private List<Reason> reasons(GroupState group, List<Reason> outside, List<Reason> unknowns) {
        return Stream.of(
                        outside,
                        unknowns.isEmpty() ? plan.whyShortOfHeadroom(group) : unknowns,
                        group.observeOnlyReasons(),
                        whyItCannotGrow(group),
                        group.scaleDownBlockers(),
                        hazards(group),
                        warnings(group),
                        plan.rolloutOf(group).map(rollout -> rollout.progress().reasons()).orElse(List.of()).stream()
                                .map(reason -> reason.withSince(null))
                                .toList())
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /**
     * Lists faults before a maximum that was merely reached. OBSERVE mode is left out, as the plan is made as if it
     * were ACTIVE.
     */
    private List<Reason> whyItCannotGrow(GroupState group) {
        List<Reason> reasons = new ArrayList<>(group.scaleUpBlockers());
        for (SliceState slice : group.slices()) {
            reasons.addAll(NodePurchases.launchProblems(slice));
            NodePurchases.missingTemplate(slice).ifPresent(reasons::add);
            slice.whyNewNodesClosedToPods().ifPresent(reasons::add);
        }
        if (group.settings().mode() == Mode.ACTIVE) {
            reasons.addAll(group.observeOnlyReasons());
        }
        group.slices().forEach(slice -> reasons.addAll(beforeBuying.blockers(slice)));
        return reasons.stream()
                .distinct()
                .sorted(Comparator.comparing(reason -> reason.code() == ReasonCode.AT_MAX_SIZE))
                .toList();
    }

    private static List<Reason> hazards(GroupState group) {
        List<Reason> hazards = new ArrayList<>(group.hazards(Hazard.Stops.values()));
        hazards.removeAll(unreadableNotices(group));
        group.slices().stream()
                .flatMap(slice -> slice.openOperation(ActionType.PROTECT).stream())
                .filter(protect -> !protect.progress().waitingFor().isEmpty())
                .forEach(protect -> {
                    hazards.addAll(protect.action().reasons());
                    hazards.addAll(protect.progress().waitingFor());
                });
        return hazards;
    }

    private static List<Reason> unreadableNotices(GroupState group) {
        return only(group.hazards(Hazard.Stops.NOTHING), ReasonCode.NOTICES_UNAVAILABLE);
    }

    /** A listing says only that a read failed, and not that one was made, so the condition is never true. */
    private Optional<Condition> noticesReadable(GroupState group) {
        return Optional.of(unreadableNotices(group))
                .filter(causes -> !causes.isEmpty())
                .map(causes -> Condition.of(Condition.NOTICES_READABLE, "", causes, now));
    }

    private List<Reason> warnings(GroupState group) {
        List<Reason> warnings =
                new ArrayList<>(group.unlistedMachinesReason().stream().toList());
        for (SliceState slice : group.slices()) {
            warnings.addAll(slice.resolvedTemplate().warnings());
            slice.whyRepairsStopped().ifPresent(warnings::add);
            model.upcoming().overdue(slice).stream().limit(CAUSES_SHOWN).forEach(machine -> {
                model.ambiguityOf(slice, machine).ifPresent(warnings::add);
                warnings.add(slice.neverJoinedReason(machine));
            });
        }
        warnings.addAll(new PriceCondition(group).reasons());
        warnings.addAll(unreadableNotices(group));
        return warnings;
    }

    private Optional<Condition> hasHeadroom(GroupState group, List<Reason> unknowns) {
        return Optional.ofNullable(plan.headroom(group))
                .map(headroom -> unknowns.isEmpty()
                        ? Condition.of(
                                "HasHeadroom",
                                "Its slots are free, or on their way.",
                                plan.whyShortOfHeadroom(group),
                                now)
                        : Condition.unknown("HasHeadroom", unknowns.get(0), now));
    }

    private List<Reason> outOfBounds(GroupState group, Sizes sizes) {
        Bounds bounds = group.bounds();
        int joined = sizes.ready() + sizes.unready() + sizes.draining();
        Reason fact;
        if (sizes.target() > bounds.maxSize()) {
            fact = group.aboveMaximumReason(sizes.target());
        } else if (joined < bounds.minSize()) {
            fact = group.belowMinimumReason(joined);
        } else {
            return List.of();
        }
        Set<ReasonCode> shown = EnumSet.noneOf(ReasonCode.class);
        Stream<Reason> causes = plan.whyOutOfBounds(group).stream()
                .filter(cause -> shown.add(cause.code()))
                .limit(CAUSES_SHOWN);
        return Stream.concat(Stream.of(group.explainBound(fact)), causes).toList();
    }

    private static @Nullable DriftCounts drift(GroupState group) {
        if (group.cloud().listing() == null) {
            return null;
        }
        return DriftCounts.of(group.nodes().stream()
                .filter(node -> !node.machineDeleting())
                .map(node -> node.machine().drift())
                .toList());
    }

    private Sizes sizes(GroupState group) {
        Map<Readiness.State, Long> staying = group.nodes().stream()
                .filter(node -> !node.leaving())
                .collect(Collectors.groupingBy(node -> node.readiness().state(), Collectors.counting()));
        int expected = group.slices().stream()
                .mapToInt(model.upcoming()::expectedCount)
                .sum();
        return new Sizes(
                group.size(),
                staying.getOrDefault(Readiness.State.USABLE, 0L).intValue(),
                staying.getOrDefault(Readiness.State.STARTING, 0L).intValue() + expected,
                staying.getOrDefault(Readiness.State.UNREADY, 0L).intValue(),
                group.slices().stream().mapToInt(SliceState::leavingCount).sum());
    }

    private static SliceStatus status(SliceState slice) {
        ResolvedTemplate resolved = slice.resolvedTemplate();
        NodePrice price = slice.prices().next().expected();
        return new SliceStatus(
                slice.listed().name(),
                slice.size(),
                resolved.template(),
                resolved.overhead(),
                price.hourly(),
                price.estimated(),
                slice.backoff().orElse(null),
                price.known() ? price : null,
                slice.prices().total());
    }

    private static List<Reason> only(List<Reason> reasons, ReasonCode... codes) {
        return reasons.stream()
                .filter(reason -> List.of(codes).contains(reason.code()))
                .toList();
    }
}
