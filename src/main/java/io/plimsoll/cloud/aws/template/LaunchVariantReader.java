package io.plimsoll.cloud.aws.template;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.aws.client.AwsClients;
import io.plimsoll.cloud.aws.client.LookupCache;
import io.plimsoll.cloud.aws.client.LookupCache.Freshness;
import io.plimsoll.cloud.aws.client.LookupCache.Lookup;
import io.plimsoll.cloud.aws.group.Asg;
import io.plimsoll.cloud.aws.template.LaunchVariant.Ami;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import software.amazon.awssdk.services.autoscaling.model.LaunchTemplateOverrides;
import software.amazon.awssdk.services.autoscaling.model.LaunchTemplateSpecification;
import software.amazon.awssdk.services.ec2.model.Filter;

/** Finds out what a group launches: its launch template or configuration, its image and its machine types. */
public record LaunchVariantReader(AwsClients aws) {

    /** Returns what the group launches. There are several variants where overrides have their own template or image. */
    public List<LaunchVariant> read(Asg group, LookupCache.Round round) {
        LaunchSettings usual = round.get(group.launchTemplate()
                .map(this::template)
                .orElseGet(() -> configuration(String.valueOf(group.described().launchConfigurationName()))));
        Map<Source, List<LaunchTemplateOverrides>> sources = new LinkedHashMap<>();
        for (LaunchTemplateOverrides override : group.overrides()) {
            LaunchSettings settings = override.launchTemplateSpecification() == null
                    ? usual
                    : round.get(template(override.launchTemplateSpecification()));
            Source source = new Source(settings, Objects.requireNonNullElse(override.imageId(), settings.image()));
            sources.computeIfAbsent(source, key -> new ArrayList<>()).add(override);
        }
        if (sources.isEmpty()) {
            sources.put(new Source(usual, usual.image()), List.of());
        }
        return sources.entrySet().stream()
                .map(source -> launch(source.getKey(), source.getValue(), round))
                .toList();
    }

    private record Source(LaunchSettings settings, String image) {}

    private LaunchVariant launch(Source source, List<LaunchTemplateOverrides> overrides, LookupCache.Round round) {
        List<String> names = overrides.stream()
                .map(LaunchTemplateOverrides::instanceType)
                .filter(Objects::nonNull)
                .sorted()
                .toList();
        List<MachineType> required = overrides.stream()
                .map(LaunchTemplateOverrides::instanceRequirements)
                .filter(Objects::nonNull)
                .map(MachineType::smallestOf)
                .toList();
        if (names.isEmpty() && required.isEmpty()) {
            names = Stream.ofNullable(source.settings().type()).toList();
            required = Stream.ofNullable(source.settings().required()).toList();
        }
        List<MachineType> types = new ArrayList<>(names.isEmpty() ? List.of() : round.get(types(names)));
        types.addAll(required);
        // An image may also be given as the name of a parameter, which takes a further permission to read.
        Ami image = source.image().startsWith("ami-") ? round.get(image(source.image())) : Ami.UNKNOWN;
        return new LaunchVariant(source.settings(), image, types);
    }

    Lookup<LaunchSettings> template(LaunchTemplateSpecification template) {
        return template(template, /* resolvesImage= */ false);
    }

    /** Looks the template up with the image that its Systems Manager parameter now names, which takes a further permission. */
    Lookup<LaunchSettings> templateWithResolvedImage(LaunchTemplateSpecification template) {
        return template(template, /* resolvesImage= */ true);
    }

    private Lookup<LaunchSettings> template(LaunchTemplateSpecification template, boolean resolvesImage) {
        String version = Objects.requireNonNullElse(template.version(), "$Default");
        String id = template.launchTemplateId();
        String name = id == null ? template.launchTemplateName() : null;
        String title = "launch template " + (id == null ? name : id);
        return new Lookup<>(
                List.of(title, version, resolvesImage),
                () -> aws
                        .ec2()
                        .describeLaunchTemplateVersions(request -> request.launchTemplateId(id)
                                .launchTemplateName(name)
                                .resolveAlias(resolvesImage ? true : null)
                                .versions(version))
                        .launchTemplateVersions()
                        .stream()
                        .findFirst()
                        .map(LaunchSettings::of)
                        .orElseThrow(
                                () -> CloudException.refused("AWS has no version %s of %s.".formatted(version, title))),
                found -> resolvesImage || version.startsWith("$")
                        ? Freshness.REFRESH_AFTER_A_MINUTE
                        : Freshness.REFRESH_AFTER_A_DAY);
    }

    private Lookup<LaunchSettings> configuration(String name) {
        return new Lookup<>(
                List.of("launch configuration", name),
                () -> aws
                        .autoScaling()
                        .describeLaunchConfigurations(request -> request.launchConfigurationNames(name))
                        .launchConfigurations()
                        .stream()
                        .findFirst()
                        .map(LaunchSettings::of)
                        .orElseThrow(
                                () -> CloudException.refused("AWS has no launch configuration %s.".formatted(name))),
                found -> Freshness.REFRESH_AFTER_A_DAY);
    }

    /** Looks the types up by a filter, so that AWS omits one that the region lacks instead of refusing all. */
    private Lookup<List<MachineType>> types(List<String> names) {
        return new Lookup<>(
                List.of("types", names),
                () -> aws
                        .ec2()
                        .describeInstanceTypesPaginator(request -> request.filters(filter("instance-type", names)))
                        .instanceTypes()
                        .stream()
                        .map(MachineType::of)
                        .sorted(Comparator.comparing(MachineType::name))
                        .toList(),
                found -> found.isEmpty() ? Freshness.REFRESH_AFTER_A_MINUTE : Freshness.REFRESH_AFTER_A_DAY);
    }

    private Lookup<Ami> image(String id) {
        return new Lookup<>(
                List.of("image", id),
                () -> aws
                        .ec2()
                        .describeImages(
                                request -> request.includeDeprecated(true).filters(filter("image-id", List.of(id))))
                        .images()
                        .stream()
                        .findFirst()
                        .map(Ami::of)
                        .orElse(Ami.UNKNOWN),
                found -> found.equals(Ami.UNKNOWN) ? Freshness.REFRESH_AFTER_A_MINUTE : Freshness.REFRESH_AFTER_A_DAY);
    }

    private static Filter filter(String name, List<String> values) {
        return Filter.builder().name(name).values(values).build();
    }
}
