package io.plimsoll.model.group;

import io.plimsoll.model.AddedLater;
import io.plimsoll.model.calendar.WeeklyWindow;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.policy.ScaleDownOptions;
import io.plimsoll.model.policy.ScaleDownPolicy;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A node group as registered, with the cluster's mode and policy filled in where it has none of its own.
 *
 * @param minSize null to take the cloud's, or else 0
 * @param maxSize null to take the cloud's
 * @param ownOptions what its own policy sets, which wins over tags in the cloud
 * @param backoffClearedAt back-offs that began before this are void
 * @param prepaidNodes how many of its nodes are paid for whether they run or not
 * @param schedules the first one whose window is open applies
 */
public record GroupSettings(
        UUID id,
        String name,
        long generation,
        Mode mode,
        @Nullable Integer minSize,
        @Nullable Integer maxSize,
        int priority,
        @Nullable BigDecimal hourlyPrice,
        NodeTemplate template,
        Policy policy,
        ScaleDownOptions ownOptions,
        @Nullable Instant backoffClearedAt,
        Headroom headroom,
        List<Schedule> schedules,
        @AddedLater int prepaidNodes) {

    /**
     * Returns our bounds at that time, intersected with the cloud's. The minimum is above the maximum if they do not
     * overlap. A schedule's bound is clamped to the cloud's instead, since a conflict would freeze the group just when
     * the schedule matters.
     */
    public Bounds boundsWithin(@Nullable CloudGroup listing, Instant time) {
        Bounds cloud = Optional.ofNullable(listing).map(CloudGroup::bounds).orElse(new Bounds(0, Integer.MAX_VALUE));
        Optional<Schedule> schedule = scheduleAt(time);
        return new Bounds(
                schedule.map(Schedule::minSize)
                        .map(cloud::nearest)
                        .orElse(Math.max(cloud.minSize(), Objects.requireNonNullElse(minSize, 0))),
                schedule.map(Schedule::maxSize)
                        .map(cloud::nearest)
                        .orElse(Math.min(cloud.maxSize(), Objects.requireNonNullElse(maxSize, Integer.MAX_VALUE))));
    }

    /** Returns the size that the group may reach while that many nodes are replaced. The cloud's maximum still holds. */
    public int maxSizeWithSurge(@Nullable CloudGroup listing, Instant time, int surge) {
        Bounds cloud = listing == null ? null : listing.bounds();
        return (int) Math.min(
                cloud == null ? Integer.MAX_VALUE : cloud.maxSize(),
                (long) boundsWithin(listing, time).maxSize() + surge);
    }

    public Optional<Schedule> scheduleAt(Instant time) {
        return schedules.stream()
                .filter(schedule -> schedule.window().openAt(time))
                .findFirst();
    }

    /** Returns the next time at which the schedule in force changes. */
    public Optional<Instant> nextScheduleChange(Instant now) {
        return schedules.isEmpty()
                ? Optional.empty()
                : WeeklyWindow.nextChange(
                        schedules.stream().map(Schedule::window).toList(), now, this::scheduleAt);
    }

    /** Returns the highest maximum size of the week, or null if only the cloud has one. */
    public @Nullable Integer largestSize() {
        return maxSize == null
                ? null
                : schedules.stream()
                        .map(Schedule::maxSize)
                        .filter(Objects::nonNull)
                        .reduce(maxSize, Math::max);
    }

    public GroupSettings with(Mode otherMode, Policy otherPolicy) {
        return copy(otherMode, hourlyPrice, otherPolicy, ownOptions);
    }

    public GroupSettings withHourlyPrice(BigDecimal price) {
        return copy(mode, price, policy, ownOptions);
    }

    public GroupSettings ignoringCloudOptions() {
        ScaleDownPolicy down = policy.scaleDown();
        ScaleDownOptions all = new ScaleDownOptions(down.utilizationThreshold(), down.unneededFor(), down.unreadyFor());
        return copy(mode, hourlyPrice, policy, all);
    }

    private GroupSettings copy(Mode mode, @Nullable BigDecimal price, Policy policy, ScaleDownOptions options) {
        return new GroupSettings(
                id,
                name,
                generation,
                mode,
                minSize,
                maxSize,
                priority,
                price,
                template,
                policy,
                options,
                backoffClearedAt,
                headroom,
                schedules,
                prepaidNodes);
    }
}
