package io.plimsoll.scheduling.generated;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** A Kubernetes object that is written in pieces of YAML. Mappings are merged and lists are joined. */
public final class Manifest {

    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();

    private final ObjectNode tree = YAMLMapper.shared().createObjectNode();

    Manifest(String apiVersion, String kind, String name) {
        with("apiVersion: %s, kind: %s, metadata: {name: %s}", apiVersion, kind, name);
    }

    Manifest with(String fields, Object... values) {
        String yaml = fields.formatted(values).replace("REQUIRED", "requiredDuringSchedulingIgnoredDuringExecution");
        YAMLMapper.shared().readerForUpdating(tree).readValue("{" + yaml + "}");
        return this;
    }

    public String kind() {
        return tree.path("kind").asString();
    }

    public String name() {
        return tree.at("/metadata/name").asString();
    }

    /** The part at a JSON pointer, which is a missing node if there is none. */
    public JsonNode at(String pointer) {
        return tree.at(pointer);
    }

    public HasMetadata object() {
        return SERIALIZATION.unmarshal(toString());
    }

    @Override
    public String toString() {
        return tree.toString();
    }
}
