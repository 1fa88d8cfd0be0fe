package io.plimsoll.cloud.aws;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.aws.client.AwsClients;
import io.plimsoll.cloud.aws.client.LookupCache;
import io.plimsoll.cloud.aws.group.Asg;
import io.plimsoll.cloud.aws.group.AsgReader;
import io.plimsoll.cloud.aws.group.ManagedNodeGroup;
import io.plimsoll.cloud.aws.group.ScalingLookups;
import io.plimsoll.cloud.aws.interruption.PolledNotices;
import io.plimsoll.cloud.aws.settings.AwsAsg;
import io.plimsoll.cloud.aws.settings.EksNodeGroup;
import io.plimsoll.cloud.aws.template.AsgDefinition;
import io.plimsoll.cloud.aws.template.LaunchVariant;
import io.plimsoll.cloud.aws.template.LaunchVariantReader;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.group.SliceDefinition;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Lists groups. It reads their sizes and members anew, in a few calls, and takes the rest from the look-up cache. */
final class AsgLister {
    private final String region;
    private final AsgReader asgReader;
    private final LookupCache lookups;
    private final ScalingLookups scalingLookups;
    private final LaunchVariantReader launchVariants;
    private final AsgActivities activities;

    private final AsgDrift drift;
    private final PolledNotices notices;
    private final AwsCliCommands cli;
    private final Map<String, Integer> maximumBeforeUpdate = new ConcurrentHashMap<>();

    AsgLister(AwsClients aws, AsgReader asgReader, AsgActivities activities, Clock clock) {
        this.region = aws.region();
        this.asgReader = asgReader;
        this.lookups = new LookupCache(clock);
        this.scalingLookups = new ScalingLookups(aws);
        this.launchVariants = new LaunchVariantReader(aws);
        this.activities = activities;
        this.notices = new PolledNotices(aws, clock);
        this.drift = new AsgDrift(aws, lookups, clock);

        this.cli = new AwsCliCommands(region);
    }

    /** Reads the plain groups first, so that an EKS API that hangs cannot use up their time. */
    GroupListing list(Set<GroupRef> groups, Instant begunAt) {
        GroupListing.Builder listing = new GroupListing.Builder();
        LookupCache.Round round = lookups.newRound();
        read(groups.stream().filter(group -> group.settings() instanceof AwsAsg).toList(), listing, round, begunAt);
        List<GroupRef> managed = groups.stream()
                .filter(group -> group.settings() instanceof EksNodeGroup)
                .toList();
        listing.attempt(managed, () -> read(managed, listing, round, begunAt));
        lookups.refreshOverdue();
        return listing.build();
    }

    Optional<ManagedNodeGroup> freshManagedGroup(EksNodeGroup group) {
        return lookups.getFresh(scalingLookups.managedGroup(group));
    }

    /** Returns the name of the node group's Auto Scaling group, or throws the reason why it has none. */
    static String asgName(EksNodeGroup settings, Optional<ManagedNodeGroup> found) {
        ManagedNodeGroup managed =
                found.orElseThrow(() -> CloudException.refused("EKS has no node group named %s in a cluster named %s."
                        .formatted(settings.name(), settings.cluster())));
        return managed.asgName()
                .orElseThrow(
                        () -> CloudException.tryAgain(managed.statusMessage() + " It has no Auto Scaling group yet."));
    }

    private String asgName(GroupRef group, LookupCache.Round round) {
        return group.settings() instanceof EksNodeGroup managed
                ? asgName(managed, round.get(scalingLookups.managedGroup(managed)))
                : ((AwsAsg) group.settings()).key();
    }

    private void read(List<GroupRef> groups, GroupListing.Builder listing, LookupCache.Round round, Instant begunAt) {
        Map<GroupRef, String> names = new HashMap<>();
        groups.forEach(group -> listing.attempt(List.of(group), () -> names.put(group, asgName(group, round))));
        Map<String, Asg> found = asgReader.read(names.values());
        found.values().forEach(drift::noteMembers);
        names.forEach((group, name) -> listing.attempt(List.of(group), () -> {
            Asg asg = found.get(name);
            if (asg != null) {
                listing.add(group, describe(group, asg, round, begunAt).withReplacement(asg.replacement()));
            } else if (group.settings() instanceof EksNodeGroup managed) {
                // The node group may have been recreated under the same name. A new revision has it read again.
                round.get(scalingLookups.managedGroup(managed), "without " + name);
                throw CloudException.tryAgain(
                        "AWS does not list %s, the Auto Scaling group of %s.".formatted(name, managed.key()));
            }
        }));
    }

    /** Returns the node group that owns the Auto Scaling group. Anyone can copy EKS's tags, so EKS must confirm it. */
    private Optional<ManagedNodeGroup> owner(GroupRef group, Asg asg, LookupCache.Round round) {
        return (group.settings() instanceof EksNodeGroup named ? Optional.of(named) : asg.eksNodeGroup(null))
                .flatMap(owner -> round.get(scalingLookups.managedGroup(owner), asg.revision()))
                .filter(managed -> managed.asgName().equals(Optional.of(asg.name())));
    }

