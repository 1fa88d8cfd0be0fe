package io.plimsoll.cloud.aws;

import static io.plimsoll.cloud.aws.Xml.fields;
import static io.plimsoll.cloud.aws.Xml.items;
import static io.plimsoll.cloud.aws.Xml.members;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Holds a fake AWS account's resources, and answers for its services. */
final class FakeAccount {
    static final String ROLE = "arn:aws:iam::123456789012:role/plimsoll";

    final Map<String, FakeGroup> groups = new LinkedHashMap<>();

    /** Holds EKS's clusters and node groups, by the paths that they are read from. */
    final Map<String, Map<String, Object>> eks = new HashMap<>();

    int pageSize = 100;
    /** An assumed role lasts this long by the system's clock, since the SDK reads no other. */
    Duration roleLasts = Duration.ofHours(1);

    Xml.Part answer(String action, Map<String, String> form) {
        return switch (action) {
            case "SetDesiredCapacity" ->
                done(() -> group(form).setDesired(Integer.parseInt(form.get("DesiredCapacity"))));
            case "SetInstanceProtection" -> done(() -> protect(form));
            case "TerminateInstanceInAutoScalingGroup" -> done(() -> terminate(form));
            case "GetCallerIdentity" -> fields("Arn", "arn:aws:iam::123456789012:user/plimsoll");
            case "AssumeRole" -> assume(form);
            case "DescribeSpotInstanceRequests" ->
                fields(
                        "spotInstanceRequestSet",
                        items(instances()
                                .filter(member -> member.spotStatus != null
                                        && member.spotStatus.matches(
                                                form.get("Filter.1.Value.1").replace("*", ".*")))
                                .map(member -> fields(
                                        "instanceId",
                                        member.id,
                                        "status",
                                        fields("code", member.spotStatus, "updateTime", member.spotStatusAt)))));
            case "DescribeInstanceStatus" ->
                fields(
                        "instanceStatusSet",
                        items(instances()
                                .filter(member -> !member.events.isEmpty())
                                .map(member ->
                                        fields("instanceId", member.id, "eventsSet", items(member.events.stream())))));
            default -> describe(action.replace("Describe", ""), form);
        };
    }

    private Xml.Part describe(String what, Map<String, String> form) {
        return switch (what) {
            case "AutoScalingGroups" -> page(form);
            case "ScalingActivities" ->
                fields("Activities", members(group(form).activities.stream().limit(100)));
            case "Policies" -> fields("ScalingPolicies", policies());
            case "ScheduledActions" ->
                fields("ScheduledUpdateGroupActions", named("ScheduledActionName", group -> group.schedule));
            case "InstanceRefreshes" ->
                fields(
                        "InstanceRefreshes",
                        members(Stream.ofNullable(group(form).refresh)
                                .map(status -> fields(
                                        "InstanceRefreshId",
                                        "r-1",
                                        "Status",
                                        status,
                                        "DesiredConfiguration",
                                        group(form).refreshesTo))));
            case "LaunchConfigurations" ->
                fields(
                        "LaunchConfigurations",
                        members(values(form, "LaunchConfigurationNames.member.").stream()
                                .map(name -> groups.get(name).launch.configuration(name))));
            case "LaunchTemplateVersions" ->
                fields(
                        "launchTemplateVersionSet",
                        items(Stream.of(form.get("LaunchTemplateId"))
                                .map(id -> groups.get(id.substring("lt-".length()))
                                        .launch
                                        .template(
                                                id,
                                                form.get("LaunchTemplateVersion.1"),
                                                form.containsKey("ResolveAlias")))));
            case "InstanceTypes" -> fields("instanceTypeSet", FakeLaunch.types(values(form, "Filter.1.Value.")));
            case "Images" -> fields("imagesSet", FakeLaunch.images(values(form, "Filter.1.Value.")));
            default -> throw new FakeAwsError(400, "InvalidAction", what);
        };
    }

    private Stream<FakeGroup.Member> instances() {
        return groups.values().stream().flatMap(group -> group.members.stream());
    }

    private Xml.Part page(Map<String, String> form) {
        List<String> names = values(form, "AutoScalingGroupNames.member.");
        int size = Integer.parseInt(form.getOrDefault("MaxRecords", "50"));
        if (size > 100 || names.size() > size) {
            throw FakeAwsError.invalid("The number of group names that may be passed in is limited to " + size);
        }
        List<FakeGroup> all = names.isEmpty()
                ? List.copyOf(groups.values())
                : names.stream().map(groups::get).filter(Objects::nonNull).toList();
        int from = Integer.parseInt(form.getOrDefault("NextToken", "0"));
        int to = Math.min(all.size(), from + Math.min(size, pageSize));
        return fields(
                "AutoScalingGroups",
                members(all.subList(from, to).stream().map(FakeGroup::describeLate)),
                "NextToken",
                to < all.size() ? to : null);
    }

    private void protect(Map<String, String> form) {
        List<String> ids = values(form, "InstanceIds.member.");
        List<FakeGroup.Member> named = group(form).members.stream()
                .filter(member -> ids.contains(member.id) && member.state.equals("InService"))
                .toList();
        if (ids.isEmpty() || ids.size() > 50 || named.size() < ids.size()) {
            throw FakeAwsError.invalid("Name 1 to 50 instances that are InService in the group.");
        }
        named.forEach(member -> member.protectedFromScaleIn = Boolean.parseBoolean(form.get("ProtectedFromScaleIn")));
    }

    private void terminate(Map<String, String> form) {
        for (FakeGroup group : groups.values()) {
            for (FakeGroup.Member member : group.members) {
                if (member.id.equals(form.get("InstanceId"))) {
                    group.terminate(member, Boolean.parseBoolean(form.get("ShouldDecrementDesiredCapacity")));
                    return;
                }
            }
        }
        throw FakeAwsError.invalid(
                "Instance Id not found - No managed instance found for instance ID: " + form.get("InstanceId"));
    }

    private Xml.Part assume(Map<String, String> form) {
        if (!ROLE.equals(form.get("RoleArn")) || !"agreed".equals(form.get("ExternalId"))) {
            throw FakeAwsError.denied();
        }
        return fields(
                "Credentials",
                fields(
                        "AccessKeyId",
                        "role",
                        "SecretAccessKey",
                        Signatures.SECRETS.get("role"),
                        "SessionToken",
                        "role-token",
                        "Expiration",
                        Instant.now().plus(roleLasts)));
    }

    private Xml.Part policies() {
        return members(groups.values().stream()
                .filter(group -> group.policy != null)
                .map(group -> fields(
                        "AutoScalingGroupName",
                        group.name,
                        "PolicyName",
                        group.policy,
                        "PolicyType",
                        group.prediction == null ? "SimpleScaling" : "PredictiveScaling",
                        "PredictiveScalingConfiguration",
                        group.prediction)));
    }

    private Xml.Part named(String field, Function<FakeGroup, String> name) {
        return members(groups.values().stream()
                .filter(group -> name.apply(group) != null)
                .map(group -> fields("AutoScalingGroupName", group.name, field, name.apply(group))));
    }

    private FakeGroup group(Map<String, String> form) {
        return Optional.ofNullable(groups.get(form.get("AutoScalingGroupName")))
                .orElseThrow(() -> FakeAwsError.invalid("AutoScalingGroup name not found"));
    }

    private static List<String> values(Map<String, String> form, String prefix) {
        return form.keySet().stream()
                .filter(key -> key.startsWith(prefix))
                .map(form::get)
                .toList();
    }

    private static Xml.Part done(Runnable write) {
        write.run();
        return fields();
    }
}
