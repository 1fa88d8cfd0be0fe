package io.plimsoll.api.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.api.EngineFixture;
import io.plimsoll.api.KnownClouds;
import io.plimsoll.testing.jar.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Sends the document's requests to the service, with the test's own resources in place of those that they name. */
class OpenApiExamplesIT extends EngineFixture {
    private static final List<String> KINDS = List.of("cloud-accounts", "budgets", "holds");

    private String decision;

    @BeforeEach
    void makeWhatTheExamplesReferTo() {
        api().patch(path + "/node-groups/web", json("{'minSize': 4}")).ok();
        runTheEngine();
        decision = api().get("/api/v1/decisions?action=GROW&cluster=" + name)
                .ok()
                .at("/items/0/id")
                .asString();
        api().patch(path + "/node-groups/web", json("{'minSize': null}")).ok();
        api().patch(path, json("{'mode': 'ACTIVE'}")).ok();
        api().put("/api/v1/cloud-accounts/" + name, KnownClouds.account(KnownClouds.GOOD_SECRET))
                .ok();
        api().put("/api/v1/budgets/" + name, Map.of("labelSelector", "test=none", "maxNodes", 1))
                .ok();
        api().put("/api/v1/holds/" + name, Map.of("labelSelector", "test=none", "reason", "A test"))
                .ok();
    }

    @AfterEach
    void removeThem() {
        KINDS.forEach(kind -> api().delete("/api/v1/" + kind + "/" + name).ok());
    }

    @Test
    void eachIsAcceptedAndRefusedWithoutAnyOfItsRequiredFields() {
        List<String> tried = new ArrayList<>();
        for (Endpoint endpoint : Endpoint.allOf(contract().document())) {
            endpoint.jsonBody().path("examples").forEachEntry((title, example) -> {
                JsonNode body = example.path("value");
                Reply reply = send(endpoint, body);
                assertThat(reply.status())
                        .as("%s, %s: %s", endpoint, title, reply.text())
                        .isBetween(200, 299);

                for (JsonPointer field : required(endpoint.jsonBody().path("schema"), body, JsonPointer.empty())) {
                    JsonNode lacking = body.deepCopy();
                    lacking.withObject(field.head()).remove(field.last().getMatchingProperty());
                    assertThat(send(endpoint, lacking).status())
                            .as("%s, %s, without %s", endpoint, title, field)
                            .isEqualTo(400);
                    tried.add(endpoint.id() + field);
                }
            });
        }

        assertThat(tried).contains("putNodeGroup/provider/awsAsg/account", "putNodeGroup/template/taints/0/effect");
    }

    /** Returns the fields of a value that its schema requires, at any depth. */
    private List<JsonPointer> required(JsonNode reference, JsonNode value, JsonPointer at) {
        JsonNode schema = contract().resolved(reference);
        List<JsonPointer> found = new ArrayList<>();
        schema.path("required")
                .valueStream()
                .map(JsonNode::asString)
                .filter(value::has)
                .forEach(field -> found.add(at.appendProperty(field)));
        value.forEachEntry((field, inner) ->
                found.addAll(required(schema.path("properties").path(field), inner, at.appendProperty(field))));
        for (int i = 0; value.isArray() && i < value.size(); i++) {
            found.addAll(required(schema.path("items"), value.get(i), at.appendIndex(i)));
        }
        return found;
    }

    private Reply send(Endpoint endpoint, JsonNode example) {
        ObjectNode body = (ObjectNode) example.deepCopy();
        if (body.has("name")) {
            body.put("name", uniqueName());
        }
        body.findParents("account").forEach(holder -> ((ObjectNode) holder).put("account", name));
        // A dry run signs in, and only this region is a stand-in.
        assertThat(body.has("gcp") || body.has("openstack")).isFalse();
        body.findParents("region").forEach(holder -> ((ObjectNode) holder).put("region", KnownClouds.REGION));
        boolean dry = endpoint.operation()
                .path("parameters")
                .findValuesAsString("name")
                .contains("dryRun");
        String address = endpoint.path()
                .replace("{id}", decision)
                .replace("{node}", "web-1")
                .replace("{group}", endpoint.method().equals("PUT") ? "new" : "web")
                .replaceAll("\\{\\w+}", name);
        return call(endpoint.method(), address + (dry ? "?dryRun=true" : "")).send(body);
    }
}
