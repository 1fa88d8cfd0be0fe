package io.plimsoll.planning.scaleup;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.decision.UsageChange;
import io.plimsoll.model.group.CapacityShortage;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.memory.Backoff;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.SchedulingDemands;
import io.plimsoll.model.policy.Usage;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.plan.Plan;
import io.plimsoll.planning.scaleup.limits.ClusterLimits;
import io.plimsoll.planning.scaleup.packing.MixSearch;
import io.plimsoll.planning.scaleup.packing.SearchSteps;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.SliceState;
import io.plimsoll.scheduling.Host;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Collects the nodes that one planning pass buys, for any cause, and keeps them within maximum sizes, limits and
 * budgets. At the end of the pass, each slice's nodes become one grow action.
 */
public final class NodePurchases {
    private static final int MAX_PODS_NAMED = 20;

    private final ClusterModel model;
    private final Capacity capacity;
    private final ClusterLimits limits;
    private final Map<SliceState, List<Purchase>> bought = new HashMap<>();

    private final SearchSteps searchSteps = new SearchSteps(MixSearch.STEP_LIMIT);

    private Optional<Surge> surge = Optional.empty();

    private boolean onlyPrepaid;

    private record Purchase(Host host, Reason reason) {}

    public NodePurchases(ClusterModel model, Capacity capacity) {
        this.model = model;
        this.capacity = capacity;
        this.limits = new ClusterLimits(model);
    }

    /** Returns how many nodes this pass has bought in the group so far. */
    public int count(GroupState group) {
        return group.slices().stream().mapToInt(this::count).sum();
    }

    /** Returns every reason why the slice cannot grow by one more node. It is empty if the slice can. */
    public List<Reason> blockers(SliceState slice) {
        GroupState group = slice.group();
        List<Reason> reasons = new ArrayList<>(group.scaleUpBlockers());

        int size = group.sizeWithUnlistedNodes() + count(group);
        if (size >= maxSize(slice)) {
            group.unlistedMachinesReason().ifPresent(reasons::add);
            reasons.add(surgeOf(slice)
                    .flatMap(allowed -> allowed.whyNoRoomAt(size, model.now()))
                    .orElseGet(() -> atMaximumReason(group)));
        }
        reasons.addAll(requireNonNull(group.cloud().listing())
                .sliceHazards(group.name(), slice.listed().name()));
        reasons.addAll(launchProblems(slice));
        reasons.addAll(limits.exceededBy(slice));
        return reasons;
    }

    /** Makes purchases, or asks what blocks them, with the surge in force. */
    public <T> T withSurge(Surge allowed, Supplier<T> purchase) {
        Optional<Surge> before = surge;
        surge = Optional.of(allowed);
        T result = purchase.get();
        surge = before;
        return result;
    }

    /** Returns the size that a purchase in the slice may bring its group to. */
    int maxSize(SliceState slice) {
        GroupState group = slice.group();
        // A doomed node gives its place to its replacement, in whichever slice of the group that is.
        int doomed = group.doomedNodesToReplace();
        int own = doomed == 0
                ? group.bounds().maxSize()
                : slice.settings().maxSizeWithSurge(group.cloud().listing(), model.now(), doomed);
        return Math.max(
                own, surgeOf(slice).map(allowed -> allowed.maxSize(model.now())).orElse(0));
    }

    private Optional<Surge> surgeOf(SliceState slice) {
        return surge.filter(allowed -> allowed.slice().equals(slice));
    }

    private static Reason atMaximumReason(GroupState group) {
        return group.explainBound(ReasonCode.AT_MAX_SIZE.about(
                group.subject(),
                "Group %s has reached its maximum of %s."
                        .formatted(group.name(), Words.count(group.bounds().maxSize(), "node"))));
    }

    boolean canGrow(SliceState slice) {
        return (!onlyPrepaid || hasPrepaidLeft(slice)) && blockers(slice).isEmpty();
    }

    /** Whether the slice's next node would be one that is paid for already. */
    boolean hasPrepaidLeft(SliceState slice) {
        return slice.group().chargedAmong(1, count(slice.group())) == 0;
    }

    /** Makes purchases in which no slice can grow beyond its group's prepaid nodes. */
    <T> T onlyPrepaid(Supplier<T> purchase) {
        onlyPrepaid = true;
        T result = purchase.get();
        onlyPrepaid = false;
        return result;
    }

    /** Whether a limit or budget blocks the slice, and would not with one node less in each of {@code others}. */
    boolean couldGrowWithout(List<SliceState> others, SliceState slice) {
        if (limits.exceededBy(slice).isEmpty()) {
            return false;
        }
        others.forEach(other -> limits.add(other, -1));
        boolean couldGrow = canGrow(slice);
        others.forEach(other -> limits.add(other, 1));
        return couldGrow;
    }

