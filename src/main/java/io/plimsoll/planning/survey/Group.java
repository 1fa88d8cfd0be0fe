package io.plimsoll.planning.survey;

import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.policy.ScaleDownOptions;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.Subject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One node group in one pass. It has no slices until the cloud has listed it. */
public final class Group {
    private final NodeGroup declared;
    private final Policy policy;
    private final List<SliceState> slices = new ArrayList<>();
    private final List<Reason> observing = new ArrayList<>();
    private final List<Reason> growthStops = new ArrayList<>();
    private final List<Reason> removalStops = new ArrayList<>();

    Group(NodeGroup declared) {
        this.declared = declared;
        this.policy = declared.policy();
    }

    public GroupSettings settings() {
        return declared.settings();
    }

    public CloudView cloud() {
        return declared.cloud();
    }

    public String name() {
        return settings().name();
    }

    public Subject subject() {
        return Subject.nodeGroup(name());
    }

    public Policy policy() {
        return policy;
    }

    public ScaleDownOptions cloudOptions() {
        return declared.cloudOptions();
    }

    public List<Reason> hazards(Hazard.Stops... which) {
        CloudGroup listing = cloud().listing();
        return listing == null ? List.of() : listing.hazards(name(), which);
    }

    public List<SliceState> slices() {
        return Collections.unmodifiableList(slices);
    }

    public List<Member> members() {
        return slices.stream().flatMap(slice -> slice.members().stream()).toList();
    }

    public int size() {
        return slices.stream().mapToInt(SliceState::size).sum();
    }

    public Bounds bounds() {
        return settings().boundsWithin(cloud().listing());
    }

    /** Whether it is planned for as if it were active, with nothing carried out. */
    public boolean observed() {
        return !observing.isEmpty();
    }

    /** Why it is only observed. */
    public List<Reason> observing() {
        return Collections.unmodifiableList(observing);
    }

    public List<Reason> growthStops() {
        return Collections.unmodifiableList(growthStops);
    }

    public List<Reason> removalStops() {
        return Collections.unmodifiableList(removalStops);
    }

    void add(SliceState slice) {
        slices.add(slice);
    }

    void observeOnly(Reason reason) {
        observing.add(reason);
    }

    void stopGrowth(Reason reason) {
        growthStops.add(reason);
    }

    void stopRemoval(Reason reason) {
        removalStops.add(reason);
    }

    void stop(Reason reason) {
        growthStops.add(reason);
        removalStops.add(reason);
    }
}
