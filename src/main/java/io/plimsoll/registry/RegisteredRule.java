package io.plimsoll.registry;

import io.plimsoll.access.Caller;
import io.plimsoll.model.cluster.LabelSelector;
import io.plimsoll.registry.spec.Checks;
import io.plimsoll.registry.spec.RuleSpec;
import java.util.List;
import java.util.UUID;

/**
 * A budget or hold as stored.
 *
 * @param author who last wrote it
 * @param pinned the ids and UIDs of the clusters that a hold keeps, whatever their labels become
 */
public record RegisteredRule<S extends RuleSpec>(
        UUID id, String name, long generation, S spec, Caller author, List<String> pinned) {

    public String version() {
        return Precondition.version(id, generation);
    }

    public LabelSelector clusters() {
        return spec.clusters(Checks.ignored());
    }
}
