package io.plimsoll.whatif.recommendations;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.SliceStatus;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.memory.Replacement;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.template.Price;
import io.plimsoll.whatif.simulation.SimulationResult;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Currency;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what cheaper nodes would save, by planning with replacement turned on and missing prices estimated. */
record ReplacementSavings(Snapshot snapshot, SimulationResult baseline) {

    Optional<Recommendation> recommend(Currency currency) {
        List<GroupSettings> groups =
                snapshot.groups().stream().map(NodeGroup::settings).toList();
        if (groups.size() < 2 || groups.stream().allMatch(group -> replaces(group) && !estimated(group))) {
            return Optional.empty();
        }
        SnapshotDraft draft = new SnapshotDraft(snapshot);
        groups.forEach(group ->
                priceOf(group).ifPresent(price -> draft.replaceNodes(group.name(), estimated(group) ? price : null)));
        List<Replacement> all = SimulationResult.of(draft.build()).replacements();
        BigDecimal saved = savedBy(all).subtract(savedBy(baseline.replacements()));
        List<Node> replaced = oldNodes(all, baseline.replacements());
        if (saved.signum() <= 0 || replaced.isEmpty()) {
            return Optional.empty();
        }
        List<String> names = replaced.stream().map(Node::name).sorted().toList();
        List<String> spared = oldNodes(baseline.replacements(), all).stream()
                .map(Node::name)
                .sorted()
                .toList();
        Map<String, Integer> bought = bought(all, replaced);
        Set<String> shrinking = baseline.nodes().stream()
                .filter(node -> names.contains(node.name()))
                .flatMap(node -> Stream.ofNullable(node.nodeGroup()))
                .collect(Collectors.toSet());
        List<GroupSettings> unpriced = groups.stream()
                .filter(group ->
                        estimated(group) && (shrinking.contains(group.name()) || bought.containsKey(group.name())))
                .toList();
        Savings savings = Savings.of(new Price(saved, !unpriced.isEmpty()), currency);
        List<Recommendation.Change> changes = new ArrayList<>();
        groups.stream()
                .filter(group -> shrinking.contains(group.name()) && !replaces(group))
                .forEach(group -> changes.add(turnOn(group)));
        unpriced.forEach(group -> changes.add(setPrice(group)));
        String summary = "Replacing %s by %s saves %s."
                .formatted(Words.count(names.size(), "node"), inWords(bought), savings.inWords());
        int nodeCount = names.size() - spared.size();
        return Optional.of(new Recommendation(
                summary,
                List.copyOf(changes),
                List.of(),
                nodeCount,
                names,
                spared,
                bought,
                savings,
                null,
                List.of(),
                null));
    }

    /** Returns the price of the group's most expensive slice, or empty if the cloud has not listed the group. */
    private Optional<BigDecimal> priceOf(GroupSettings group) {
        return slicesOf(group).map(SliceStatus::hourlyPrice).max(Comparator.naturalOrder());
    }

    private boolean estimated(GroupSettings group) {
        return slicesOf(group).anyMatch(SliceStatus::priceEstimated);
    }

    private Stream<SliceStatus> slicesOf(GroupSettings group) {
        return baseline.nodeGroups().stream()
                .filter(status -> status.id().equals(group.id()))
                .flatMap(status -> status.slices().stream());
    }

    private List<Node> oldNodes(List<Replacement> of, List<Replacement> except) {
        Set<String> uids = new HashSet<>();
        of.forEach(each -> uids.addAll(each.oldNodes()));
        except.forEach(each -> each.oldNodes().forEach(uids::remove));
        return snapshot.cluster().nodes().stream()
                .filter(node -> uids.contains(node.uid()))
                .toList();
    }

    private static Map<String, Integer> bought(List<Replacement> all, List<Node> replaced) {
        Map<String, Integer> bought = new TreeMap<>();
        all.stream()
                .filter(each ->
                        replaced.stream().anyMatch(node -> each.oldNodes().contains(node.uid())))
                .forEach(each -> bought.merge(requireNonNull(each.slice().nodeGroup()), each.count(), Integer::sum));
        return bought;
    }

    private static String inWords(Map<String, Integer> bought) {
        return bought.entrySet().stream()
                .map(group -> group.getValue() + " of group " + group.getKey())
                .collect(Collectors.joining(" and "));
    }

    private static Recommendation.Change turnOn(GroupSettings group) {
        Subject subject = Subject.nodeGroup(group.name());
        return new Recommendation.Change(
                "Set scaleDown.replace to true for " + subject + ".", subject, List.of(), List.of());
    }

    private static Recommendation.Change setPrice(GroupSettings group) {
        Subject subject = Subject.nodeGroup(group.name());
        return new Recommendation.Change(
                "Set hourlyPrice for " + subject + ". No node is replaced on an estimate.",
                subject,
                List.of(ReasonCode.PRICE_UNKNOWN),
                List.of());
    }

    private static BigDecimal savedBy(List<Replacement> replacements) {
        return replacements.stream().map(Replacement::hourlySavings).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static boolean replaces(GroupSettings group) {
        return group.policy().scaleDown().savings().replace();
    }
}