    private CloudGroup describe(GroupRef group, Asg asg, LookupCache.Round round, Instant begunAt) {
        Optional<ManagedNodeGroup> managed = owner(group, asg, round);
        List<String> policies = round.get(scalingLookups.policies()).get(asg.name());
        AsgHazards hazards = new AsgHazards(asg, managed.isPresent(), cli);
        managed.ifPresent(owner -> hazards.checkManagedGroup(owner, updatesVersion(asg, owner)));
        AsgDefinition definition = new AsgDefinition(asg, launches(asg, hazards, round), managed, region);
        ifReadable("scheduled actions", hazards, () -> Optional.of(round.get(scalingLookups.schedules())))
                .map(byGroup -> byGroup.get(asg.name()))
                .filter(actions -> !asg.suspended("ScheduledActions"))
                .ifPresent(hazards::addScheduledActions);
        Map<String, Drift> drifts = driftAndRefresh(asg, managed.isPresent(), hazards, round);
        Optional<CloudFailure> failure =
                ifReadable("activities", hazards, () -> activities.launchFailure(definition, begunAt));
        SliceDefinition defined = definition.slice();
        // Protection is lifted only in a pure spot group. On-demand machines need it more than the others need an early
        // drain.
        if (defined.spot()
                && ifReadable("activities", hazards, () -> Optional.of(activities.rebalancesSpot(asg)))
                        .orElse(false)) {
            hazards.addSpotRebalancing();
        }
        String arn = asg.described().autoScalingGroupARN();
        if (group.wantsNotices() && !asg.live().isEmpty()) {
            notices.poll(definition.mayLaunchSpot(), hazards::addUnreadableNotices);
        }
        Slice slice = new Slice(
                asg.name(), arn, asg.target(), machines(asg, drifts), defined, failure.orElse(null), null, asg.surge());
        return new CloudGroup(
                        List.of(slice),
                        new Bounds(asg.described().minSize(), asg.described().maxSize()),
                        policies == null ? null : "the scaling policy " + String.join(" and ", policies) + " in AWS",
                        hazards.found(),
                        definition.options(defined.template()))
                .withBoundSettings(managed.flatMap(found -> asg.eksNodeGroup(null))
                        .map(cli::bounds)
                        .orElseGet(() -> cli.bounds(asg)));
    }

    private List<Machine> machines(Asg asg, Map<String, Drift> drifts) {
        return asg.machines().stream()
                .map(machine -> machine.withDrift(drifts.getOrDefault(machine.id(), Drift.LEAVING))
                        .withNotice(notices.noticeOf(machine.id())
                                .map(notice -> notice.replacedNoSoonerThan(asg.replacement()))
                                .orElse(null)))
                .toList();
    }

    /** Returns each live machine's drift, and adds the hazard of an instance refresh, which new machines may give away. */
    private Map<String, Drift> driftAndRefresh(Asg asg, boolean managed, AsgHazards hazards, LookupCache.Round round) {
        Map<String, Drift> drifts = drift.of(asg, managed, round);
        if (!managed && !asg.live().isEmpty()) {
            ifReadable(
                            "instance refreshes",
                            hazards,
                            () -> round.get(scalingLookups.instanceRefresh(asg.name()), asg.revision()))
                    .ifPresent(refresh -> hazards.addInstanceRefresh(refresh.instanceRefreshId()));
        }
        return drifts;
    }

    /** Reads what the group launches. A refusal is only a hazard: a group without a launch template can still shrink. */
    private List<LaunchVariant> launches(Asg asg, AsgHazards hazards, LookupCache.Round round) {
        try {
            return launchVariants.read(asg, round);
        } catch (CloudException failure) {
            if (!failure.isRefusal()) {
                throw failure;
            }
            hazards.addUnreadable("launch settings", failure.failure());
            return List.of(LaunchVariant.UNKNOWN);
        }
    }

    /** Reads something that the group can do without until the next listing. A refusal becomes a hazard. */
    private static <T> Optional<T> ifReadable(String what, AsgHazards hazards, Supplier<Optional<T>> read) {
        try {
            return read.get();
        } catch (CloudException failure) {
            if (failure.isRefusal()) {
                hazards.addUnreadable(what, failure.failure());
            }
            return Optional.empty();
        }
    }

    /**
     * Returns whether a version update has begun to add machines. A node group is also UPDATING while its size is
     * lowered, and old members outlast an update that failed, so this also requires a raised maximum and no surplus.
     * Call it between updates too, so that it learns the usual maximum.
     */
    private boolean updatesVersion(Asg group, ManagedNodeGroup managed) {
        int maximum = group.described().maxSize();
        if (!managed.updating()) {
            maximumBeforeUpdate.put(group.name(), maximum);
            return false;
        }
        return maximum > maximumBeforeUpdate.getOrDefault(group.name(), maximum)
                && group.hasOutdatedMembers()
                && !group.heldByProtection();
    }
}
