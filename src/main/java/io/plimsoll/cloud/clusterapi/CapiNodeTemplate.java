package io.plimsoll.cloud.clusterapi;

import io.plimsoll.cloud.template.BetaLabels;
import io.plimsoll.kubernetes.Quantities;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.policy.ScaleDownOptions;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out the node template of a group. Cluster Autoscaler's annotations override what the infrastructure provider
 * says.
 *
 * @param infrastructure the machine template, or a pool's own object; {@link CapiObject#NONE} if it could not be read
 */
record CapiNodeTemplate(CapiGroup group, CapiObject infrastructure) {
    static final String CAPACITY = "capacity.cluster-autoscaler.kubernetes.io/";

    private static final String OPTIONS = CapiClient.GROUP + "/autoscaling-options-";
    private static final String DISK = "ephemeral-storage";
    private static final long EVICTION_MARGIN = 100L << 20;
    private static final Pattern TAINT =
            Pattern.compile("([^=:]+)(?:=([^=:]*))?:(NoSchedule|NoExecute|PreferNoSchedule)");

    private static final Pattern DRIVER = Pattern.compile("([^=\\s]+)\\s*=\\s*(\\d{1,9})");

    /** Matches the labels of a Machine that Cluster API always copies to its node. */
    private static final Pattern PROPAGATED = Pattern.compile("(node-role\\.kubernetes\\.io"
            + "|([^/]+\\.)?node-restriction\\.kubernetes\\.io|([^/]+\\.)?node\\.cluster\\.x-k8s\\.io)(/.*)?");

    SliceDefinition definition() {
        NodeTemplate template = new NodeTemplate(allocatable(), labels(), taints());
        CapiObject object = group.object();
        String whole = String.join(
                " ",
                capacityKey(),
                object.text("/spec/template/spec/bootstrap/configRef/name"),
                object.text("/spec/template/spec/version"),
                template.toString());
        String fingerprint =
                UUID.nameUUIDFromBytes(whole.getBytes(StandardCharsets.UTF_8)).toString();
        return new SliceDefinition(
                new NodeTemplate(Resources.NONE, BetaLabels.of(template.labels()), null).overriddenBy(template),
                fingerprint,
                false,
                List.of(capacityKey()),
                List.of(capacityKey()),
                List.of(),
                attachLimits(),
                List.of());
    }

    /**
     * Returns the key of the capacity that it draws on. Only groups with one template and failure domain are known to
     * run out together.
     */
    String capacityKey() {
        return String.join(
                "/",
                group.object().namespace(),
                group.object().text("/spec/template/spec/infrastructureRef/kind"),
                group.object().text("/spec/template/spec/infrastructureRef/name"),
                group.object().text("/spec/template/spec/failureDomain"));
    }

    ScaleDownOptions options() {
        Map<String, String> options = new HashMap<>();
        group.object().annotations().forEach((key, value) -> {
            if (key.startsWith(OPTIONS)) {
                options.put(key.substring(OPTIONS.length()), value);
            }
        });
        boolean gpus = annotation("gpu-count").isPresent()
                || infrastructure.map("/status/capacity").keySet().stream().anyMatch(name -> name.endsWith("/gpu"));
        return ScaleDownOptions.read(options, gpus);
    }

    /**
     * Estimates allocatable from capacity, of which the kernel and the kubelet's default eviction margins keep some.
     */
    private Resources allocatable() {
        Map<String, Long> amounts = new TreeMap<>(Map.of(Resources.PODS, 110L));
        BiConsumer<String, String> put =
                (name, text) -> Quantities.parse(name, text).ifPresent(amount -> amounts.put(name, amount));
        infrastructure.map("/status/capacity").forEach(put);
        Map.of("cpu", Resources.CPU, "memory", Resources.MEMORY, "ephemeral-disk", DISK, "maxPods", Resources.PODS)
                .forEach((key, name) -> annotation(key).ifPresent(text -> put.accept(name, text)));
        annotation("gpu-type").ifPresent(name -> annotation("gpu-count").ifPresent(text -> put.accept(name, text)));
        amounts.computeIfPresent(Resources.MEMORY, (name, bytes) -> Math.max(0, bytes - bytes / 64 - EVICTION_MARGIN));
        amounts.computeIfPresent(DISK, (name, bytes) -> bytes - bytes / 10);
        return new Resources(amounts);
    }

    private Map<String, String> labels() {
        Map<String, String> info = infrastructure.map("/status/nodeInfo");
        Map<String, String> labels = group.object().map("/spec/template/metadata/labels");
        labels.keySet().removeIf(key -> !PROPAGATED.matcher(key).matches());
        labels.put("kubernetes.io/os", info.getOrDefault("operatingSystem", "linux"));
        labels.put("kubernetes.io/arch", info.getOrDefault("architecture", "amd64"));
        items("labels")
                .map(item -> item.split("=", 2))
                .filter(parts -> parts.length == 2 && !parts[0].isEmpty())
                .forEach(parts -> labels.put(parts[0], parts[1]));
        return labels;
    }

    /** Returns null if no taint is declared, because the bootstrap configuration may still add some. */
    private @Nullable List<Taint> taints() {
        Map<List<String>, Taint> taints = new LinkedHashMap<>();
        Stream.concat(
                        group.object()
                                .each("/spec/template/spec/taints")
                                // Cluster API sets these once, for something else to take off.
                                .filter(taint -> !taint.text("/propagation").equals("OnInitialization"))
                                .map(taint ->
                                        new Taint(taint.text("/key"), taint.text("/value"), taint.text("/effect"))),
                        items("taints")
                                .map(TAINT::matcher)
                                .filter(Matcher::matches)
                                .map(parts -> new Taint(
                                        parts.group(1), Objects.toString(parts.group(2), ""), parts.group(3))))
                .forEach(taint -> taints.put(List.of(taint.key(), taint.effect()), taint));
        return taints.isEmpty() ? null : List.copyOf(taints.values());
    }

    /** Reads the attach limits. As in Cluster Autoscaler, 0 means that the driver has no limit. */
    private Map<String, Integer> attachLimits() {
        Map<String, Integer> limits = new TreeMap<>();
        items("csi-driver")
                .map(DRIVER::matcher)
                .filter(Matcher::matches)
                .forEach(parts -> limits.put(parts.group(1), Integer.valueOf(parts.group(2))));
        limits.values().removeIf(limit -> limit == 0);
        return limits;
    }

    private Stream<String> items(String key) {
        return annotation(key).stream()
                .flatMap(list -> Stream.of(list.split(",")))
                .map(String::strip);
    }

    private Optional<String> annotation(String key) {
        return Optional.ofNullable(group.object().annotations().get(CAPACITY + key));
    }
}
