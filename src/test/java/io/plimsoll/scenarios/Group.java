package io.plimsoll.scenarios;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The body that registers a node group of the kwok provider. */
public final class Group {
    private final String name;
    private final Map<String, Object> body = new HashMap<>(Map.of("provider", Map.of("kwok", Map.of())));
    private final Map<String, Object> template = new HashMap<>();

    private Group(String name) {
        this.name = name;
    }

    /** Without a template, which is then learnt from its nodes. */
    public static Group group(String name, int minSize, int maxSize) {
        return new Group(name).with("minSize", minSize).with("maxSize", maxSize);
    }

    /** Its new nodes have the size of a default {@link KwokNode}. */
    public Group sized() {
        return template("allocatable", Map.of("cpu", "4", "memory", "16Gi"));
    }

    public Group tainted(String key) {
        return template("taints", List.of(Map.of("key", key, "value", "true", "effect", "NoSchedule")));
    }

    public Group template(String field, Object value) {
        template.put(field, value);
        return with("template", template);
    }

    public Group with(String field, Object value) {
        body.put(field, value);
        return this;
    }

    public String name() {
        return name;
    }

    public Map<String, Object> body() {
        return body;
    }
}
