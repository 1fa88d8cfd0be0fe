package io.plimsoll.cloud.aws;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.aws.client.AwsClients;
import io.plimsoll.cloud.aws.client.LookupCache;
import io.plimsoll.cloud.aws.group.Asg;
import io.plimsoll.cloud.aws.group.ScalingLookups;
import io.plimsoll.cloud.aws.template.InstanceDrift;
import io.plimsoll.cloud.aws.template.LaunchVariantReader;
import io.plimsoll.cloud.transport.CloudCaches;
import io.plimsoll.model.group.Drift;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.autoscaling.model.Instance;
import software.amazon.awssdk.services.autoscaling.model.InstanceRefresh;

/**
 * Says which machines of a group are outdated. It remembers when each was first listed, so that no cached answer that is
 * older than a machine counts against it.
 */
final class AsgDrift {
    private static final Duration MEMORY = Duration.ofMinutes(30);

    private final LookupCache lookups;
    private final LaunchVariantReader launchVariants;
    private final ScalingLookups scalingLookups;
    /** Holds the cache's mark for each live instance, by group. */
    private final Map<String, Map<String, Long>> firstSeen;
    /** Holds the ids of the live instances that have been current, by group. */
    private final Map<String, Set<String>> onceCurrent;

    AsgDrift(AwsClients aws, LookupCache lookups, Clock clock) {
        this.lookups = lookups;
        this.launchVariants = new LaunchVariantReader(aws);
        this.scalingLookups = new ScalingLookups(aws);
        this.firstSeen = CloudCaches.expiringMap(clock, MEMORY);
        this.onceCurrent = CloudCaches.expiringMap(clock, MEMORY);
    }

    /** Notes a group's instances. Call it after the group is read, and before anything is looked up for it. */
    void noteMembers(Asg group) {
        long now = lookups.mark();
        firstSeen.compute(
                group.name(),
                (name, known) -> group.live().stream()
                        .collect(Collectors.toMap(
                                Instance::instanceId,
                                instance -> known == null ? now : known.getOrDefault(instance.instanceId(), now),
                                Math::max)));
    }

    /** Returns the drift of each live instance, by its id. A look-up that fails makes some unknown. */
    Map<String, Drift> of(Asg group, boolean managed, LookupCache.Round round) {
        Map<String, Long> marks = firstSeen.getOrDefault(group.name(), Map.of());
        long now = lookups.mark();
        InstanceDrift comparison = new InstanceDrift(group, managed, launchVariants, round);
        Map<String, Drift> found = new HashMap<>();
        // Instances that were launched alike share a failure, so that it costs one call.
        Map<List<?>, Drift> failed = new HashMap<>();
        // The newest go first, so that an answer which one of them has read again serves the others too.
        List<Instance> newestFirst = group.live().stream()
                .sorted(Comparator.comparing(instance -> -marks.getOrDefault(instance.instanceId(), now)))
                .toList();
        for (Instance instance : newestFirst) {
            List<?> source = Arrays.asList(instance.launchTemplate(), instance.instanceType());
            try {
                found.put(
                        instance.instanceId(),
                        failed.containsKey(source)
                                ? failed.get(source)
                                : comparison.of(instance, marks.getOrDefault(instance.instanceId(), now)));
            } catch (CloudException failure) {
                failed.put(
                        source,
                        Drift.unknown("A launch template could not be read. "
                                + failure.failure().message()));
                found.put(instance.instanceId(), failed.get(source));
            }
        }
        Set<String> known = onceCurrent.getOrDefault(group.name(), Set.of());
        Set<String> fromGroup = found.entrySet().stream()
                .filter(each -> known.contains(each.getKey()) || each.getValue().equals(Drift.CURRENT))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        onceCurrent.put(group.name(), fromGroup);
        if (!managed && found.values().stream().anyMatch(drift -> drift.state() == Drift.State.OUTDATED)) {
            long newest = marks.values().stream().max(Comparator.naturalOrder()).orElse(now);
            doubtFromRefresh(group, round, newest)
                    .ifPresent(doubt -> found.replaceAll((id, drift) ->
                            drift.state() == Drift.State.OUTDATED && !fromGroup.contains(id) ? doubt : drift));
        }
        return found;
    }

    /**
     * Checks for an instance refresh with a configuration of its own. It launches machines from that, and gives it to
     * the group only once it has succeeded. A machine that has been current is not one of those.
     */
    private Optional<Drift> doubtFromRefresh(Asg group, LookupCache.Round round, long newestMember) {
        try {
            return round.getAfter(scalingLookups.instanceRefresh(group.name()), newestMember)
                    .filter(refresh -> refresh.desiredConfiguration() != null)
                    .map(InstanceRefresh::instanceRefreshId)
                    .map(id -> Drift.unknown(
                            "Instance refresh %s launches from a configuration that the group does not have yet."
                                    .formatted(id)));
        } catch (CloudException failure) {
            return Optional.of(Drift.unknown("It differs from the group, but an instance refresh may have launched it. "
                    + failure.failure().message()));
        }
    }
}
