package io.plimsoll.journal.cost;

/**
 * How a period's cost is divided into items.
 *
 * @param labelKey empty unless it is by label
 */
public record CostGrouping(Kind kind, String labelKey) {

    /** What the items are. */
    public enum Kind {
        CLUSTER,
        NODE_GROUP,
        NAMESPACE,
        LABEL
    }

    public static CostGrouping by(Kind kind) {
        return new CostGrouping(kind, "");
    }

    /** Returns whether the items are what pods requested, so that idle capacity is an item of its own. */
    public boolean byPods() {
        return kind == Kind.NAMESPACE || kind == Kind.LABEL;
    }
}
