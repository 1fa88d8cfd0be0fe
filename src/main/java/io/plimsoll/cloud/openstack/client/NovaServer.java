package io.plimsoll.cloud.openstack.client;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.model.group.Machine;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A Nova server. openstack4j's model lacks {@code locked} and the flavor's name, and cannot tell a null launch time
 * from a hidden one.
 *
 * @param fault empty if there is none
 */
public record NovaServer(
        String id,
        String name,
        State state,
        boolean locked,
        String fault,
        Map<String, String> metadata,
        List<String> tags,
        Launch launch) {

    /** kOps keeps a server's indexed name, such as {@code nodes-3-prod}, under this metadata key. */
    public static final String KOPS_NAME = "KopsName";

    public enum State {
        /** It is being built or has run. It may have pods whatever its status, so it must be drained first. */
        LIVE,
        /** Its build failed, so it has never run. */
        FAILED,
        DELETING
    }

    /** Describes how the server was launched. A text is empty if Nova does not give it. */
    public record Launch(
            String created, String flavor, String image, String zone, String keyName, boolean configDrive) {}

    static NovaServer of(JsonNode json) {
        return new NovaServer(
                OpenstackJson.text(json, "id"),
                OpenstackJson.text(json, "name"),
                state(json),
                json.path("locked").asBoolean(),
                OpenstackJson.text(json.path("fault"), "message").strip(),
                OpenstackJson.map(json.path("metadata")),
                OpenstackJson.texts(json.path("tags")),
                new Launch(
                        OpenstackJson.text(json, "created"),
                        OpenstackJson.text(json.path("flavor"), "original_name"),
                        OpenstackJson.text(json.path("image"), "id"),
                        OpenstackJson.text(json, "OS-EXT-AZ:availability_zone"),
                        OpenstackJson.text(json, "key_name"),
                        json.path("config_drive").asText().equalsIgnoreCase("true")));
    }

    public Machine machine() {
        return new Machine(
                id,
                "openstack:///" + id,
                null,
                state == State.DELETING,
                false,
                null,
                locked ? "a lock in Nova" : null,
                null,
                null);
    }

    /** Returns the name that its ports and floating IPs are named after: its {@code KopsName}, or else its own name. */
    public String baseName() {
        return metadata.getOrDefault(KOPS_NAME, name);
    }

    private static State state(JsonNode json) {
        String status = OpenstackJson.text(json, "status");
        if (Set.of("DELETED", "SOFT_DELETED").contains(status)
                || Set.of("deleting", "soft-deleting").contains(OpenstackJson.text(json, "OS-EXT-STS:task_state"))) {
            return State.DELETING;
        }
        // Only a launch time that is present and null proves that the server never ran.
        return status.equals("ERROR") && json.path("OS-SRV-USG:launched_at").isNull() ? State.FAILED : State.LIVE;
    }
}
