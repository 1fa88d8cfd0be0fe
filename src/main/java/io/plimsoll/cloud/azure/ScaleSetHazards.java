package io.plimsoll.cloud.azure;

import com.azure.resourcemanager.compute.models.AutomaticZoneRebalancingPolicy;
import com.azure.resourcemanager.compute.models.ResiliencyPolicy;
import com.azure.resourcemanager.compute.models.RollingUpgradePolicy;
import com.azure.resourcemanager.compute.models.UpgradeMode;
import com.azure.resourcemanager.compute.models.UpgradePolicy;
import com.azure.resourcemanager.compute.models.VirtualMachineEvictionPolicyTypes;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.Hazard.Stops;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the settings and states of a scale set, and of its AKS pool, that get in the way of scaling it. */
final class ScaleSetHazards {
    /** In any other state AKS is adding, draining or deleting the pool's nodes itself. */
    private static final Set<String> IDLE_STATES = Set.of("Succeeded", "Failed", "Canceled");

    private static final Duration AKS_COUNTS_WITHIN = Duration.ofMinutes(15);

    private final List<Hazard> found = new ArrayList<>();

    private ScaleSetHazards() {}

    static List<Hazard> of(ScaleSetMembers members, @Nullable AksPool pool, Instant now) {
        ScaleSetHazards hazards = new ScaleSetHazards();
        hazards.checkSettings(members.set());
        hazards.checkState(members);
        if (pool != null) {
            hazards.checkAksPool(pool);
            hazards.checkAksCount(pool, members, now);
        }
        return hazards.found;
    }

    static Hazard unknownSize(ScaleSet set, CloudFailure why) {
        return Hazard.ofSetting(
                Stops.NOTHING,
                "The CPUs and memory of %s could not be read. %s".formatted(set.size(), why.message()),
                "Allow Microsoft.Compute/skus/read, or give the group a template.");
    }

    private void checkSettings(ScaleSet set) {
        if (Boolean.TRUE.equals(set.model().overprovision())) {
            found.add(Hazard.ofSetting(
                            Stops.GROWTH,
                            set.name()
                                    + " overprovisions: Azure launches spare VMs, which may join, and deletes those that it chooses.",
                            "Turn overprovisioning off.")
                    .withCommand(updateCommand(set, "overprovision=false")));
        }
        if (Optional.ofNullable(set.model().resiliencyPolicy())
                .map(ResiliencyPolicy::automaticZoneRebalancingPolicy)
                .map(AutomaticZoneRebalancingPolicy::enabled)
                .orElse(false)) {
            found.add(new Hazard(
                    ReasonCode.ZONE_REBALANCING,
                    Stops.UNEVEN_REMOVAL,
                    set.name() + " has automatic zone rebalancing, which deletes VMs to even out its zones.",
                    Remedy.of("Turn automatic zone rebalancing off.")
                            .withCommand(updateCommand(
                                    set, "resiliencyPolicy.automaticZoneRebalancingPolicy.enabled=false"))));
        }
        // Deallocate, the other eviction policy, is also the default.
        if (set.spot()
                && !VirtualMachineEvictionPolicyTypes.DELETE.equals(
                        set.profile().orElseThrow().evictionPolicy())) {
            addSetting(
                    Stops.NOTHING,
                    set.name() + " keeps evicted VMs, which count in its size until Plimsoll deletes them.",
                    "Use a scale set whose eviction policy is Delete.");
        }
    }

    private void checkState(ScaleSetMembers members) {
        ScaleSet set = members.set();
        if (set.is("Deleting")) {
            addSetting(Stops.EVERYTHING, set.name() + " is being deleted.", "Remove the group.");
        }
        if (!set.busy() && set.capacity() > members.instances().size()) {
            addSetting(
                    Stops.NOTHING,
                    "%s has a capacity of %d but %d instances, so the next grow may launch the difference."
                            .formatted(
                                    set.name(),
                                    set.capacity(),
                                    members.instances().size()),
                    "Turn off the restoring of spot VMs, or set the capacity to the number of instances.");
        }
        UpgradePolicy upgrades = set.model().upgradePolicy();
        if (upgrades != null
                && upgrades.mode() != null
                && upgrades.mode() != UpgradeMode.MANUAL
                && members.instances().stream().anyMatch(ScaleSetInstance::lacksLatestModel)) {
            boolean surges = Optional.ofNullable(upgrades.rollingUpgradePolicy())
                    .map(RollingUpgradePolicy::maxSurge)
                    .orElse(false);
            found.add(Hazard.of(
                    ReasonCode.UPGRADE_IN_PROGRESS,
                    surges ? Stops.EVERYTHING : Stops.REMOVAL,
                    "Azure is bringing the VMs of " + set.name() + " to its latest model."));
        }
    }

    private void checkAksPool(AksPool pool) {
        String title = "The pool %s of the AKS cluster %s".formatted(pool.name(), pool.cluster());
        String state = pool.text("provisioningState");
        if (!IDLE_STATES.contains(state) || !IDLE_STATES.contains(pool.clusterState())) {
            found.add(Hazard.of(
                    ReasonCode.UPGRADE_IN_PROGRESS,
                    Stops.EVERYTHING,
                    "%s is in the state %s, and its cluster in the state %s."
                            .formatted(title, state, pool.clusterState())));
        }
        if (pool.text("powerState/code").equals("Stopped")) {
            addSetting(Stops.EVERYTHING, title + " is stopped.", "Start it.");
        }
        if (pool.text("scaleDownMode").equals("Deallocate")) {
            addSetting(
                    Stops.NOTHING,
                    title + " has the scale-down mode Deallocate. Plimsoll deletes VMs, deallocated ones included.",
                    "Set the pool's scale-down mode to Delete.");
        }
    }

    /** Warns if AKS's count stays below the scale set's instances, since AKS's next operation may then shrink it. */
    private void checkAksCount(AksPool pool, ScaleSetMembers members, Instant now) {
        long lasting = members.instances().stream()
                .filter(ScaleSetInstance::provisioned)
                .map(ScaleSetInstance::created)
                .filter(created -> created != null && !now.isBefore(created.plus(AKS_COUNTS_WITHIN)))
                .count();
        int count = pool.profile().path("count").asInt(Integer.MAX_VALUE);
        if (count < lasting) {
            addSetting(
                    Stops.NOTHING,
                    "AKS gives the pool %s a count of %d, but %s has %d instances. AKS's next operation may delete the difference."
                            .formatted(pool.name(), count, members.set().name(), members.staying()),
                    "Scale the pool to %d through AKS before changing or upgrading its cluster."
                            .formatted(members.staying()));
        }
    }

    private void addSetting(Stops stops, String message, String remedy) {
        found.add(Hazard.ofSetting(stops, message, remedy));
    }

    /** Writes an update command. It quotes the id, since a resource group's name may have parentheses. */
    private static String updateCommand(ScaleSet set, String setting) {
        return "az vmss update --ids '%s' --set %s".formatted(set.model().id().replace("'", "'\\''"), setting);
    }
}
