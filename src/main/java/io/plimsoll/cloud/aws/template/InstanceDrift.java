package io.plimsoll.cloud.aws.template;

import com.google.common.base.Strings;
import io.plimsoll.cloud.aws.client.LookupCache;
import io.plimsoll.cloud.aws.group.Asg;
import io.plimsoll.model.group.Drift;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import software.amazon.awssdk.services.autoscaling.model.Instance;
import software.amazon.awssdk.services.autoscaling.model.LaunchTemplateOverrides;
import software.amazon.awssdk.services.autoscaling.model.LaunchTemplateSpecification;

/**
 * Compares the instances of one group with what it would launch now.
 *
 * @param managed whether EKS owns the group
 */
public record InstanceDrift(Asg group, boolean managed, LaunchVariantReader reader, LookupCache.Round round) {
    private static final String PARAMETER = "resolve:ssm:";

    /**
     * Judges one instance, and throws {@link io.plimsoll.cloud.CloudException} if a look-up fails.
     *
     * @param firstSeen the cache's mark from when the instance was first listed. Only a later answer can show it to be
     *     outdated, since an earlier one for {@code $Latest} may be older than the instance
     */
    public Drift of(Instance instance, long firstSeen) {
        String configuration = Strings.nullToEmpty(instance.launchConfigurationName());
        if (instance.launchTemplate() == null && configuration.isEmpty()) {
            return Drift.unknown("AWS does not say what it was launched from. It may have been attached to the group.");
        }
        if (group.launchTemplate().isEmpty()) {
            return ofConfiguration(configuration);
        }
        if (instance.launchTemplate() == null) {
            return Drift.outdated(
                    "It was launched from the launch configuration %s, and the group has a launch template."
                            .formatted(configuration));
        }
        if (!String.valueOf(instance.launchTemplate().version()).matches("\\d+")
                || instance.launchTemplate().launchTemplateId() == null) {
            return Drift.unknown("AWS does not say which version of its launch template it was launched from.");
        }
        // One way of launching it that still holds is enough, and a doubt outweighs a difference.
        return overridesFor(instance).stream()
                .map(override -> against(override, instance, firstSeen))
                .min(Comparator.comparing((Drift drift) -> drift.state() == Drift.State.OUTDATED)
                        .thenComparing(Drift::state))
                .orElseGet(() -> Drift.outdated(
                        "The group no longer lists its instance type, %s.".formatted(instance.instanceType())));
    }

    private Drift ofConfiguration(String own) {
        String wanted = group.described().launchConfigurationName();
        if (Strings.isNullOrEmpty(wanted)) {
            return Drift.unknown("AWS does not say what the group launches.");
        }
        return wanted.equals(own)
                ? Drift.CURRENT
                : Drift.outdated("It was not launched from the group's launch configuration, %s.".formatted(wanted));
    }

    /** Returns the overrides under which the group may launch the instance's type. An empty one stands for none. */
    private List<LaunchTemplateOverrides> overridesFor(Instance instance) {
        return group.overrides().isEmpty()
                ? List.of(LaunchTemplateOverrides.builder().build())
                : group.overrides().stream()
                        .filter(override -> override.instanceType() == null
                                || instance.instanceType() == null
                                || override.instanceType().equals(instance.instanceType()))
                        .toList();
    }

    private Drift against(LaunchTemplateOverrides override, Instance instance, long firstSeen) {
        LaunchTemplateSpecification template = Objects.requireNonNullElse(
                override.launchTemplateSpecification(), group.launchTemplate().orElseThrow());
        LaunchTemplateSpecification own = instance.launchTemplate();
        String launchedFrom = own.launchTemplateId() + "/" + own.version();
        LaunchSettings wanted = round.get(reader.template(template));
        if (!wanted.id().equals(launchedFrom)
                && !String.valueOf(template.version()).matches("\\d+")) {
            wanted = round.getAfter(reader.template(template), firstSeen);
        }
        if (!wanted.id().equals(launchedFrom)) {
            String difference = "It was launched from launch template %s, and the group has %s."
                    .formatted(title(launchedFrom), title(wanted.id()));
            // EKS writes labels and taints into the user data, and applies them to running nodes too.
            return managed && !wanted.differsInHardwareOrImage(round.get(reader.template(own)))
                    ? Drift.unknown(difference
                            + " They have the same image, type and disks, and EKS may have applied the rest in place.")
                    : Drift.outdated(difference);
        }
        if (hasOtherType(instance, wanted)) {
            return Drift.outdated("It has the instance type %s, and the group launches %s."
                    .formatted(instance.instanceType(), wanted.type()));
        }
        if (override.imageId() != null) {
            return ofImage(instance, override.imageId());
        }
        return wanted.image().startsWith(PARAMETER) ? ofParameter(instance, own, firstSeen) : Drift.CURRENT;
    }

    private boolean hasOtherType(Instance instance, LaunchSettings wanted) {
        return group.overrides().isEmpty()
                && wanted.type() != null
                && instance.instanceType() != null
                && !wanted.type().equals(instance.instanceType());
    }

    private Drift ofParameter(Instance instance, LaunchTemplateSpecification template, long firstSeen) {
        var resolved = reader.templateWithResolvedImage(template);
        Drift drift = ofImage(instance, round.get(resolved).image());
        return drift.state() == Drift.State.OUTDATED
                ? ofImage(instance, round.getAfter(resolved, firstSeen).image())
                : drift;
    }

    private static Drift ofImage(Instance instance, String wanted) {
        if (Strings.isNullOrEmpty(instance.imageId()) || !wanted.startsWith("ami-")) {
            return Drift.unknown("Its launch template is the group's, but AWS does not say whether its image is %s."
                    .formatted(wanted));
        }
        return wanted.equals(instance.imageId())
                ? Drift.CURRENT
                : Drift.outdated(
                        "It has the image %s, and the group launches %s.".formatted(instance.imageId(), wanted));
    }

    private static String title(String templateAndVersion) {
        return templateAndVersion.replace("/", " version ");
    }
}
