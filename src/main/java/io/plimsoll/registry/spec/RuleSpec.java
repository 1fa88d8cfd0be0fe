package io.plimsoll.registry.spec;

import io.plimsoll.model.cluster.LabelSelector;
import org.jspecify.annotations.Nullable;

/** What a budget and a hold have in common. */
public interface RuleSpec {

    /** Null for all clusters. */
    @Nullable
    String labelSelector();

    /** Checks the other fields. */
    void check(Checks checks);

    default LabelSelector clusters(Checks checks) {
        return Selectors.parse(labelSelector(), fault -> checks.refuse("labelSelector", fault));
    }
}
