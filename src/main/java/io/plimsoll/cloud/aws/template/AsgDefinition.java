package io.plimsoll.cloud.aws.template;

import io.plimsoll.cloud.aws.group.Asg;
import io.plimsoll.cloud.aws.group.ManagedNodeGroup;
import io.plimsoll.cloud.template.CommonTemplate;
import io.plimsoll.cloud.template.TemplateTags;
import io.plimsoll.cloud.template.Topology;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.policy.ScaleDownOptions;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.Offering;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import software.amazon.awssdk.services.autoscaling.model.InstancesDistribution;

/** Derives what a group's next node will be like, and which quotas and stock it draws on. */
public record AsgDefinition(
        Asg group, List<LaunchVariant> launches, Optional<ManagedNodeGroup> managed, String region) {
    private static final String SPOT = "spot";
    private static final String ON_DEMAND = "on-demand";

    public SliceDefinition slice() {
        NodeTemplate template = template();
        List<String> markets = markets();
        List<String> stock = stock(markets);
        return new SliceDefinition(
                        template,
                        fingerprint(template, markets),
                        markets.equals(List.of(SPOT)),
                        markets.stream()
                                .map(market -> quota(market.equals(SPOT)))
                                .filter(name -> !name.isEmpty())
                                .toList(),
                        stock,
                        topology().zoneChoices())
                .withOfferings(
                        offerings(markets, "windows".equals(template.labels().get("kubernetes.io/os"))));
    }

    /** Returns whether any of its machines may be spot, as they may if what it launches could not be read. */
    public boolean mayLaunchSpot() {
        return markets().contains(SPOT)
                || launches.stream()
                        .anyMatch(launch -> launch.settings().spot() || launch.equals(LaunchVariant.UNKNOWN));
    }

    /** Returns the name of a quota. It is empty for on-demand types of several classes, which no one quota stops. */
    public String quota(boolean spot) {
        if (spot) {
            return group.arnPrefix() + "/" + SPOT;
        }
        List<String> classes =
                types().stream().map(MachineType::quotaClass).distinct().toList();
        return classes.size() == 1 ? group.arnPrefix() + "/" + ON_DEMAND + "/" + classes.get(0) : "";
    }

    public ScaleDownOptions options(NodeTemplate template) {
        Map<String, String> tags = group.tags();
        managed.ifPresent(owner -> tags.putAll(owner.described().tags()));
        return new TemplateTags(tags).options(template.allocatable().gpus() > 0);
    }

    /** Hashes what is launched. The result is stored, so the text that is hashed must stay as it is. */
    private String fingerprint(NodeTemplate template, List<String> markets) {
        List<String> launchIds =
                launches.stream().map(launch -> launch.settings().id()).toList();
        String text =
                List.of(launchIds, types(), group.zones(), markets, template).toString();
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
    }

    private List<MachineType> types() {
        return launches.stream().flatMap(launch -> launch.types().stream()).toList();
    }

    /** Returns what all variants have in common, ignoring those whose instance types the region lacks. */
    private NodeTemplate template() {
        return launches.stream()
                .filter(launch -> !launch.types().isEmpty())
                .map(this::template)
                .reduce(CommonTemplate::of)
                .orElseGet(() -> template(launches.get(0)));
    }

    /** Merges what is known of a variant. Later sources win, but taints add up, since each sets only some. */
    private NodeTemplate template(LaunchVariant launch) {

        KubeletFlags kubelet = launch.settings().kubelet();
        List<NodeTemplate> sources = new ArrayList<>(List.of(
                new Ec2NodeEstimate(launch, managed).template(),
                topology().template(),
                new NodeTemplate(Resources.NONE, kubelet.labels(), kubelet.taints()),
                new TemplateTags(group.tags()).template()));
        managed.ifPresent(owner ->
                sources.addAll(List.of(new TemplateTags(owner.described().tags()).template(), owner.template())));
        Map<String, Taint> taints = new TreeMap<>();
        sources.forEach(source ->
                source.knownTaints().forEach(taint -> taints.put(taint.key() + ":" + taint.effect(), taint)));
        NodeTemplate merged = sources.stream().reduce(NodeTemplate.UNKNOWN, NodeTemplate::overriddenBy);
        return new NodeTemplate(merged.allocatable(), merged.labels(), List.copyOf(taints.values()));
    }

    private List<String> markets() {
        if (launches.stream().allMatch(launch -> launch.settings().spot())
                || managed.filter(ManagedNodeGroup::spot).isPresent()) {
            return List.of(SPOT);
        }
        int share = group.distribution()
                .map(InstancesDistribution::onDemandPercentageAboveBaseCapacity)
                .orElse(100);
        int base = group.distribution()
                .map(InstancesDistribution::onDemandBaseCapacity)
                .orElse(0);
        if (share == 100) {
            return List.of(ON_DEMAND);
        }
        return share == 0 && base == 0 ? List.of(SPOT) : List.of(ON_DEMAND, SPOT);
    }

    private List<String> stock(List<String> markets) {
        if (types().stream().anyMatch(type -> type.name().isEmpty())) {
            return List.of();
        }
        return types().stream()
                .flatMap(type -> group.zones().stream().map(zone -> type.name() + "/" + zone))
                .flatMap(kind -> markets.stream().map(market -> kind + "/" + market))
                .toList();
    }

    /** Returns none where AWS picks the type by its attributes. */
    private List<Offering> offerings(List<String> markets, boolean windows) {
        List<String> names = types().stream().map(MachineType::name).distinct().toList();
        List<Offering> offerings = new ArrayList<>();
        for (String name : names.contains("") ? List.<String>of() : names) {
            for (String zone : group.zones()) {
                markets.forEach(market -> offerings.add(new Offering(
                        region, zone, name, market.equals(SPOT) ? Market.SPOT : Market.ON_DEMAND, windows, Map.of())));
            }
        }
        return List.copyOf(offerings);
    }

    private Topology topology() {
        return new Topology(region, group.zones(), "topology.ebs.csi.aws.com/zone");
    }
}
