package io.plimsoll.cloud.aws;

import static io.plimsoll.cloud.aws.Xml.fields;
import static io.plimsoll.cloud.aws.Xml.items;
import static io.plimsoll.cloud.aws.Xml.members;

import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Fakes what a group launches: a launch template of its own, and the types and images that EC2 has. */
final class FakeLaunch {
    private static final Map<String, Xml.Part> TYPES = Map.of(
            "m5.xlarge", type("m5.xlarge", 4, 16, "x86_64", 4, 15),
            "m5a.xlarge", type("m5a.xlarge", 4, 16, "x86_64", 4, 15),
            "m6i.xlarge", type("m6i.xlarge", 4, 16, "x86_64", 4, 15),
            "m6g.xlarge", type("m6g.xlarge", 4, 16, "arm64", 4, 15),
            "c5.2xlarge", type("c5.2xlarge", 8, 16, "x86_64", 4, 15),
            "r5.large", type("r5.large", 2, 16, "x86_64", 3, 10),
            "m5.4xlarge", type("m5.4xlarge", 16, 64, "x86_64", 8, 30),
            "g6f.xlarge", type("g6f.xlarge", 4, 16, "x86_64", 4, 15),
            "g4dn.xlarge", type("g4dn.xlarge", 4, 16, "x86_64", 3, 10));
    private static final Map<String, Xml.Part> IMAGES = Map.of(
            "ami-linux", image("amazon-eks-node-al2023-x86_64-standard", null, "/dev/xvda", Map.of("/dev/xvda", 20)),
            "ami-windows",
                    image(
                            "Windows_Server-2022-English-Core-EKS_Optimized",
                            "windows",
                            "/dev/sda1",
                            Map.of("/dev/sda1", 50)),
            "ami-bottlerocket",
                    image("bottlerocket-aws-k8s-x86_64", null, "/dev/xvda", Map.of("/dev/xvda", 2, "/dev/xvdb", 20)));

    String type = "m5.xlarge";
    String image = "ami-linux";
    Map<String, Integer> disks = Map.of();
    byte[] userData = {};
    boolean spot;
    int version = 1;

    /** If set, the group names the version by this, such as $Latest, instead of its number. */
    String alias;

    boolean asConfiguration;
    List<Xml.Part> overrides = List.of();
    Integer onDemandShare;

    /** These are further fields of the launch template's data, as EC2 spells them. */
    Xml.Part requirements;

    Xml.Part cpuOptions;

    /** Holds the image of each version that {@link #newVersion} has left behind. */
    final Map<Integer, String> earlierImages = new HashMap<>();
    /** The image that the Systems Manager parameter names, if {@link #image} is one. */
    String parameterValue;

    void newVersion(String newImage) {
        earlierImages.put(version++, image);
        image = newImage;
    }

    String launchedImage() {
        return image.startsWith("resolve:ssm:") ? parameterValue : image;
    }

    void anyOf(String... types) {
        overrides = Stream.of(types).map(name -> fields("InstanceType", name)).toList();
    }

    Xml.Part inGroup(String group) {
        Xml.Part template = fields("LaunchTemplateId", "lt-" + group, "Version", alias == null ? version : alias);
        if (overrides.isEmpty()) {
            return asConfiguration ? fields("LaunchConfigurationName", group) : fields("LaunchTemplate", template);
        }
        return fields(
                "MixedInstancesPolicy",
                fields(
                        "LaunchTemplate",
                                fields(
                                        "LaunchTemplateSpecification",
                                        template,
                                        "Overrides",
                                        members(overrides.stream())),
                        "InstancesDistribution", fields("OnDemandPercentageAboveBaseCapacity", onDemandShare)));
    }

    Xml.Part template(String id, String asked, boolean resolvesImage) {
        int number = asked.startsWith("$") ? version : Integer.parseInt(asked);
        return fields(
                "launchTemplateId",
                id,
                "versionNumber",
                number,
                "launchTemplateData",
                fields(
                        "instanceType",
                        type,
                        "instanceRequirements",
                        requirements,
                        "cpuOptions",
                        cpuOptions,
                        "imageId",
                        resolvesImage
                                ? launchedImage()
                                : number == version ? image : earlierImages.getOrDefault(number, image),
                        "userData",
                        Base64.getEncoder().encodeToString(userData),
                        "instanceMarketOptions",
                        spot ? fields("marketType", "spot") : null,
                        "blockDeviceMappingSet",
                        disks(disks)));
    }

    Xml.Part configuration(String name) {
        return fields(
                "LaunchConfigurationName", name,
                "InstanceType", type,
                "ImageId", image,
                "SpotPrice", spot ? "0.1" : null,
                "BlockDeviceMappings",
                        members(disks.entrySet().stream()
                                .map(disk -> fields(
                                        "DeviceName", disk.getKey(), "Ebs", fields("VolumeSize", disk.getValue())))));
    }

    static Xml.Part types(List<String> names) {
        return items(names.stream().map(TYPES::get).filter(Objects::nonNull));
    }

    static Xml.Part images(List<String> ids) {
        return items(ids.stream().map(IMAGES::get).filter(Objects::nonNull));
    }

    private static Xml.Part disks(Map<String, Integer> sizes) {
        return items(sizes.entrySet().stream()
                .map(disk -> fields("deviceName", disk.getKey(), "ebs", fields("volumeSize", disk.getValue()))));
    }

    private static Xml.Part image(String name, String platform, String root, Map<String, Integer> sizes) {
        return fields(
                "name",
                name,
                "platform",
                platform,
                "architecture",
                "x86_64",
                "rootDeviceName",
                root,
                "blockDeviceMapping",
                disks(sizes));
    }

    private static Xml.Part type(String name, int cpus, int gib, String architecture, int interfaces, int addresses) {
        return fields(
                "instanceType", name,
                "vCpuInfo", fields("defaultVCpus", cpus, "defaultCores", cpus / 2),
                "memoryInfo", fields("sizeInMiB", gib * 1024),
                "processorInfo", fields("supportedArchitectures", items(Stream.of(architecture))),
                "networkInfo", fields("maximumNetworkInterfaces", interfaces, "ipv4AddressesPerInterface", addresses),
                "gpuInfo",
                        name.startsWith("g")
                                ? fields(
                                        "gpus",
                                        items(Stream.of(fields(
                                                "manufacturer",
                                                "NVIDIA",
                                                "count",
                                                name.startsWith("g6f") ? 0 : 1,
                                                "logicalGpuCount",
                                                1))))
                                : null);
    }
}
