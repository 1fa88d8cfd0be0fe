package io.plimsoll.cloud.aws.template;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.autoscaling.model.LaunchConfiguration;
import software.amazon.awssdk.services.ec2.model.LaunchTemplateCpuOptions;
import software.amazon.awssdk.services.ec2.model.LaunchTemplateVersion;
import software.amazon.awssdk.services.ec2.model.ResponseLaunchTemplateData;

/**
 * Holds the facts of a launch template version or launch configuration that shape a node. The user data, which may
 * hold secrets, is not kept.
 *
 * @param disks sizes in GiB, by device
 * @param required the smallest type that its instance requirements allow, where it has those in place of a type
 */
record LaunchSettings(
        String id,
        @Nullable String type,
        @Nullable MachineType required,
        CpuOptions cpus,
        String image,
        Map<String, Integer> disks,
        boolean spot,
        KubeletFlags kubelet) {
    /** Holds a launch template's CPU options. Zero stands for the instance type's default. */
    record CpuOptions(int cores, int threadsPerCore) {
        static final CpuOptions DEFAULT = new CpuOptions(0, 0);

        static CpuOptions of(@Nullable LaunchTemplateCpuOptions options) {
            return options == null
                    ? DEFAULT
                    : new CpuOptions(
                            Objects.requireNonNullElse(options.coreCount(), 0),
                            Objects.requireNonNullElse(options.threadsPerCore(), 0));
        }

        int vCpusOn(MachineType type) {
            return equals(DEFAULT)
                    ? type.cpus()
                    : (cores > 0 ? cores : type.cores())
                            * (threadsPerCore > 0 ? threadsPerCore : type.cpus() / type.cores());
        }
    }

    /** Returns whether the two differ in something that cannot be changed on a running machine. */
    boolean differsInHardwareOrImage(LaunchSettings other) {
        return !Objects.equals(type, other.type)
                || !cpus.equals(other.cpus)
                || !image.equals(other.image)
                || !disks.equals(other.disks)
                || spot != other.spot;
    }

    static LaunchSettings of(LaunchTemplateVersion version) {
        ResponseLaunchTemplateData data = version.launchTemplateData();
        Map<String, Integer> disks = new LinkedHashMap<>();
        data.blockDeviceMappings().stream()
                .filter(disk -> disk.ebs() != null && disk.ebs().volumeSize() != null)
                .forEach(disk -> disks.put(disk.deviceName(), disk.ebs().volumeSize()));
        return new LaunchSettings(
                version.launchTemplateId() + "/" + version.versionNumber(),
                data.instanceTypeAsString(),
                data.instanceRequirements() == null ? null : MachineType.smallestOf(data.instanceRequirements()),
                CpuOptions.of(data.cpuOptions()),
                Objects.requireNonNullElse(data.imageId(), ""),
                disks,
                data.instanceMarketOptions() != null
                        && "spot".equals(data.instanceMarketOptions().marketTypeAsString()),
                KubeletFlags.parse(data.userData()));
    }

    static LaunchSettings of(LaunchConfiguration configuration) {
        Map<String, Integer> disks = new LinkedHashMap<>();
        configuration.blockDeviceMappings().stream()
                .filter(disk -> disk.ebs() != null && disk.ebs().volumeSize() != null)
                .forEach(disk -> disks.put(disk.deviceName(), disk.ebs().volumeSize()));
        return new LaunchSettings(
                configuration.launchConfigurationName(),
                configuration.instanceType(),
                null,
                CpuOptions.DEFAULT,
                Objects.requireNonNullElse(configuration.imageId(), ""),
                disks,
                !Objects.requireNonNullElse(configuration.spotPrice(), "").isEmpty(),
                KubeletFlags.parse(configuration.userData()));
    }
}
