package io.plimsoll.model.decision;

import io.plimsoll.model.policy.Usage;

/**
 * A cluster's usage around a decision.
 *
 * @param before its nodes and those on their way
 * @param added what the decision really buys
 */
public record Spending(Usage before, Usage added) {

    public Usage after() {
        return before.plus(added);
    }
}
