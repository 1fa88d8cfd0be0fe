package io.plimsoll.cloud.aws.group;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.aws.client.AwsClients;
import io.plimsoll.cloud.aws.client.LookupCache.Freshness;
import io.plimsoll.cloud.aws.client.LookupCache.Lookup;
import io.plimsoll.cloud.aws.settings.EksNodeGroup;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.autoscaling.model.InstanceRefresh;
import software.amazon.awssdk.services.autoscaling.model.ScalingPolicy;
import software.amazon.awssdk.services.autoscaling.model.ScheduledUpdateGroupAction;
import software.amazon.awssdk.services.eks.model.Nodegroup;
import software.amazon.awssdk.services.eks.model.ResourceNotFoundException;

/** Looks up what else changes a group's size: EKS, scaling policies, schedules and instance refreshes. */
public record ScalingLookups(AwsClients aws) {
    private static final Set<String> REFRESH_ENDED =
            Set.of("Successful", "Failed", "Cancelled", "RollbackFailed", "RollbackSuccessful");

    /** Looks up a managed node group. The answer is empty if EKS has none of that name. */
    public Lookup<Optional<ManagedNodeGroup>> managedGroup(EksNodeGroup group) {
        return new Lookup<>(
                List.of("node group", group.key()),
                () -> describe(group),
                found -> found.filter(ManagedNodeGroup::busy).isPresent()
                        ? Freshness.TEN_SECONDS
                        : Freshness.REFRESH_AFTER_A_MINUTE);
    }

    /** Looks up the names of the enabled scaling policies, by group. */
    public Lookup<Map<String, List<String>>> policies() {
        return new Lookup<>(
                List.of("policies"),
                () ->
                        aws
                                .autoScaling()
                                .describePoliciesPaginator(request -> request.maxRecords(100))
                                .scalingPolicies()
                                .stream()
                                .filter(ScalingLookups::scales)
                                .collect(Collectors.groupingBy(
                                        ScalingPolicy::autoScalingGroupName,
                                        Collectors.mapping(ScalingPolicy::policyName, Collectors.toList()))),
                found -> Freshness.ONE_MINUTE);
    }

    /** Looks up the names of the scheduled actions, by group. */
    public Lookup<Map<String, List<String>>> schedules() {
        return new Lookup<>(
                List.of("schedules"),
                () -> aws
                        .autoScaling()
                        .describeScheduledActionsPaginator(request -> request.maxRecords(100))
                        .scheduledUpdateGroupActions()
                        .stream()
                        .collect(Collectors.groupingBy(
                                ScheduledUpdateGroupAction::autoScalingGroupName,
                                Collectors.mapping(
                                        ScheduledUpdateGroupAction::scheduledActionName, Collectors.toList()))),
                found -> Freshness.REFRESH_AFTER_A_MINUTE);
    }

    /** Looks up the running instance refresh. AWS lists the newest first, and runs one at a time. */
    public Lookup<Optional<InstanceRefresh>> instanceRefresh(String group) {
        return new Lookup<>(
                List.of("refresh", group),
                () -> aws
                        .autoScaling()
                        .describeInstanceRefreshes(
                                request -> request.autoScalingGroupName(group).maxRecords(1))
                        .instanceRefreshes()
                        .stream()
                        .filter(refresh -> !REFRESH_ENDED.contains(String.valueOf(refresh.statusAsString())))
                        .findFirst(),
                found -> found.isPresent() ? Freshness.TEN_SECONDS : Freshness.REFRESH_AFTER_A_MINUTE);
    }

    /** Returns whether the policy resizes its group. By default, a predictive one only forecasts. */
    private static boolean scales(ScalingPolicy policy) {
        var prediction = policy.predictiveScalingConfiguration();
        boolean onlyForecasts = "PredictiveScaling".equals(policy.policyType())
                && prediction != null
                && Objects.requireNonNullElse(prediction.modeAsString(), "ForecastOnly")
                        .equals("ForecastOnly");
        return !Boolean.FALSE.equals(policy.enabled()) && !onlyForecasts;
    }

    private Optional<ManagedNodeGroup> describe(EksNodeGroup group) {
        try {
            Nodegroup described = aws.eks()
                    .describeNodegroup(
                            request -> request.clusterName(group.cluster()).nodegroupName(group.name()))
                    .nodegroup();
            if (described == null) {
                throw CloudException.tryAgain("The answer to eks:DescribeNodegroup is incomplete.");
            }
            return Optional.of(new ManagedNodeGroup(described));
        } catch (ResourceNotFoundException absent) {
            return Optional.empty();
        }
    }
}
