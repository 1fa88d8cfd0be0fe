package io.plimsoll.cloud.openstack;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * A Neutron port.
 *
 * @param server the id of what it is attached to; empty if nothing
 */
record Port(String id, String name, String description, String server, Wiring wiring) {

    record Wiring(String network, List<String> subnets, List<String> securityGroups, List<String> addressPairs) {}

    static Port of(JsonNode json) {
        return new Port(
                Json.text(json, "id"),
                Json.text(json, "name"),
                Json.text(json, "description"),
                Json.text(json, "device_id"),
                new Wiring(
                        Json.text(json, "network_id"),
                        json.path("fixed_ips").findValuesAsText("subnet_id"),
                        Json.texts(json.path("security_groups")),
                        json.path("allowed_address_pairs").findValuesAsText("ip_address")));
    }

    /** A server's first port is named as kOps names it. */
    static String name(String slot, int position) {
        return "port-" + slot + (position == 0 ? "" : "." + position);
    }

    /** The description of the port's floating IP, again as in kOps. */
    static String floatingName(String portName) {
        return portName.replaceFirst("^port-", "fip-");
    }

    /** Empty unless it is named like one of ours. */
    String slot() {
        return name.startsWith("port-") ? name.replaceAll("^port-|\\.\\d+$", "") : "";
    }
}
