package io.plimsoll.model.policy;

import java.util.List;

/** The holds and budgets that apply to one cluster. */
public record FleetRules(List<Hold> holds, List<Budget> budgets) {

    public static final FleetRules NONE = new FleetRules(List.of(), List.of());
}
