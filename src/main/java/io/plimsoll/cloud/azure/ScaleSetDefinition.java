package io.plimsoll.cloud.azure;

import com.azure.resourcemanager.compute.models.OperatingSystemTypes;
import com.azure.resourcemanager.compute.models.VMSizeProperties;
import com.azure.resourcemanager.compute.models.VirtualMachineScaleSetHardwareProfile;
import com.azure.resourcemanager.compute.models.VirtualMachineScaleSetManagedDiskParameters;
import com.azure.resourcemanager.compute.models.VirtualMachineScaleSetOSDisk;
import com.azure.resourcemanager.compute.models.VirtualMachineScaleSetOSProfile;
import com.azure.resourcemanager.compute.models.VirtualMachineScaleSetStorageProfile;
import com.azure.resourcemanager.compute.models.VirtualMachineScaleSetVMProfile;
import io.plimsoll.cloud.template.BetaLabels;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.Offering;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Derives what a scale set's next node is like.
 *
 * @param size null if it could not be read
 */
record ScaleSetDefinition(
        ScaleSet set, @Nullable AksPool pool, @Nullable VmSize size) {
    static final int DEFAULT_MAX_PODS = 110;

    private static final long MIB = 1L << 20;
    private static final long GIB = 1L << 30;
    private static final long EVICTION_THRESHOLD = 100 * MIB;
    private static final int DEFAULT_DISK_GIB = 30;

    SliceDefinition derive() {
        NodeTemplate tagged = ScaleSetTags.template(set).template();
        NodeTemplate ofPool = pool == null ? NodeTemplate.UNKNOWN : pool.template(set.spot());
        List<Taint> taints = Stream.concat(ofPool.knownTaints().stream(), tagged.knownTaints().stream())
                .distinct()
                .toList();
        NodeTemplate declared = new NodeTemplate(podsAndStorage(), basicLabels(), null)
                .overriddenBy(ofPool)
                .overriddenBy(new NodeTemplate(tagged.allocatable(), tagged.labels(), taints));
        List<String> zones = set.zones();
        NodeTemplate known = size == null ? declared : hardware(size, tagged).overriddenBy(declared);
        return new SliceDefinition(
                        new NodeTemplate(Resources.NONE, likelyLabels(known), null).overriddenBy(known),
                        fingerprint(declared),
                        set.spot(),
                        quotas().map(set::quota).toList(),
                        List.of(AzureNames.lowerCase(String.join(
                                "/",
                                set.location(),
                                String.join("+", zones),
                                set.size(),
                                set.spot() ? "spot" : "regular"))),
                        zones.size() < 2
                                ? List.of()
                                : zones.stream()
                                        .map(zone -> Map.of(Node.ZONE_LABEL, zone))
                                        .toList())
                .withOfferings(List.of(new Offering(
                        AzureNames.lowerCase(set.location()),
                        "",
                        set.size(),
                        set.spot() ? Market.SPOT : Market.ON_DEMAND,
                        windows(),
                        Map.of())));
    }

    private Map<String, String> basicLabels() {
        Map<String, String> labels = new HashMap<>(Map.of(
                "kubernetes.io/os", windows() ? "windows" : "linux",
                "node.kubernetes.io/instance-type", size == null ? set.size() : size.name(),
                "topology.kubernetes.io/region", set.location()));
        if (set.zones().size() == 1) {
            labels.put(Node.ZONE_LABEL, set.zones().get(0));
        } else if (set.zones().isEmpty()) {
            // Without zones, a node has its fault domain for one, and the disk driver gives it none.
            labels.put(Node.ZONE_LABEL, "0");
            labels.put("topology.disk.csi.azure.com/zone", "");
        }
        return labels;
    }

    /**
     * Returns the pod limit and the storage. The file system takes about 4% of the disk, and the kubelet keeps a tenth
     * of the rest free.
     */
    private Resources podsAndStorage() {
        long disk = disk().map(VirtualMachineScaleSetOSDisk::diskSizeGB).orElse(DEFAULT_DISK_GIB);
        return new Resources(Map.of(Resources.PODS, (long) pods(), "ephemeral-storage", disk * 1024 * 86 / 100 * MIB));
    }

    /** Estimates CPU, memory and GPUs. What is reserved outside AKS is not known until the first node shows it. */
    private NodeTemplate hardware(VmSize vm, NodeTemplate tagged) {
        long cpus = set.profile()
                .map(VirtualMachineScaleSetVMProfile::hardwareProfile)
                .map(VirtualMachineScaleSetHardwareProfile::vmSizeProperties)
                .map(VMSizeProperties::vCpusAvailable)
                .orElse(vm.cpus());
        long millicores = cpus * 1000;
        long memory = vm.memory() * 97 / 100 - 64 * MIB - EVICTION_THRESHOLD;
        Map<String, String> labels = new HashMap<>(Map.of("kubernetes.io/arch", vm.architecture()));
        if (pool != null) {
            // AKS's documented reservations, from its version 1.29 on.
            millicores -= cpus == 1 ? 60 : 60 + 20 * Math.min(cpus, 4) + 10 * Math.max(cpus - 4, 0);
            memory -= Math.min((20L * pods() + 50) * MIB, vm.memory() / 4) + (windows() ? 2 * GIB : 0);
            if (vm.nvidiaGpus() > 0) {
                labels.putAll(Map.of("accelerator", "nvidia", "kubernetes.azure.com/accelerator", "nvidia"));
            }
        }
        Resources allocatable =
                new Resources(Map.of(Resources.CPU, millicores, Resources.MEMORY, Math.max(0, memory / MIB * MIB)));
        // A tag that names NVIDIA's devices replaces the guess, whatever it calls them.
        boolean declared =
                tagged.allocatable().amounts().keySet().stream().anyMatch(name -> name.startsWith("nvidia.com/"));
        int gpus = declared ? 0 : vm.nvidiaGpus() * (pool == null ? 1 : pool.devicesPerGpu());
        return new NodeTemplate(gpus > 0 ? allocatable.with("nvidia.com/gpu", gpus) : allocatable, labels, null);
    }

    /** Returns labels that the fingerprint omits, so that a billing tag does not void what nodes have shown. */
    private Map<String, String> likelyLabels(NodeTemplate known) {
        Map<String, String> labels = new HashMap<>(BetaLabels.of(known.labels()));
        if (pool == null) {
            // AKS says what a pool's labels are. Elsewhere, users of Cluster Autoscaler may declare them by plain tags.
            labels.putAll(ScaleSetTags.labels(set));
            return labels;
        }
        Map<String, String> ofDisk = new HashMap<>(Map.of(
                "storageprofile",
                disk().map(VirtualMachineScaleSetOSDisk::diffDiskSettings).isPresent() ? "ephemeral" : "managed"));
        disk().map(VirtualMachineScaleSetOSDisk::managedDisk)
                .map(VirtualMachineScaleSetManagedDiskParameters::storageAccountType)
                .ifPresent(type -> ofDisk.put("storagetier", type.toString()));
        labels.putAll(ofDisk);
        ofDisk.forEach((key, value) -> labels.put("kubernetes.azure.com/" + key, value));
        if (pool.text("enableFIPS").equals("true")) {
            labels.put("kubernetes.azure.com/fips_enabled", "true");
        }
        return labels;
    }

    private Stream<String> quotas() {
        return set.spot()
                ? Stream.of("LowPriority")
                : Stream.concat(
                        Stream.of("Total Regional"), Stream.ofNullable(size).map(VmSize::family));
    }

    /** Hashes what is launched, leaving out the VM size's facts, which cannot always be read. The result is stored. */
    private String fingerprint(NodeTemplate declared) {
        String image = storage()
                .map(VirtualMachineScaleSetStorageProfile::imageReference)
                .map(reference -> String.join(
                        "/",
                        reference.id(),
                        reference.sharedGalleryImageId(),
                        reference.communityGalleryImageId(),
                        reference.offer(),
                        reference.sku(),
                        reference.version()))
                .orElse("");
        String all = List.of(
                        declared.allocatable().quantities(),
                        declared.labels(),
                        declared.knownTaints(),
                        set.zones(),
                        image)
                .toString();
        return UUID.nameUUIDFromBytes(AzureNames.lowerCase(all).getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    private int pods() {
        return pool == null ? DEFAULT_MAX_PODS : pool.maxPods();
    }

    private boolean windows() {
        return disk().map(VirtualMachineScaleSetOSDisk::osType)
                        .filter(OperatingSystemTypes.WINDOWS::equals)
                        .isPresent()
                || set.profile()
                        .map(VirtualMachineScaleSetVMProfile::osProfile)
                        .map(VirtualMachineScaleSetOSProfile::windowsConfiguration)
                        .isPresent();
    }

    private Optional<VirtualMachineScaleSetOSDisk> disk() {
        return storage().map(VirtualMachineScaleSetStorageProfile::osDisk);
    }

    private Optional<VirtualMachineScaleSetStorageProfile> storage() {
        return set.profile().map(VirtualMachineScaleSetVMProfile::storageProfile);
    }
}
