package io.plimsoll.journal;

import io.plimsoll.model.decision.Action;
import io.plimsoll.model.decision.ActionType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The words under which decisions are indexed. */
final class Terms {
    /** Longer than any name in Kubernetes, and short enough for an index entry. */
    private static final int LONGEST = 500;

    private Terms() {}

    /** A group and an action can both be common and yet rare together, so each pair is a term too. */
    static String[] of(DecisionRecord decision) {
        Mentions mentions = new Mentions(decision);
        List<String> groups = mentions.nodeGroups().distinct().toList();
        List<ActionType> actions =
                decision.actions().stream().map(Action::type).distinct().toList();
        return Columns.texts(Stream.of(
                        mentions.nodes().map(Terms::node),
                        groups.stream().map(Terms::group),
                        actions.stream().map(Terms::action),
                        actions.stream().flatMap(action -> groups.stream().map(group -> pair(action, group))))
                .flatMap(terms -> terms));
    }

    /** All must match. The rarest is first. */
    static List<String> of(HistoryFilter filter) {
        List<String> terms = new ArrayList<>();
        if (filter.node() != null) {
            terms.add(node(filter.node()));
        }
        if (filter.nodeGroup() != null) {
            terms.add(filter.action() == null ? group(filter.nodeGroup()) : pair(filter.action(), filter.nodeGroup()));
        } else if (filter.action() != null) {
            terms.add(action(filter.action()));
        }
        return terms;
    }

    private static String node(String name) {
        return "node=" + cut(name);
    }

    private static String group(String name) {
        return "group=" + cut(name);
    }

    private static String action(ActionType type) {
        return type.name();
    }

    private static String pair(ActionType type, String group) {
        return action(type) + "," + group(group);
    }

    private static String cut(String name) {
        return name.substring(0, Math.min(name.length(), LONGEST));
    }
}
