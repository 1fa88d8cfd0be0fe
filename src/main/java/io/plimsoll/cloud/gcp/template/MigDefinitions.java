package io.plimsoll.cloud.gcp.template;

import com.github.benmanes.caffeine.cache.Cache;
import com.google.cloud.compute.v1.InstanceGroupManager;
import com.google.cloud.compute.v1.InstanceGroupManagerVersion;
import com.google.cloud.compute.v1.MachineType;
import com.google.common.hash.Hashing;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.gcp.client.ComputeApi;
import io.plimsoll.cloud.gcp.client.ComputeRef;
import io.plimsoll.cloud.gcp.mig.Mig;
import io.plimsoll.cloud.template.CommonTemplate;
import io.plimsoll.cloud.template.Topology;
import io.plimsoll.cloud.transport.CallResult;
import io.plimsoll.cloud.transport.CloudCaches;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.SliceDefinition;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Derives the slice definition of a managed instance group. Instance templates and machine types are immutable, so it
 * caches them.
 */
public final class MigDefinitions {
    /** The cache must expire, because a deleted template's name can be given to another. */
    private static final Duration CACHE_LIFETIME = Duration.ofHours(1);

    private final ComputeApi compute;
    private final Cache<ComputeRef, VmTemplate> templates;
    private final Cache<ComputeRef, CallResult<VmTemplate>> earlierTemplates;
    private final Cache<ComputeRef, MachineType> types;

    public MigDefinitions(ComputeApi compute, Clock clock) {
        this.compute = compute;
        this.templates = CloudCaches.staggered(clock, CACHE_LIFETIME);
        this.earlierTemplates = CloudCaches.staggered(clock, Duration.ofMinutes(10));
        this.types = CloudCaches.staggered(clock, CACHE_LIFETIME);
    }

    /** Returns the MIG's instance templates. It has two during a canary update. */
    public List<VmTemplate> templates(InstanceGroupManager mig) {
        return templateRefs(mig).stream()
                .map(ref -> CloudCaches.getOrRead(templates, ref, () -> VmTemplate.of(compute.template(ref))))
                .map(template -> template.patched(mig.getAllInstancesConfig().getProperties()))
                .toList();
    }

    static List<ComputeRef> templateRefs(InstanceGroupManager mig) {
        Stream<String> urls = mig.getVersionsCount() > 0
                ? mig.getVersionsList().stream().map(InstanceGroupManagerVersion::getInstanceTemplate)
                : Stream.of(mig.getInstanceTemplate());
        return urls.distinct().map(ComputeRef::of).toList();
    }

    /** Returns a template that a MIG no longer has. A failure is cached too, since the template may be gone for good. */
    VmTemplate earlierTemplate(ComputeRef ref) {
        return Optional.ofNullable(templates.getIfPresent(ref))
                .orElseGet(() -> CloudCaches.getOrRead(
                                earlierTemplates, ref, () -> CallResult.of(() -> VmTemplate.of(compute.template(ref))))
                        .get());
    }

    /** Describes the nodes that the MIG would launch. The amendment adds what a GKE pool says about its nodes. */
    public SliceDefinition of(Mig mig, UnaryOperator<NodeTemplate> amendment) {
        List<String> zones = mig.zones();
        List<VmShape> vms = templates(mig.manager()).stream()
                .flatMap(template -> typeNames(mig.manager(), template)
                        .map(name -> new VmShape(template, machineType(mig.ref().project(), zones, name))))
                .toList();
        Topology topology = new Topology(ComputeRef.regionOf(zones.get(0)), zones, "topology.gke.io/zone");
        NodeTemplate node = amendment.apply(vms.stream()
                .map(VmShape::node)
                .reduce(CommonTemplate::of)
                .orElseThrow()
                .overriddenBy(topology.template()));
        // The fingerprint is stored, so a change to this text makes Plimsoll forget what it learnt from the nodes.
        String launched = vms.stream()
                        .map(vm -> vm.template().digest() + vm.type().getName())
                        .sorted()
                        .toList() + " " + zones + node;
        return new SliceDefinition(
                        node,
                        Hashing.sha256()
                                .hashString(launched, StandardCharsets.UTF_8)
                                .toString(),
                        vms.stream().allMatch(vm -> vm.template().spot()),
                        vms.stream()
                                .flatMap(vm -> GcpQuotas.of(mig.ref(), vm))
                                .distinct()
                                .toList(),
                        // A regional MIG's stock-out does not show that each of its zones is out of stock.
                        vms.stream()
                                .map(vm -> String.join("+", zones) + "/" + vm.stockOutKey())
                                .distinct()
                                .toList(),
                        topology.zoneChoices())
                .withOfferings(vms.stream()
                        .map(vm -> vm.offering(topology.region()))
                        .distinct()
                        .toList());
    }

    private static Stream<String> typeNames(InstanceGroupManager mig, VmTemplate template) {
        List<String> flexible = mig.getInstanceFlexibilityPolicy().getInstanceSelectionsMap().values().stream()
                .flatMap(selection -> selection.getMachineTypesList().stream())
                .toList();
        return (flexible.isEmpty() ? Stream.of(template.properties().getMachineType()) : flexible.stream())
                .map(ComputeRef::lastPart)
                .distinct()
                .sorted();
    }

    /** Finds a machine type in any of the zones. It is the same in every zone that has it, but not every zone does. */
    private MachineType machineType(String project, List<String> zones, String name) {
        return CloudCaches.getOrRead(
                types, new ComputeRef(project, ComputeRef.GLOBAL, name), () -> lookUp(project, zones, name));
    }

    private MachineType lookUp(String project, List<String> zones, String name) {
        try {
            return compute.machineType(new ComputeRef(project, zones.get(0), name));
        } catch (CloudException failure) {
            if (zones.size() == 1 || !failure.isRefusal()) {
                throw failure;
            }
            return lookUp(project, zones.subList(1, zones.size()), name);
        }
    }
}
