package io.plimsoll.cloud.aws;

import io.plimsoll.cloud.aws.group.Asg;
import io.plimsoll.cloud.aws.group.ManagedNodeGroup;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.Hazard.Protection;
import io.plimsoll.model.group.Hazard.Stops;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Collects the settings and states of an Auto Scaling group that get in the way of scaling it. */
final class AsgHazards {
    private final Asg group;
    private final AwsCliCommands cli;
    private final List<Hazard> found = new ArrayList<>();

    AsgHazards(Asg group, boolean managed, AwsCliCommands cli) {
        this.group = group;
        this.cli = cli;
        checkProcesses(managed);
        checkCapacity();
        checkReplacements();
    }

    List<Hazard> found() {
        return List.copyOf(found);
    }

    void addInstanceRefresh(String id) {
        addUpgrade(
                Stops.REMOVAL,
                "Instance refresh %s is replacing the machines of %s.".formatted(id, group.name()),
                Protection.LIFTED);
    }

    /** Stops removals, since a replacement machine is empty for now and must not be taken for spare room. */
    void addSpotRebalancing() {
        addUpgrade(
                Stops.REMOVAL,
                "Capacity Rebalancing is replacing spot machines of %s that are at risk of interruption."
                        .formatted(group.name()),
                Protection.LIFTED);
    }

    void addScheduledActions(List<String> actions) {
        addSetting(
                Stops.NOTHING,
                "%s has scheduled actions, which resize it without draining: %s."
                        .formatted(group.name(), String.join(", ", actions)),
                command(
                        "Delete the scheduled actions.",
                        "batch-delete-scheduled-action",
                        "--scheduled-action-names",
                        actions));
    }

    void addUnreadable(String what, CloudFailure failure) {
        addSetting(
                Stops.NOTHING,
                "The %s of %s could not be read. %s".formatted(what, group.name(), failure.message()),
                Remedy.of("Give the account the permission, or mend what AWS names."));
    }

    void addUnreadableNotices(String what, CloudFailure failure) {
        found.add(Hazard.of(
                ReasonCode.NOTICES_UNAVAILABLE,
                Stops.NOTHING,
                "The %s of %s could not be read. %s".formatted(what, group.name(), failure.message())));
    }

    /** Adds the hazards of a managed node group. EKS expects an autoscaler to go on growing a group that it updates. */
    void checkManagedGroup(ManagedNodeGroup managed, boolean updatesVersion) {
        if (managed.busy()) {
            addUpgrade(
                    managed.updating() ? Stops.REMOVAL : Stops.EVERYTHING,
                    managed.statusMessage(),
                    updatesVersion || managed.deleting() ? Protection.LIFTED : Protection.UNCHANGED);
        } else if (!managed.issues().isEmpty()) {
            addSetting(
                    Stops.NOTHING,
                    managed.statusMessage() + " " + String.join(" ", managed.issues()),
                    Remedy.of("Mend what EKS names."));
        }
    }

    private void checkProcesses(boolean managed) {
        if (group.rebalancesZones()) {
            found.add(new Hazard(
                    ReasonCode.ZONE_REBALANCING,
                    Stops.UNEVEN_REMOVAL,
                    "AZRebalance is on for %s, which spans %s."
                            .formatted(group.name(), String.join(", ", group.zones())),
                    managed
                            ? Remedy.of("Use one node group for each zone. EKS relies on AZRebalance during upgrades.")
                            : command(
                                    "Suspend AZRebalance, or use one group for each zone.",
                                    "suspend-processes",
                                    "--scaling-processes",
                                    List.of("AZRebalance"))));
        }
        checkSuspended("Launch", Stops.GROWTH);
        checkSuspended("Terminate", Stops.REMOVAL);
    }

