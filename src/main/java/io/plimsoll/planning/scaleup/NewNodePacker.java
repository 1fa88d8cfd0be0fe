package io.plimsoll.planning.scaleup;

import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.SliceState;
import io.plimsoll.scheduling.FitFailure;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.Placement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Chooses which new nodes to buy for a list of pods, in two rounds.
 *
 * <p>First {@link NodeByNodePacker} finds a purchase that works. That settles which pods can be helped, and by groups
 * of which priority. Then a {@link CheaperMix} looks for cheaper nodes within each priority. Its answer is used only
 * if it still holds the same pods under the scheduler's filters.
 */
public final class NewNodePacker {
    /** Prices that differ by less than this are equal. */
    private static final double PRICE_TOLERANCE = 1e-9;

    private final Capacity capacity;
    private final Placement placement;
    private final NodePurchases purchases;

    public NewNodePacker(Capacity capacity, NodePurchases purchases) {
        this.capacity = capacity;
        this.placement = capacity.placement();
        this.purchases = purchases;
    }

    /**
     * Buys new nodes from the given slices, and places the pods on them in order.
     *
     * @param existingHosts nodes that the pods did not fit, but may once other pods satisfy their affinity or spread
     * @param purchaseReason gives the reason for buying a node, from its first pod
     * @return each pod's host by pod UID; a pod that no slice can help is left out
     */
    public Map<String, Host> pack(
            List<Pod> pods, List<SliceState> slices, List<Host> existingHosts, Function<Pod, Reason> purchaseReason) {
        List<SliceState> prepaid =
                slices.stream().filter(purchases::hasPrepaidLeft).toList();
        if (prepaid.isEmpty()) {
            return pack(pods, slices, existingHosts, purchaseReason, /* searchCheaperMix= */ true);
        }
        // Nodes that are paid for already come before any price or priority.
        Map<String, Host> placed = new LinkedHashMap<>(purchases.onlyPrepaid(
                () -> pack(pods, prepaid, existingHosts, purchaseReason, /* searchCheaperMix= */ false)));
        List<Pod> rest =
                pods.stream().filter(pod -> !placed.containsKey(pod.uid())).toList();
        List<Host> hosts = Stream.concat(
                        existingHosts.stream(),
                        pods.stream().map(pod -> placed.get(pod.uid())).filter(Objects::nonNull))
                .distinct()
                .toList();
        placed.putAll(pack(rest, slices, hosts, purchaseReason, /* searchCheaperMix= */ true));
        return placed;
    }

    /** Packs into one slice without the second round, so the answer does not depend on the search steps left. */
    public Map<String, Host> packNodeByNode(List<Pod> pods, SliceState slice, Reason purchaseReason) {
        return pack(pods, List.of(slice), List.of(), pod -> purchaseReason, /* searchCheaperMix= */ false);
    }

    private Map<String, Host> pack(
            List<Pod> pods,
            List<SliceState> slices,
            List<Host> existingHosts,
            Function<Pod, Reason> purchaseReason,
            boolean searchCheaperMix) {
        List<SliceState> growable = slices.stream()
                .filter(slice -> slice.resolvedTemplate().template().hasCpuAndMemory()
                        && slice.whyNewNodesClosedToPods().isEmpty()
                        && purchases.canGrow(slice))
                .toList();
        Function<List<CheaperMix>, TentativePurchase> packWith = mixes -> placement.tryAndRevert(() -> {
            TentativePurchase tentative = new TentativePurchase(placement, purchases, purchaseReason);
            mixes.forEach(mix -> mix.addTo(tentative));
            new NodeByNodePacker(capacity, purchases, growable, tentative).place(pods, existingHosts);
            tentative.dropSpareNodes(capacity.cluster());
            return tentative;
        });
        TentativePurchase initial = packWith.apply(List.of());
        List<CheaperMix> mixes = searchCheaperMix ? cheaperMixes(initial, growable) : List.of();
        if (mixes.stream().noneMatch(CheaperMix::differsFromInitial)) {
            return initial.buyAndPlace();
        }
        TentativePurchase cheaper = packWith.apply(mixes);
        double mixPrice = mixes.stream().mapToDouble(CheaperMix::price).sum();
        // A cheaper mix may leave room under a limit for more nodes. If these hold more pods, it may cost more.
        boolean useCheaper = cheaper.holdsAllOf(initial)
                && (cheaper.podCount() > initial.podCount()
                        || cheaper.price() <= Math.max(mixPrice, initial.price()) + PRICE_TOLERANCE);
        return (useCheaper ? cheaper : initial).buyAndPlace();
    }

    /** Returns every reason why no new node of these groups can be bought for the pod. */
    public List<Reason> whyNoNewNode(Pod pod, List<GroupState> groups) {
        List<Reason> reasons = new ArrayList<>();
        for (GroupState group : groups) {
            reasons.addAll(group.scaleUpBlockers());
            for (SliceState slice : group.slices()) {
                NodePurchases.missingTemplate(slice)
                        .ifPresentOrElse(reasons::add, () -> reasons.addAll(fitFailures(pod, slice)));
                reasons.addAll(purchases.blockers(slice));
                slice.whyNewNodesClosedToPods().ifPresent(reasons::add);
            }
        }
        capacity.scaleUpSteps().cutShort().ifPresent(reasons::add);
        return reasons.stream().distinct().toList();
    }

    /** Searches for one cheaper mix for each group priority that the first round has used. */
    private List<CheaperMix> cheaperMixes(TentativePurchase initial, List<SliceState> slices) {
        Map<Integer, List<SliceState>> byPriority = new TreeMap<>(Comparator.reverseOrder());
        slices.forEach(slice -> byPriority
                .computeIfAbsent(slice.group().settings().priority(), unused -> new ArrayList<>())
                .add(slice));
        return initial.podCount() < 2 || purchases.searchSteps().exhausted()
                ? List.of()
                : byPriority.values().stream()
                        .filter(samePriority -> !initial.podsOn(samePriority).isEmpty())
                        .map(samePriority -> new CheaperMix(initial, samePriority, capacity, purchases))
                        .toList();
    }

    /** Says why the pod does not fit a new node in the slice's best zone, with any warnings about the template. */
    private List<Reason> fitFailures(Pod pod, SliceState slice) {
        List<Reason> failures = slice.resolvedTemplate().zones().stream()
                .map(zone -> capacity.tryOnNewNode(slice, zone, host -> placement.fitFailures(pod, host)))
                .min(Comparator.comparingInt(List::size))
                .orElseThrow()
                .stream()
                .map(failure -> reasonForNewNode(slice, failure))
                .toList();
        return failures.isEmpty()
                ? failures
                : Stream.concat(failures.stream(), slice.resolvedTemplate().warnings().stream())
                        .toList();
    }

    static Reason reasonForNewNode(SliceState slice, FitFailure failure) {
        String message = "A new node of %s %s.".formatted(slice.displayName(), failure.detail());
        return failure.code().about(slice.group().subject(), message);
    }
}
