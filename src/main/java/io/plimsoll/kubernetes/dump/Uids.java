package io.plimsoll.kubernetes.dump;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Makes up the UIDs that a tidied dump lacks, because the planner tells objects apart by them. */
final class Uids {
    private Uids() {}

    @SuppressWarnings("unchecked") // Values makes every object a mutable map of this type.
    static void fillIn(String kind, Map<String, Object> object) {
        Map<String, Object> metadata = (Map<String, Object>) Objects.requireNonNull(object.get("metadata"));
        String namespace = metadata.getOrDefault("namespace", "") + "/";
        metadata.putIfAbsent("uid", namespace + kind + "/" + metadata.get("name"));
        if (metadata.get("ownerReferences") instanceof List<?> owners) {
            owners.stream()
                    .filter(Map.class::isInstance)
                    .map(owner -> (Map<String, Object>) owner)
                    .forEach(
                            owner -> owner.putIfAbsent("uid", namespace + owner.get("kind") + "/" + owner.get("name")));
        }
    }
}
