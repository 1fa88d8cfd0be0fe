package io.plimsoll.cloud.aws;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.autoscaling.model.LaunchConfiguration;
import software.amazon.awssdk.services.ec2.model.LaunchTemplateVersion;
import software.amazon.awssdk.services.ec2.model.ResponseLaunchTemplateData;

/**
 * What matters of a launch template's version or a launch configuration. The user data, which may hold secrets, is not kept.
 *
 * @param disks sizes in GiB, by device
 */
record Recipe(
        String id,
        @Nullable String type,
        String image,
        Map<String, Integer> disks,
        boolean spot,
        KubeletFlags kubelet) {
    static Recipe of(LaunchTemplateVersion version) {
        ResponseLaunchTemplateData data = version.launchTemplateData();
        Map<String, Integer> disks = new LinkedHashMap<>();
        data.blockDeviceMappings().stream()
                .filter(disk -> disk.ebs() != null && disk.ebs().volumeSize() != null)
                .forEach(disk -> disks.put(disk.deviceName(), disk.ebs().volumeSize()));
        return new Recipe(
                version.launchTemplateId() + "/" + version.versionNumber(),
                data.instanceTypeAsString(),
                Objects.requireNonNullElse(data.imageId(), ""),
                disks,
                data.instanceMarketOptions() != null
                        && "spot".equals(data.instanceMarketOptions().marketTypeAsString()),
                KubeletFlags.in(data.userData()));
    }

    static Recipe of(LaunchConfiguration configuration) {
        Map<String, Integer> disks = new LinkedHashMap<>();
        configuration.blockDeviceMappings().stream()
                .filter(disk -> disk.ebs() != null && disk.ebs().volumeSize() != null)
                .forEach(disk -> disks.put(disk.deviceName(), disk.ebs().volumeSize()));
        return new Recipe(
                configuration.launchConfigurationName(),
                configuration.instanceType(),
                Objects.requireNonNullElse(configuration.imageId(), ""),
                disks,
                !Objects.requireNonNullElse(configuration.spotPrice(), "").isEmpty(),
                KubeletFlags.in(configuration.userData()));
    }
}
