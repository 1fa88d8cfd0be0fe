package io.plimsoll.testing.simulation;

import io.plimsoll.model.decision.GroupStatus;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.price.NodePrice;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import java.util.List;
import java.util.Locale;

/** Wraps the result of one pass for short assertions. */
public record PassResult(List<Action> actions, Report report) {

    /** Returns each action as {@code "web +2"}, {@code "drain web-3"} or the like. A scale-up names its slice. */
    public List<String> does() {
        return actions.stream()
                .map(action -> action.type() == ActionType.GROW
                        ? action.target().slice() + " +" + action.count()
                        : action.type().name().toLowerCase(Locale.ROOT) + " "
                                + action.target().node())
                .toList();
    }

    public NodeVerdict node(String name) {
        return report.nodes().stream()
                .filter(node -> node.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Returns a node's price and its source, as in {@code "0.2 CLOUD"}, or {@code "none"}. */
    public String nodePrice(String name) {
        return describe(node(name).price());
    }

    /** Does the same for the next node of a group's first slice. */
    public String groupPrice(String name) {
        return describe(group(name).slices().get(0).price());
    }

    private static String describe(NodePrice price) {
        return price == null ? "none" : price.hourly().stripTrailingZeros().toPlainString() + " " + price.source();
    }

    public List<ReasonCode> why(String node) {
        return codes(node(node).reasons());
    }

    public Reason reason(String node, ReasonCode code) {
        return node(node).reasons().stream()
                .filter(reason -> reason.code() == code)
                .findFirst()
                .orElseThrow();
    }

    public PendingPods pending(String workload) {
        return report.pendingPods().stream()
                .filter(pods -> pods.workload().name().equals(workload))
                .findFirst()
                .orElseThrow();
    }

    public List<ReasonCode> whyPending(String workload) {
        return codes(pending(workload).reasons());
    }

    public GroupStatus group(String name) {
        return report.summary().nodeGroups().stream()
                .filter(group -> group.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public Condition condition(String type) {
        return find(report.summary().conditions(), type);
    }

    public Condition condition(String group, String type) {
        return find(group(group).conditions(), type);
    }

    public static List<ReasonCode> codes(List<Reason> reasons) {
        return reasons.stream().map(Reason::code).toList();
    }

    private static Condition find(List<Condition> conditions, String type) {
        return conditions.stream()
                .filter(condition -> condition.type().equals(type))
                .findFirst()
                .orElseThrow();
    }
}
