package io.plimsoll.cloud.openstack;

import io.plimsoll.kubernetes.Quantities;
import io.plimsoll.model.cluster.Resources;
import io.plimsoll.model.cluster.Taint;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.policy.ScaleDownOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cluster Autoscaler's tags in a server's metadata. Nova allows no slash in a key, so kOps writes underscores. */
record MetadataTags(Map<String, String> metadata) {
    private static final String PREFIX = "k8s.io_cluster-autoscaler_node-template_";
    private static final Pattern TAINT = Pattern.compile("(?:(.*):)?(NoSchedule|PreferNoSchedule|NoExecute)");

    NodeTemplate template() {
        Map<String, Long> amounts = new HashMap<>();
        tags("resources_")
                .forEach((name, text) -> Quantities.parse(name, text).ifPresent(amount -> amounts.put(name, amount)));
        List<Taint> taints = new ArrayList<>();
        tags("taint_").forEach((key, text) -> {
            Matcher parts = TAINT.matcher(text);
            if (parts.matches()) {
                taints.add(new Taint(key, Objects.requireNonNullElse(parts.group(1), ""), parts.group(2)));
            }
        });
        return new NodeTemplate(new Resources(amounts), tags("label_"), taints.isEmpty() ? null : taints);
    }

    ScaleDownOptions options(boolean gpus) {
        return ScaleDownOptions.read(tags("autoscaling-options_"), gpus);
    }

    private Map<String, String> tags(String kind) {
        Map<String, String> tags = new TreeMap<>();
        metadata.forEach((key, value) -> {
            if (key.startsWith(PREFIX + kind)) {
                // A domain has no underscore, so the first one after a dotted name was the slash.
                tags.put(key.substring((PREFIX + kind).length()).replaceFirst("^([^_]*\\.[^_]*)_", "$1/"), value);
            }
        });
        return tags;
    }
}