    private void checkSuspended(String process, Stops stops) {
        if (group.suspended(process)) {
            addSetting(
                    stops,
                    "The %s process of %s is suspended.".formatted(process, group.name()),
                    command("Resume it.", "resume-processes", "--scaling-processes", List.of(process)));
        }
    }

    private void checkCapacity() {
        if (group.weighted()) {
            found.add(Hazard.of(
                    ReasonCode.WEIGHTED_CAPACITY,
                    Stops.EVERYTHING,
                    "The desired capacity of %s counts weights, vCPUs or memory.".formatted(group.name())));
        }
        if (group.heldByProtection()) {
            found.add(surplus());
        }
        group.retained().stream()
                .findFirst()
                .ifPresent(id -> addSetting(
                        Stops.NOTHING,
                        "Machine %s is Terminating:Retained. It runs, and is billed, until someone terminates it again."
                                .formatted(id),
                        Remedy.of("Terminate it, once it is clear why its lifecycle hook was abandoned.")
                                .withCommand(cli.terminate(id))));
        group.inUnknownStates().stream()
                .findFirst()
                .ifPresent(instance -> addSetting(
                        Stops.REMOVAL,
                        "Machine %s is %s, and whether that counts towards the size is not known."
                                .formatted(instance.instanceId(), instance.lifecycleStateAsString()),
                        Remedy.of("Wait for the state to change, or terminate the machine.")));
        if (String.valueOf(group.described().status()).startsWith("Delete")) {
            found.add(Hazard.ofSetting(
                            Stops.EVERYTHING,
                            "%s is being deleted.".formatted(group.name()),
                            "Remove the group from Plimsoll.")
                    .with(Protection.LIFTED));
        }
    }

    /**
     * Reports machines that only their protection keeps. That protection may be lifted at a maximum of zero, since
     * CloudFormation and Terraform delete a group by setting that and waiting for it to empty.
     */
    private Hazard surplus() {
        String message =
                "%s has %d machines and a desired capacity of %d. Only their protection keeps AWS from deleting some without a drain."
                        .formatted(group.name(), group.live().size(), group.desired());
        boolean maybeDeleted = group.described().maxSize() == 0;
        String remedy = maybeDeleted
                ? "Let Plimsoll drain them. If the group is being deleted, set its mode to OBSERVE, and AWS deletes them undrained."
                : "Keep the group ACTIVE for Plimsoll to drain the surplus, or raise the desired capacity. Until then the protection stays, in any mode.";
        Hazard hazard = Hazard.ofSetting(Stops.NOTHING, message, remedy);
        return maybeDeleted ? hazard : hazard.with(Protection.KEPT);
    }

    private void checkReplacements() {
        if (group.described().warmPoolConfiguration() != null) {
            addSetting(
                    Stops.NOTHING,
                    "%s has a warm pool. Its machines are not members, and any that join the cluster while warming are not managed."
                            .formatted(group.name()),
                    Remedy.of("Keep the kubelet from starting until a machine is in service."));
        }
        if (Objects.requireNonNullElse(group.described().maxInstanceLifetime(), 0) > 0) {
            addSetting(
                    Stops.NOTHING,
                    "%s has a maximum instance lifetime, which replaces machines without a drain and does not mix with their protection."
                            .formatted(group.name()),
                    command("Turn it off.", "update-auto-scaling-group", "--max-instance-lifetime", List.of("0")));
        }
    }

    private void addUpgrade(Stops stops, String message, Protection protection) {
        found.add(Hazard.of(ReasonCode.UPGRADE_IN_PROGRESS, stops, message).with(protection));
    }

    private void addSetting(Stops stops, String message, Remedy remedy) {
        found.add(new Hazard(ReasonCode.CLOUD_SETTING, stops, message, remedy));
    }

    private Remedy command(String summary, String verb, String option, List<String> values) {
        List<String> options = Stream.concat(Stream.of(option), values.stream()).toList();
        return Remedy.of(summary).withCommand(cli.onGroup(group, verb, options));
    }
}
