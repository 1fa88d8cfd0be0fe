package io.plimsoll.cloud.gcp.template;

import com.google.cloud.compute.v1.AttachedDisk;
import com.google.cloud.compute.v1.InstanceProperties;
import com.google.cloud.compute.v1.MachineType;
import io.plimsoll.cloud.template.BetaLabels;
import io.plimsoll.kubernetes.Quantities;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.Offering;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/** Estimates the node that an instance template and a machine type would produce. */
record VmShape(VmTemplate template, MachineType type) {
    private static final long MIB = 1L << 20;
    private static final long GIB = 1L << 30;
    private static final String STORAGE = "ephemeral-storage";
    private static final int DEFAULT_MAX_PODS = 110;
    private static final long LOCAL_SSD = 375 * GIB;

    /** A disk without a size has its image's, and Google's Linux images have this one. */
    private static final long SMALLEST_DISK_GIB = 10;

    /** In these x86 families a vCPU is a whole core. */
    private static final Set<String> ONE_THREAD = Set.of("t2d", "h3", "h4d");

    NodeTemplate node() {
        KubeEnv env = template.env();
        Resources allocatable = new Resources(Map.of(
                Resources.CPU,
                Math.max(0, cpus() * 1000L - env.reserved().get(Resources.CPU)),
                Resources.MEMORY,
                allocatable(Resources.MEMORY, memory(), "memory.available", "100Mi"),
                STORAGE,
                allocatable(STORAGE, fileSystem(), "nodefs.available", "10%"),
                Resources.PODS,
                (long) (env.platform().maxPods() > 0 ? env.platform().maxPods() : DEFAULT_MAX_PODS)));
        if (gpus() > 0) {
            allocatable = allocatable.with("nvidia.com/gpu", gpus());
        }
        Map<String, String> labels = new HashMap<>();
        labels.put("kubernetes.io/arch", arm() ? "arm64" : "amd64");
        labels.put("kubernetes.io/os", template.runs("windows") ? "windows" : "linux");
        labels.put("node.kubernetes.io/instance-type", type.getName());
        labels.putAll(BetaLabels.of(labels));
        labels.putAll(env.labels());
        return new NodeTemplate(allocatable.overriddenBy(env.extended()), labels, env.taints());
    }

    /** Returns the machine family. A type without one in its name, such as {@code custom-4-8192}, is an N1. */
    String family() {
        String first = type.getName().replaceFirst("-.*", "");
        return first.equals("custom") ? "n1" : first;
    }

    /** Returns a key that is equal for the VMs that one stock-out in a zone affects. */
    String stockOutKey() {
        InstanceProperties properties = template.properties();
        long ssds = localSsds();
        return String.join(
                "/",
                type.getName(),
                template.spot() ? "spot" : "standard",
                template.gpus(type).toString(),
                ssds + " SSDs",
                properties.getMinCpuPlatform(),
                properties.getReservationAffinity().getValuesList().toString());
    }

    /** Returns what is bought. A predefined type's price includes the GPUs and local SSDs that are built into it. */
    Offering offering(String region) {
        Map<String, Integer> addOns = new HashMap<>(template.gpus(type));
        if (!type.getName().contains("custom-")) {
            type.getAcceleratorsList().forEach(builtIn -> addOns.remove(builtIn.getGuestAcceleratorType()));
        }
        int attachedSsds = (int) localSsds() - type.getBundledLocalSsds().getPartitionCount();
        if (attachedSsds > 0) {
            addOns.put(Offering.LOCAL_SSD, attachedSsds);
        }
        return new Offering(
                region,
                "",
                type.getName(),
                template.spot() ? Market.SPOT : Market.ON_DEMAND,
                template.runs("windows"),
                addOns);
    }

    private long localSsds() {
        return template.properties().getDisksList().stream()
                .filter(disk -> disk.getType().equals("SCRATCH"))
                .count();
    }

    private boolean arm() {
        return type.getArchitecture().equals("ARM64")
                || template.env().platform().arch().equals("arm64")
                || family().matches("[a-z]\\d+a");
    }

    private int cpus() {
        boolean halved = template.properties().getAdvancedMachineFeatures().getThreadsPerCore() == 1
                && !arm()
                && !ONE_THREAD.contains(family());
        return halved ? Math.max(1, type.getGuestCpus() / 2) : type.getGuestCpus();
    }

    private long gpus() {
        int clientsPerGpu = KubeEnv.count(
                template.env().labels().getOrDefault("cloud.google.com/gke-max-shared-clients-per-gpu", ""));
        return template.gpus(type).values().stream().mapToLong(count -> count).sum() * Math.max(1, clientsPerGpu);
    }

    /** Estimates memory, less the kernel's page tables and a fixed part for itself and its bounce buffers. */
    private long memory() {
        long physical = type.getMemoryMb() * MIB;
        return physical - physical / 57 - (physical > 3 * GIB ? 88 : 24) * MIB;
    }

    /** Estimates the file system, less overhead. Container-Optimized OS keeps over 4 GiB for its own partitions. */
    private long fileSystem() {
        int ssds = template.env().platform().scratchSsds();
        if (ssds > 0) {
            return ssds * (LOCAL_SSD - LOCAL_SSD / 50);
        }
        AttachedDisk boot = template.bootDisk();
        long given = Math.max(boot.getDiskSizeGb(), boot.getInitializeParams().getDiskSizeGb());
        long disk = (given > 0 ? given : SMALLEST_DISK_GIB) * GIB;
        return template.runs("cos") ? disk - disk / 60 - 4250 * MIB : disk - disk / 31 - 200 * MIB;
    }

    private long allocatable(String resource, long capacity, String signal, String defaultThreshold) {
        long threshold = threshold(resource, capacity, template.env().eviction().getOrDefault(signal, ""))
                .orElseGet(() -> threshold(resource, capacity, defaultThreshold).orElseThrow());
        return Math.max(0, capacity - template.env().reserved().get(resource) - threshold);
    }

    private static OptionalLong threshold(String resource, long capacity, String text) {
        return text.matches("\\d{1,2}(\\.\\d+)?%")
                ? OptionalLong.of((long) (capacity * Double.parseDouble(text.replace("%", "")) / 100))
                : Quantities.parse(resource, text);
    }
}
