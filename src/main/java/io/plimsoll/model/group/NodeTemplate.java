package io.plimsoll.model.group;

import io.plimsoll.model.cluster.Resources;
import io.plimsoll.model.cluster.Taint;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a new node looks like, as far as one source knows.
 *
 * @param taints null when the source does not say, which is not the same as having none
 */
public record NodeTemplate(
        Resources allocatable,
        Map<String, String> labels,
        @Nullable List<Taint> taints) {
    public static final NodeTemplate UNKNOWN = new NodeTemplate(Resources.NONE, Map.of(), null);

    public NodeTemplate {
        labels = Collections.unmodifiableMap(new TreeMap<>(labels));
    }

    /** Field by field: each resource and each label by its name, the taints as a whole. */
    public NodeTemplate overriddenBy(NodeTemplate other) {
        Map<String, String> merged = new HashMap<>(labels);
        merged.putAll(other.labels);
        return new NodeTemplate(
                allocatable.overriddenBy(other.allocatable), merged, other.taints == null ? taints : other.taints);
    }

    public List<Taint> knownTaints() {
        return taints == null ? List.of() : taints;
    }

    /** Whether it says enough to place pods on. */
    public boolean sized() {
        return allocatable.get(Resources.CPU) > 0 && allocatable.get(Resources.MEMORY) > 0;
    }
}