    /** Returns why the slice is not expected to deliver a node now: a back-off, a failed launch or a shortage. */
    public static List<Reason> launchProblems(SliceState slice) {
        GroupState group = slice.group();
        Optional<Backoff> backoff = slice.backoff();
        if (backoff.isPresent()) {
            String until = Words.time(requireNonNull(backoff.get().until()));
            String message = "Growth of %s is in back-off until %s.".formatted(slice.displayName(), until);
            Reason reason = backoff.get().cause();
            return List.of(ReasonCode.BACKED_OFF.about(group.subject(), message), reason);
        }
        CloudFailure failure = slice.listed().launchFailure();
        if (failure != null && slice.listed().unfilled() > 0) {
            return List.of(failure.reason(group.name()));
        }
        return slice.shortage().map(CapacityShortage::failure).stream()
                .map(shortage -> new CloudFailure(
                        shortage.kind(),
                        "This cloud account was recently told: " + shortage.message(),
                        shortage.quota()))
                .map(shortage -> shortage.reason(group.name()))
                .toList();
    }

    /** Returns a reason if the size of the slice's nodes is unknown, so that no pod can be tried on one. */
    public static Optional<Reason> missingTemplate(SliceState slice) {
        return slice.resolvedTemplate().template().hasCpuAndMemory()
                ? Optional.empty()
                : Optional.of(ReasonCode.NO_TEMPLATE.about(
                        slice.group().subject(),
                        "The CPU and memory of a node of " + slice.displayName() + " are not known."));
    }

    /** Returns the steps that this pass has left for finding cheaper mixes of nodes. */
    SearchSteps searchSteps() {
        return searchSteps;
    }

    /** Returns the slice's size with the nodes that this pass has bought. */
    int plannedSize(SliceState slice) {
        return slice.size() + count(slice);
    }

    /** Buys one node and adds it to the placement. Reverting an open fork of the placement takes the purchase back. */
    public Host buy(SliceState slice, Map<String, String> zone, Reason reason) {
        Host host = capacity.addPurchased(slice, zone);
        List<Purchase> purchases = bought.computeIfAbsent(slice, unused -> new ArrayList<>());
        purchases.add(new Purchase(host, reason));
        limits.add(slice, 1);
        capacity.placement().onRevert(() -> {
            purchases.remove(purchases.size() - 1);
            limits.add(slice, -1);
        });
        return host;
    }

    /** Returns the cluster's usage before this pass, and what the pass adds. Groups in observe mode add nothing. */
    public UsageChange usageChange() {
        return new UsageChange(
                limits.before(),
                model.slices().stream()
                        .filter(slice -> !slice.group().observedOnly() && count(slice) > 0)
                        .map(slice -> ClusterLimits.usageOf(slice, count(slice)))
                        .reduce(Usage.NONE, Usage::plus));
    }

    /** Adds one grow action to the plan for each slice in which nodes were bought. */
    public void addActionsTo(Plan plan) {
        for (SliceState slice : model.slices()) {
            List<Purchase> purchases = bought.getOrDefault(slice, List.of());
            if (purchases.isEmpty()) {
                continue;
            }
            GroupState group = slice.group();
            List<Reason> reasons = Stream.concat(
                            purchases.stream().map(Purchase::reason), group.observeOnlyReasons().stream())
                    .distinct()
                    .toList();
            NodeTemplate template = slice.resolvedTemplate().template();
            // The group's scale-ups may be sent in any order, so each carries the surge of them all.
            Action grow = Action.grow(slice.actionTarget(), purchases.size(), template, reasons)
                    .withSurge(Math.max(
                            0, group.size() + count(group) - group.bounds().maxSize()));
            plan.add(grow.withPods(samplePods(purchases)).withObservedOnly(group.observedOnly()));
            if (!group.observedOnly()) {
                slice.remember(slice.memory().withGrowthAt(model.now()));
            }
        }
    }

    private int count(SliceState slice) {
        return bought.getOrDefault(slice, List.of()).size();
    }

    /**
     * Chooses the pods that a grow action names. One pod of each distinct set of demands comes first, since the new
     * nodes are later checked against these pods.
     */
    private static List<Subject> samplePods(List<Purchase> purchases) {
        List<Pod> pods = purchases.stream()
                .flatMap(purchase -> purchase.host().pods().stream())
                .filter(pod -> !pod.daemonOrStatic())
                .toList();
        Set<SchedulingDemands> seenDemands = new HashSet<>();
        List<Pod> firsts =
                pods.stream().filter(pod -> seenDemands.add(pod.demands())).toList();
        return Stream.concat(firsts.stream(), pods.stream())
                .map(Subject::of)
                .distinct()
                .limit(MAX_PODS_NAMED)
                .toList();
    }
}
