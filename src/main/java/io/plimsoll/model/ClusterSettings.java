package io.plimsoll.model;

import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.Policy;
import java.util.Map;
import java.util.UUID;

/** A cluster as registered. History keeps its id, name and labels, because names get reused. */
public record ClusterSettings(
        UUID id, String name, Map<String, String> labels, long generation, Mode mode, Policy policy) {
    public ClusterSettings with(Mode otherMode, Policy otherPolicy) {
        return new ClusterSettings(id, name, labels, generation, otherMode, otherPolicy);
    }
}
