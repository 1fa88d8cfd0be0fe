package io.plimsoll.scheduling;

import io.plimsoll.model.cluster.LabelSelector;
import io.plimsoll.model.cluster.Requirement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the things that may be meant for a node through a label that they require, so that none is tried on all. */
final class NodeLabelIndex<T> {

    private final Map<Map.Entry<String, String>, List<T>> byLabel = new HashMap<>();
    private final List<T> forAnyNode = new ArrayList<>();

    void add(T item, LabelSelector nodes) {
        nodes.requirements().stream()
                .filter(requirement -> requirement.operator() == Requirement.Operator.IN)
                .findFirst()
                .ifPresentOrElse(
                        anchor -> anchor.values()
                                .forEach(value -> byLabel.computeIfAbsent(
                                                Map.entry(anchor.key(), value), unused -> new ArrayList<>())
                                        .add(item)),
                        () -> forAnyNode.add(item));
    }

    /** All whose selector matches, in no order, and maybe others. */
    Stream<T> candidates(NodeFacts node) {
        return Stream.concat(
                forAnyNode.stream(),
                node.labels().entrySet().stream().flatMap(label -> byLabel.getOrDefault(label, List.of()).stream()));
    }
}
