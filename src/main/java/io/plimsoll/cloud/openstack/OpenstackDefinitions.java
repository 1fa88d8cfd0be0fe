package io.plimsoll.cloud.openstack;

import static java.util.Objects.requireNonNull;

import io.plimsoll.cloud.openstack.client.Flavor;
import io.plimsoll.cloud.openstack.client.ServerGroup;
import io.plimsoll.cloud.openstack.settings.OpenstackServers;
import io.plimsoll.cloud.template.BetaLabels;
import io.plimsoll.cloud.template.TemplateTags;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.policy.ScaleDownOptions;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.Offering;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.openstack4j.model.image.v2.Image;

/** Derives a group's slice definition from its flavor, image and metadata. */
final class OpenstackDefinitions {
    static final Derived UNKNOWN =
            new Derived(new SliceDefinition(NodeTemplate.UNKNOWN, "", false, List.of()), ScaleDownOptions.NONE);

    private static final long MIB = 1L << 20;
    private static final long GIB = 1L << 30;

    /** These are the kubelet's defaults, which kOps does not change. */
    private static final long PODS = 110;

    private static final long EVICTION_MEMORY = 100 * MIB;

    private static final Map<String, String> ARCHITECTURES =
            Map.of("x86_64", "amd64", "aarch64", "arm64", "ppc64el", "ppc64le");

    private static final Pattern TAG_KEY = Pattern.compile(Pattern.quote(KopsNames.TAG_PREFIX) + "([^_]+)_(.+)");

    record Derived(SliceDefinition definition, ScaleDownOptions options) {}

    private OpenstackDefinitions() {}

    static Derived of(GroupServers group, ServerSpec spec, String region) {
        TemplateTags tags = templateTags(spec);
        NodeTemplate tagged = tags.template();
        if (tagged.knownTaints().isEmpty()) {
            // Metadata without taints does not show that the nodes have none.
            tagged = new NodeTemplate(tagged.allocatable(), tagged.labels(), null);
        }
        boolean gpusDeclared = tagged.allocatable().amounts().keySet().stream()
                .anyMatch(name -> Resources.isGpu(name) || name.startsWith("nvidia.com/"));
        NodeTemplate template =
                new NodeTemplate(allocatable(spec, gpusDeclared), labels(spec, region), null).overriddenBy(tagged);
        return new Derived(
                new SliceDefinition(
                                template,
                                spec.fingerprint(),
                                false,
                                group.quotas(spec.flavor()),
                                List.of(stockOutKey(group, spec)),
                                List.of())
                        .withOfferings(List.of(
                                new Offering(region, "", spec.flavor().name(), Market.ON_DEMAND, false, Map.of()))),
                tags.options(template.allocatable().gpus() > 0));
    }

    /** Reads Cluster Autoscaler's tags from the metadata, with their slashes restored. */
    private static TemplateTags templateTags(ServerSpec spec) {
        Map<String, String> tags = new TreeMap<>();
        spec.metadata().forEach((key, value) -> {
            Matcher parts = TAG_KEY.matcher(key);
            if (parts.matches()) {
                // kops-controller, which labels the node, reads every underscore as a slash. Elsewhere only the first
                // underscore after a dotted name is one, since a domain has no underscore.
                String name = spec.settings().kops() != null && key.startsWith(KopsNames.LABEL_PREFIX)
                        ? parts.group(2).replace('_', '/')
                        : parts.group(2).replaceFirst("^([^_]*\\.[^_]*)_", "$1/");
                tags.put(TemplateTags.PREFIX + parts.group(1) + "/" + name, value);
            }
        });
        return new TemplateTags(tags);
    }

    private static Resources allocatable(ServerSpec spec, boolean gpusDeclared) {
        Flavor flavor = spec.flavor();
        OpenstackServers.BootVolume volume = spec.settings().bootVolume();
        long disk = volume == null ? flavor.diskGib() : requireNonNull(volume.sizeGib());
        Map<String, Long> amounts = new HashMap<>(Map.of(
                Resources.CPU,
                flavor.vcpus() * 1000,
                // This is an estimate: the kernel keeps up to a twentieth.
                Resources.MEMORY,
                flavor.ramMib() * 95 / 100 * MIB - EVICTION_MEMORY,
                Resources.PODS,
                PODS,
                // The kubelet keeps a tenth free, and the file system takes about a twentieth.
                "ephemeral-storage",
                disk * GIB * 85 / 100 / MIB * MIB));
        if (!gpusDeclared) {
            amounts.putAll(flavor.gpus());
        }
        amounts.values().removeIf(amount -> amount <= 0);
        return new Resources(amounts);
    }

    private static Map<String, String> labels(ServerSpec spec, String region) {
        Image image = spec.image();
        String architecture = Stream.of(image.getAdditionalPropertyValue("hw_architecture"), image.getArchitecture())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("x86_64");
        Map<String, String> labels = new HashMap<>(Map.of(
                "kubernetes.io/os",
                "windows".equalsIgnoreCase(image.getAdditionalPropertyValue("os_type")) ? "windows" : "linux",
                "kubernetes.io/arch",
                ARCHITECTURES.getOrDefault(architecture, architecture),
                "node.kubernetes.io/instance-type",
                spec.flavor().name(),
                "topology.kubernetes.io/region",
                region));
        String zone = spec.settings().availabilityZone();
        if (zone != null) {
            labels.put(Node.ZONE_LABEL, zone);
            labels.put("topology.cinder.csi.openstack.org/zone", zone);
        }
        if (spec.settings().kops() != null) {
            labels.put("node-role.kubernetes.io/node", "");
        }
        labels.putAll(BetaLabels.of(labels));
        return labels;
    }

    /** Returns the key of the groups that share a stock-out. A strict policy limits it to one server group. */
    private static String stockOutKey(GroupServers group, ServerSpec spec) {
        ServerGroup serverGroup = group.serverGroup();
        return String.join(
                "/",
                spec.flavor().id(),
                Objects.requireNonNullElse(group.settings().availabilityZone(), ""),
                serverGroup != null && serverGroup.strict() ? serverGroup.id() : "");
    }
}
