package io.plimsoll.planning.scaleup;

import io.plimsoll.planning.plan.Capacity;
import io.plimsoll.planning.scaleup.PackingTranslator.NodeKind;
import io.plimsoll.planning.scaleup.PackingTranslator.Translation;
import io.plimsoll.planning.scaleup.packing.BinPacker;
import io.plimsoll.planning.scaleup.packing.MixSearch;
import io.plimsoll.planning.scaleup.packing.PackingProblem.Offer;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.SliceState;
import io.plimsoll.scheduling.Placement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Looks for a cheaper mix of nodes for the pods that a tentative purchase has in groups of one priority. It chooses
 * among the slices of that priority, by running a {@link MixSearch}.
 */
final class CheaperMix {
    private final NodePurchases purchases;
    private final Placement placement;
    /** The options behind each offer of the packing problem. The counts below are in the same order. */
    private final List<List<ScaleUpOption>> optionsByOffer;

    private final Translation translation;

    private final int[] initialCounts;
    private final int[] chosenCounts;

    /** Options with the same key are one offer, so that its nodes can be spread evenly over their zones. */
    private record OfferKey(NodeKind kind, double price) {}

    /** Runs the search. The tentative purchase's nodes must not be in the placement. */
    CheaperMix(TentativePurchase tentative, List<SliceState> slices, Capacity capacity, NodePurchases purchases) {
        this.purchases = purchases;
        this.placement = capacity.placement();

        PackingTranslator translator = new PackingTranslator(tentative.podsOn(slices));
        Map<OfferKey, List<ScaleUpOption>> optionsByKey = new LinkedHashMap<>();
        for (ScaleUpOption option : ScaleUpOption.allOf(slices).toList()) {
            NodeKind kind = option.onNewNode(capacity, host -> translator.kindOf(host, placement));
            if (!kind.fittingShapes().isEmpty()) {
                optionsByKey
                        .computeIfAbsent(new OfferKey(kind, option.price()), unused -> new ArrayList<>())
                        .add(option);
            }
        }
        optionsByOffer = List.copyOf(optionsByKey.values());
        List<Offer> offers = new ArrayList<>();
        optionsByKey.forEach(
                (key, options) -> offers.add(new Offer(key.kind().room(), key.price(), available(options))));
        List<NodeKind> kinds =
                optionsByKey.keySet().stream().map(OfferKey::kind).toList();
        translation = translator.translate(kinds, offers, capacity.cluster());
        initialCounts = optionsByOffer.stream().mapToInt(tentative::count).toArray();
        chosenCounts = new MixSearch(translation.problem(), purchases.searchSteps())
                .lowestExpectedCost(initialCounts, translation.queue());
    }

    boolean differsFromInitial() {
        return !Arrays.equals(chosenCounts, initialCounts);
    }

    double price() {
        return translation.problem().priceOf(chosenCounts);
    }

    /** Adds the chosen nodes as far as maximum sizes and limits allow, with the pods that pass the filters there. */
    void addTo(TentativePurchase tentative) {
        translation.place(
                BinPacker.pack(translation.problem(), chosenCounts),
                (offer, first) -> optionsByOffer.get(offer).stream()
                        .filter(option -> purchases.canGrow(option.slice()))
                        .min(Comparator.comparingInt((ScaleUpOption option) -> purchases.plannedSize(option.slice()))
                                .thenComparingInt(option -> tentative.count(List.of(option))))
                        .map(option -> tentative.addNode(option, first)),
                placement,
                tentative::recordPod);
    }

    /** Returns how many more nodes the options' groups may have under their maximum sizes. */
    private int available(List<ScaleUpOption> options) {
        Map<GroupState, Integer> maxSizes = new HashMap<>();
        options.forEach(option -> maxSizes.merge(option.slice().group(), purchases.maxSize(option.slice()), Math::max));
        long spare = maxSizes.entrySet().stream()
                .mapToLong(max -> (long) max.getValue() - max.getKey().size() - purchases.count(max.getKey()))
                .sum();
        return (int) Math.min(Integer.MAX_VALUE, spare);
    }
}
