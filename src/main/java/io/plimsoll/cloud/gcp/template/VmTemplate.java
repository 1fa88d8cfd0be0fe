package io.plimsoll.cloud.gcp.template;

import com.google.cloud.compute.v1.AttachedDisk;
import com.google.cloud.compute.v1.InstanceProperties;
import com.google.cloud.compute.v1.InstancePropertiesPatch;
import com.google.cloud.compute.v1.Items;
import com.google.cloud.compute.v1.MachineType;
import com.google.common.hash.Hashing;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Message;
import io.plimsoll.cloud.gcp.client.ComputeRef;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Holds the parts of an instance template that are safe to cache.
 *
 * @param properties without the metadata, which may hold secrets
 * @param cluster what GKE and kOps put in the metadata as {@code cluster-name}; empty if nothing
 * @param digest of all the template's properties, and not of its name
 */
public record VmTemplate(InstanceProperties properties, KubeEnv env, String cluster, String digest) {
    public static final String POOL_LABEL = "cloud.google.com/gke-nodepool";

    public static VmTemplate of(InstanceProperties properties) {
        Map<String, String> metadata = properties.getMetadata().getItemsList().stream()
                .collect(Collectors.toMap(Items::getKey, Items::getValue, (first, last) -> last));
        return new VmTemplate(
                properties.toBuilder().clearMetadata().build(),
                KubeEnv.read(metadata.getOrDefault(KubeEnv.KEY, "")),
                metadata.getOrDefault("cluster-name", ""),
                digest(properties));
    }

    /** Applies a MIG's all-instances configuration. */
    VmTemplate patched(InstancePropertiesPatch patch) {
        String kubeEnv = patch.getMetadataMap().get(KubeEnv.KEY);
        return new VmTemplate(
                properties, kubeEnv == null ? env : KubeEnv.read(kubeEnv), cluster, digest + digest(patch));
    }

    /** Returns whether the two differ in something that cannot be changed on a running VM. */
    boolean differsInHardwareOrImage(VmTemplate other) {
        return !hardwareAndImage().equals(other.hardwareAndImage());
    }

    private List<?> hardwareAndImage() {
        List<?> disks = properties.getDisksList().stream()
                .map(AttachedDisk::getInitializeParams)
                .map(disk -> List.of(disk.getSourceImage(), disk.getDiskType(), disk.getDiskSizeGb()))
                .toList();
        return List.of(properties.getMachineType(), properties.getGuestAcceleratorsList(), disks, spot());
    }

    boolean spot() {
        return properties.getScheduling().getPreemptible()
                || properties.getScheduling().getProvisioningModel().equals("SPOT");
    }

    AttachedDisk bootDisk() {
        return properties.getDisksList().stream()
                .filter(AttachedDisk::getBoot)
                .findFirst()
                .orElse(AttachedDisk.getDefaultInstance());
    }

    /** Tells whether the VMs run this operating system, by {@code kube-env} or else by the image's name. */
    boolean runs(String system) {
        String declared = env.platform().os() + " " + env.platform().distribution();
        String image = bootDisk().getInitializeParams().getSourceImage();
        return Pattern.compile("\\b" + system)
                .matcher(declared.isBlank() ? image : declared)
                .find();
    }

    /** Counts the NVIDIA GPUs of each type, both attached and built into the machine type. */
    Map<String, Integer> gpus(MachineType type) {
        Map<String, Integer> gpus = new TreeMap<>();
        type.getAcceleratorsList()
                .forEach(builtIn -> gpus.put(builtIn.getGuestAcceleratorType(), builtIn.getGuestAcceleratorCount()));
        properties
                .getGuestAcceleratorsList()
                .forEach(added ->
                        gpus.put(ComputeRef.lastPart(added.getAcceleratorType()), added.getAcceleratorCount()));
        gpus.keySet().removeIf(name -> !name.startsWith("nvidia-"));
        return gpus;
    }

    private static String digest(Message message) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CodedOutputStream stream = CodedOutputStream.newInstance(bytes);
        // Otherwise the order of a map's entries is that of the reply.
        stream.useDeterministicSerialization();
        try {
            message.writeTo(stream);
            stream.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Hashing.sha256().hashBytes(bytes.toByteArray()).toString();
    }
}
