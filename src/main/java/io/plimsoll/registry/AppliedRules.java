package io.plimsoll.registry;

import io.plimsoll.model.policy.FleetRules;
import io.plimsoll.registry.spec.HoldSpec;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Finds the budgets and holds that apply to a cluster. */
record AppliedRules(JdbcClient jdbc) {

    FleetRules of(ClusterRow cluster) {
        Map<String, String> labels = cluster.settings().labels();
        return new FleetRules(
                RuleRows.holds(jdbc).live().stream()
                        .filter(hold -> hold.clusters().matches(labels)
                                || !Collections.disjoint(hold.pinned(), cluster.identities()))
                        .map(hold -> hold.spec().resolve(hold.name()))
                        .toList(),
                RuleRows.budgets(jdbc).live().stream()
                        .map(budget -> budget.spec().resolve(budget.name()))
                        .filter(budget -> budget.clusters().matches(labels))
                        .toList());
    }

    /** Before a cluster changes: neither new labels nor a new registration may take it out of a hold that stands. */
    void pinHolds(ClusterRow cluster, Instant now) {
        RuleRows<HoldSpec> holds = RuleRows.holds(jdbc);
        for (RegisteredRule<HoldSpec> hold : holds.live()) {
            if (hold.spec().resolve(hold.name()).stands(now)
                    && hold.clusters().matches(cluster.settings().labels())) {
                cluster.identities().forEach(identity -> holds.pin(hold.id(), identity));
            }
        }
    }
}
