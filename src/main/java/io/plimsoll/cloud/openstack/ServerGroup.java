package io.plimsoll.cloud.openstack;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;

/** A Nova server group. It is a rule for placement, and has no size. */
record ServerGroup(String id, String name, String policy, Set<String> members) {

    static ServerGroup of(JsonNode json) {
        return new ServerGroup(
                Json.text(json, "id"),
                Json.text(json, "name"),
                Json.text(json, "policy"),
                Set.copyOf(Json.texts(json.path("members"))));
    }

    /** Whether the rule can leave a server without a host while others still find one. */
    boolean strict() {
        return !policy.startsWith("soft-");
    }
}
