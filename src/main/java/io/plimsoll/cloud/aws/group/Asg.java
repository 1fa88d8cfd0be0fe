package io.plimsoll.cloud.aws.group;

import io.plimsoll.cloud.aws.settings.EksNodeGroup;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.Machine;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.autoscaling.model.AutoScalingGroup;
import software.amazon.awssdk.services.autoscaling.model.Instance;
import software.amazon.awssdk.services.autoscaling.model.InstancesDistribution;
import software.amazon.awssdk.services.autoscaling.model.LaunchTemplate;
import software.amazon.awssdk.services.autoscaling.model.LaunchTemplateOverrides;
import software.amazon.awssdk.services.autoscaling.model.LaunchTemplateSpecification;
import software.amazon.awssdk.services.autoscaling.model.MixedInstancesPolicy;
import software.amazon.awssdk.services.autoscaling.model.SuspendedProcess;

/**
 * Describes an Auto Scaling group as it was at one read.
 *
 * @param surge how many machines AWS has launched beyond the desired capacity, to terminate as many others afterwards
 */
public record Asg(AutoScalingGroup described, int surge) {
    private static final Pattern LIVE =
            Pattern.compile("InService|RootVolumeReplaced|(Pending|ReplacingRootVolume)(:.*)?");
    private static final Pattern LEAVING = Pattern.compile("Terminated|Terminating(:.*)?");

    /** Machines in these states do not count towards the desired capacity, and Plimsoll leaves them alone. */
    private static final Pattern NOT_COUNTED = Pattern.compile("Detaching|Detached|EnteringStandby|Standby|Warmed:.*");

    public String name() {
        return described.autoScalingGroupName();
    }

    public int desired() {
        return described.desiredCapacity();
    }

    /** Returns the size that the group is heading for. Protected machines stay despite a lower desired capacity. */
    public int target() {
        return weighted() ? live().size() : Math.max(desired(), live().size() - surge);
    }

    public int unfilled() {
        return target() + surge - live().size();
    }

    /** Returns whether only scale-in protection keeps AWS from terminating a machine of its choice. */
    public boolean heldByProtection() {
        List<Instance> held =
                live().stream().filter(instance -> !unprotected(instance)).toList();
        if (!weighted()) {
            return held.size() > desired() || (target() > desired() && !held.isEmpty());
        }
        IntSummaryStatistics weights = live().stream()
                .map(instance -> Objects.requireNonNullElse(instance.weightedCapacity(), "1"))
                .mapToInt(Integer::parseInt)
                .summaryStatistics();
        return !held.isEmpty() && weights.getSum() - weights.getMin() >= desired();
    }

    /** Returns whether a setting lets AWS launch a replacement before it terminates the old machine. */
    boolean launchesAhead() {
        return !weighted()
                && (rebalancesCapacity() || rebalancesZones() || described.instanceMaintenancePolicy() != null);
    }

    public boolean rebalancesCapacity() {
        return Boolean.TRUE.equals(described.capacityRebalance());
    }

    /** Returns how soon the group launches a machine for one that is interrupted. */
    public InterruptionNotice.GroupReplacement replacement() {
        if (suspended("Launch")) {
            return InterruptionNotice.GroupReplacement.NEVER;
        }
        if (rebalancesCapacity()) {
            return InterruptionNotice.GroupReplacement.AHEAD;
        }
        return suspended("HealthCheck") || suspended("ReplaceUnhealthy")
                ? InterruptionNotice.GroupReplacement.NEVER
                : InterruptionNotice.GroupReplacement.AFTERWARDS;
    }

    public boolean rebalancesZones() {
        return zones().size() > 1 && !suspended("AZRebalance");
    }

    /** Returns whether a member was launched from another launch template or version than the group now has. */
    public boolean hasOutdatedMembers() {
        return launchTemplate()
                .filter(wanted -> live().stream()
                        .map(Instance::launchTemplate)
                        .filter(Objects::nonNull)
                        .anyMatch(own -> !Objects.equals(own.launchTemplateId(), wanted.launchTemplateId())
                                || !Objects.equals(own.version(), wanted.version())))
                .isPresent();
    }

