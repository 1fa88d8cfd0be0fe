package io.plimsoll.model.group;

import io.plimsoll.model.AddedLater;
import io.plimsoll.model.policy.ScaleDownOptions;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One complete listing of a node group from its cloud.
 *
 * @param bounds the cloud's own bounds, where it has any
 * @param managedBy the cloud's own autoscaler, when that is attached
 * @param options what Cluster Autoscaler's tags on the group say
 * @param launchFailedPermanently whether part of the target size is a failed launch that the cloud will not retry.
 *     The cloud lets us give that part up, even below its minimum
 * @param boundSettings where the cloud's bounds are set
 * @param replacement how soon the group replaces a machine that is interrupted, where its provider says
 */
public record CloudGroup(
        List<Slice> slices,
        @Nullable Bounds bounds,
        @Nullable String managedBy,
        List<Hazard> hazards,
        ScaleDownOptions options,
        boolean launchFailedPermanently,
        @AddedLater @Nullable CloudBoundSettings boundSettings,
        @AddedLater InterruptionNotice.@Nullable GroupReplacement replacement) {

    public CloudGroup(
            List<Slice> slices,
            @Nullable Bounds bounds,
            @Nullable String managedBy,
            List<Hazard> hazards,
            ScaleDownOptions options,
            boolean launchFailedPermanently) {
        this(slices, bounds, managedBy, hazards, options, launchFailedPermanently, null, null);
    }

    public CloudGroup(
            List<Slice> slices,
            @Nullable Bounds bounds,
            @Nullable String managedBy,
            List<Hazard> hazards,
            ScaleDownOptions options) {
        this(slices, bounds, managedBy, hazards, options, false);
    }

    public CloudGroup(List<Slice> slices, @Nullable Bounds bounds, @Nullable String managedBy) {
        this(slices, bounds, managedBy, List.of(), ScaleDownOptions.NONE);
    }

    public Optional<Slice> slice(String name) {
        return slices.stream().filter(slice -> slice.name().equals(name)).findFirst();
    }

    /** Returns whether the machine is in the group, and the cloud is not already deleting it. */
    public boolean hasLiveMachine(String machineId) {
        return slices.stream()
                .flatMap(slice -> slice.machines().stream())
                .anyMatch(machine -> machine.id().equals(machineId) && !machine.deleting());
    }

    public int size() {
        return slices.stream().mapToInt(Slice::target).sum();
    }

    /** Returns how much of a slice's unfilled target size the cloud's own minimum lets us give up. */
    public int trimmable(String name) {
        int aboveMinimum = size() - (bounds == null || launchFailedPermanently ? 0 : bounds.minSize());
        return Math.max(
                0, Math.min(aboveMinimum, slice(name).map(Slice::unfilled).orElse(0)));
    }

    public List<Reason> hazards(String group, Hazard.Stops... which) {
        return reasons(group, hazard -> List.of(which).contains(hazard.stops()));
    }

    public List<Reason> hazards(String group, Hazard.Protection which) {
        return reasons(group, hazard -> hazard.protection() == which);
    }

    /** Returns the updates by which the cloud itself is replacing the group's machines, whatever else they stop. */
    public List<Reason> cloudUpdates(String group) {
        return reasons(group, hazard -> hazard.code() == ReasonCode.UPGRADE_IN_PROGRESS);
    }

    /** Returns the reasons why that one slice must not grow. */
    public List<Reason> sliceHazards(String group, String slice) {
        return reasons(group, hazard -> hazard.blockedSlices().contains(slice));
    }

    /** Returns the reasons why the scale-in protection that we set must not be lifted now. */
    public List<Reason> reasonsToKeepProtection(String group) {
        return hazards(group, Hazard.Protection.LIFTED).isEmpty()
                ? Stream.of(Hazard.Protection.KEPT, Hazard.Protection.UNCHANGED)
                        .flatMap(which -> hazards(group, which).stream())
                        .toList()
                : List.of();
    }

    public CloudGroup withSlices(List<Slice> others) {
        return new CloudGroup(
                others, bounds, managedBy, hazards, options, launchFailedPermanently, boundSettings, replacement);
    }

    public CloudGroup withHazard(Hazard further) {
        List<Hazard> all = Stream.concat(hazards.stream(), Stream.of(further)).toList();
        return new CloudGroup(
                slices, bounds, managedBy, all, options, launchFailedPermanently, boundSettings, replacement);
    }

    public CloudGroup withBounds(Bounds others) {
        return new CloudGroup(
                slices, others, managedBy, hazards, options, launchFailedPermanently, boundSettings, replacement);
    }

    public CloudBoundSettings boundSettingsOrUnknown() {
        return boundSettings == null ? CloudBoundSettings.UNKNOWN : boundSettings;
    }

    public CloudGroup withBoundSettings(CloudBoundSettings where) {
        return new CloudGroup(
                slices,
                bounds,
                managedBy,
                hazards,
                options,
                launchFailedPermanently,
                bounds == null ? null : where,
                replacement);
    }

    /** Most groups launch a machine once they have lost one. */
    public InterruptionNotice.GroupReplacement replacementOrUsual() {
        return replacement == null ? InterruptionNotice.GroupReplacement.AFTERWARDS : replacement;
    }

    public CloudGroup withReplacement(InterruptionNotice.GroupReplacement how) {
        return new CloudGroup(slices, bounds, managedBy, hazards, options, launchFailedPermanently, boundSettings, how);
    }

    public CloudGroup withoutCloudAutoscaler() {
        return new CloudGroup(
                slices, bounds, null, hazards, options, launchFailedPermanently, boundSettings, replacement);
    }

    private List<Reason> reasons(String group, Predicate<Hazard> which) {
        return hazards.stream()
                .filter(which)
                .map(hazard -> hazard.reason(group))
                .toList();
    }
}