    /** Returns the ids of the machines whose termination AWS has given up, because a lifecycle hook was abandoned. */
    public List<String> retained() {
        return described.instances().stream()
                .filter(instance -> "Terminating:Retained".equals(instance.lifecycleStateAsString()))
                .map(Instance::instanceId)
                .toList();
    }

    public List<Instance> live() {
        return described.instances().stream()
                .filter(instance -> is(LIVE, instance))
                .toList();
    }

    public List<Machine> machines() {
        return described.instances().stream()
                .filter(instance -> is(LIVE, instance) || is(LEAVING, instance))
                .map(instance -> new Machine(
                        instance.instanceId(),
                        "aws:///" + instance.availabilityZone() + "/" + instance.instanceId(),
                        null,
                        is(LEAVING, instance),
                        unprotected(instance) && isInService(instance)))
                .toList();
    }

    /** Returns the ids of the machines in service that are protected from scale-in, or of those that are not. */
    public List<String> inServiceWithProtection(boolean withProtection) {
        return live().stream()
                .filter(instance -> isInService(instance) && unprotected(instance) != withProtection)
                .map(Instance::instanceId)
                .toList();
    }

    public boolean allProtected() {
        return live().stream().noneMatch(Asg::unprotected);
    }

    public List<Instance> inUnknownStates() {
        return described.instances().stream()
                .filter(instance -> Stream.of(LIVE, LEAVING, NOT_COUNTED).noneMatch(states -> is(states, instance)))
                .toList();
    }

    /** Returns whether the desired capacity counts something other than machines. */
    public boolean weighted() {
        return !Objects.requireNonNullElse(described.desiredCapacityType(), "units")
                        .equals("units")
                || overrides().stream()
                        .map(LaunchTemplateOverrides::weightedCapacity)
                        .anyMatch(weight -> weight != null && !weight.equals("1"));
    }

    public boolean suspended(String process) {
        return described.suspendedProcesses().stream()
                .map(SuspendedProcess::processName)
                .anyMatch(process::equals);
    }

    public List<String> zones() {
        return described.availabilityZones().stream().sorted().toList();
    }

    public Map<String, String> tags() {
        Map<String, String> tags = new TreeMap<>();
        described.tags().forEach(tag -> tags.put(tag.key(), Objects.requireNonNullElse(tag.value(), "")));
        return tags;
    }

    /** Returns the managed node group that its tags say it belongs to. */
    public Optional<EksNodeGroup> eksNodeGroup(@Nullable String account) {
        Map<String, String> tags = tags();
        String cluster = tags.get("eks:cluster-name");
        String name = tags.get("eks:nodegroup-name");
        return cluster == null || name == null
                ? Optional.empty()
                : Optional.of(new EksNodeGroup(account, cluster, name));
    }

    public Optional<LaunchTemplateSpecification> launchTemplate() {
        return mixedTemplate()
                .map(LaunchTemplate::launchTemplateSpecification)
                .or(() -> Optional.ofNullable(described.launchTemplate()));
    }

    public List<LaunchTemplateOverrides> overrides() {
        return mixedTemplate().map(LaunchTemplate::overrides).orElse(List.of());
    }

    public Optional<InstancesDistribution> distribution() {
        return Optional.ofNullable(described.mixedInstancesPolicy()).map(MixedInstancesPolicy::instancesDistribution);
    }

    /** Returns text that changes with an upgrade or a change of labels, but not with scaling. */
    public String revision() {
        return List.of(launchTemplate(), described.minSize(), described.maxSize(), tags())
                .toString();
    }

    /** Returns the start of its ARN, which names the account and the region. */
    public String arnPrefix() {
        return described.autoScalingGroupARN().replaceFirst(":autoScalingGroup:.*", "");
    }

    private Optional<LaunchTemplate> mixedTemplate() {
        return Optional.ofNullable(described.mixedInstancesPolicy()).map(MixedInstancesPolicy::launchTemplate);
    }

    static boolean unprotected(Instance instance) {
        return !Boolean.TRUE.equals(instance.protectedFromScaleIn());
    }

    private static boolean is(Pattern states, Instance instance) {
        return states.matcher(String.valueOf(instance.lifecycleStateAsString())).matches();
    }

    /** Returns whether the machine is in the only state in which AWS lets its protection be changed. */
    private static boolean isInService(Instance instance) {
        return "InService".equals(instance.lifecycleStateAsString());
    }
}
