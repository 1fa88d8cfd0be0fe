package io.plimsoll.planning.state;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.model.decision.ScheduleStatus;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.CloudBoundReasons;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.group.Schedule;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.policy.ScaleDownOptions;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCategory;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One node group in one pass. It has no slices until the cloud has listed it. */
public final class GroupState {
    private final NodeGroup nodeGroup;
    private final Policy policy;
    private final Instant now;
    private final Bounds bounds;
    private final Optional<Schedule> activeSchedule;
    private final @Nullable ScheduleStatus scheduleStatus;
    private final Map<NodeState, Reason> keptForHeadroom = new HashMap<>();
    private final List<SliceState> slices = new ArrayList<>();
    private final List<Reason> observeOnlyReasons = new ArrayList<>();
    private final List<Reason> scaleUpBlockers = new ArrayList<>();
    private final List<Reason> scaleDownBlockers = new ArrayList<>();

    private @Nullable Set<NodeState> prepaid;

    GroupState(NodeGroup nodeGroup, Instant now) {
        this.nodeGroup = nodeGroup;
        this.now = now;
        this.policy = nodeGroup.policy();
        this.bounds = nodeGroup.settings().boundsWithin(nodeGroup.cloud().listing(), now);
        this.activeSchedule = nodeGroup.settings().scheduleAt(now);
        this.scheduleStatus = nodeGroup.settings().schedules().isEmpty()
                ? null
                : ScheduleStatus.of(nodeGroup.settings(), nodeGroup.cloud().listing(), now);
    }

    public GroupSettings settings() {
        return nodeGroup.settings();
    }

    /** Returns when a user last cleared the group's back-off; the epoch if never. */
    Instant backoffClearedAt() {
        return requireNonNullElse(settings().backoffClearedAt(), Instant.EPOCH);
    }

    public CloudView cloud() {
        return nodeGroup.cloud();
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
        return nodeGroup.cloudOptions();
    }

    public List<Reason> hazards(Hazard.Stops... which) {
        CloudGroup listing = cloud().listing();
        return listing == null ? List.of() : listing.hazards(name(), which);
    }

    public List<SliceState> slices() {
        return Collections.unmodifiableList(slices);
    }

    public List<NodeState> nodes() {
        return slices.stream().flatMap(slice -> slice.nodes().stream()).toList();
    }

    /** Whether the node is paid for already. The group's oldest nodes that are staying count as the prepaid ones. */
    public boolean isPrepaid(NodeState node) {
        if (prepaid == null) {
            prepaid = settings().prepaidNodes() == 0
                    ? Set.of()
                    : nodes().stream()
                            .filter(each -> !each.machineDeleting())
                            .sorted(Comparator.comparing(NodeState::leaving)
                                    .thenComparing(each -> each.kubeNode().createdAt())
                                    .thenComparing(NodeState::name))
                            .limit(settings().prepaidNodes())
                            .collect(Collectors.toSet());
        }
        return prepaid.contains(node);
    }

    /**
     * Returns how many of some new machines would be charged for, beyond the prepaid ones. For machines that are
     * removed, both counts are negative.
     *
     * @param alreadyAdded how many this pass has added before them
     */
    public int chargedAmong(int machines, int alreadyAdded) {
        int prepaidNodes = settings().prepaidNodes();
        if (prepaidNodes == 0) {
            return machines;
        }
        int beyondPrepaid =
                size() - slices.stream().mapToInt(SliceState::leavingCount).sum() + alreadyAdded - prepaidNodes;
        return Math.max(0, beyondPrepaid + machines) - Math.max(0, beyondPrepaid);
    }

    public List<Pod> pods() {
        return nodes().stream().flatMap(node -> node.pods().stream()).toList();
    }

    public Reason aboveMaximumReason(int size) {
        return ReasonCode.ABOVE_MAX_SIZE.about(
                subject(),
                "Group %s has %s, and its maximum is %d."
                        .formatted(name(), Words.count(size, "node"), bounds.maxSize()));
    }

    public Reason belowMinimumReason(int size) {
        return ReasonCode.BELOW_MIN_SIZE.about(
                subject(),
                "Group %s has %s, and its minimum is %d."
                        .formatted(name(), Words.count(size, "node"), bounds.minSize()));
    }

    public Optional<Reason> scaleDownDisabledReason() {
        return policy.scaleDown().enabled()
                ? Optional.empty()
                : Optional.of(ReasonCode.SCALE_DOWN_DISABLED.about(
                        subject(), "scaleDown.enabled is false for group " + name() + "."));
    }

    public int size() {
        return slices.stream().mapToInt(SliceState::size).sum();
    }

    /** Counts the doomed nodes that still count in its size, and that its cloud is not replacing ahead. */
    public int doomedNodesToReplace() {
        int count = 0;
        for (SliceState slice : slices) {
            count += slice.interruptions().toReplace();
        }
        return count;
    }

    /** Returns its size plus the Ready nodes whose machines the cloud has stopped listing. Purchases go by this. */
    public int sizeWithUnlistedNodes() {
        return size() + unlistedNodes().size();
    }

    /** Returns why {@link #sizeWithUnlistedNodes} is above the size. */
    public Optional<Reason> unlistedMachinesReason() {
        List<NodeState> unlisted = unlistedNodes();
        return unlisted.stream()
                .findFirst()
                .map(first -> ReasonCode.MACHINE_NOT_LISTED.about(
                        subject(),
                        "Group %s no longer lists the machines of %s, such as %s."
                                .formatted(name(), Words.count(unlisted.size(), "Ready node"), first.name())));
    }

    private List<NodeState> unlistedNodes() {
        return slices.stream().flatMap(slice -> slice.unlistedNodes().stream()).toList();
    }

    public Bounds bounds() {
        return bounds;
    }

    /** Null if it has no schedules. */
    public @Nullable ScheduleStatus scheduleStatus() {
        return scheduleStatus;
    }

    /** Returns a reason about the minimum or maximum, with the cloud setting or schedule that sets that bound. */
    public Reason explainBound(Reason reason) {
        Optional<Reason> fromCloud = CloudBoundReasons.fromCloud(reason, settings(), cloud().listing(), now);
        if (fromCloud.isPresent()) {
            return fromCloud.get();
        }
        if (scheduleStatus == null) {
            return reason;
        }
        boolean minimum = reason.code() == ReasonCode.AT_MIN_SIZE || reason.code() == ReasonCode.BELOW_MIN_SIZE;
        Optional<Schedule> settingBound =
                activeSchedule.filter(each -> (minimum ? each.minSize() : each.maxSize()) != null);
        Instant change = scheduleStatus.nextChangeAt();
        String source = settingBound
                        .map(each -> " Schedule " + each.name() + " sets that")
                        .orElse(" No schedule changes that")
                + (change == null ? "." : " until " + change + ".");

        Reason named = reason.code().about(reason.subject(), reason.message() + source);
        return settingBound
                .filter(each -> reason.code().category() != ReasonCategory.ACTION)
                .map(each -> named.withRemedy("Wait, or " + (minimum ? "lower minSize" : "raise maxSize")
                        + " in schedule " + each.name() + "."))
                .orElse(named);
    }

    /** Notes that the node holds slots of the group's headroom. */
    public void keepForHeadroom(NodeState holder, Reason reason) {
        keptForHeadroom.put(holder, reason);
    }

    public Optional<Reason> whyKeptForHeadroom(NodeState node) {
        return Optional.ofNullable(keptForHeadroom.get(node));
    }

    /** Whether it is planned for as if it were active, with nothing carried out. */
    public boolean observedOnly() {
        return !observeOnlyReasons.isEmpty();
    }

    public List<Reason> observeOnlyReasons() {
        return Collections.unmodifiableList(observeOnlyReasons);
    }

    public List<Reason> scaleUpBlockers() {
        return Collections.unmodifiableList(scaleUpBlockers);
    }

    public List<Reason> scaleDownBlockers() {
        return Collections.unmodifiableList(scaleDownBlockers);
    }

    void add(SliceState slice) {
        slices.add(slice);
    }

    void addObserveOnlyReason(Reason reason) {
        observeOnlyReasons.add(reason);
    }

    void blockScaleUp(Reason reason) {
        scaleUpBlockers.add(reason);
    }

    void blockScaleDown(Reason reason) {
        scaleDownBlockers.add(reason);
    }

    void blockScaling(Reason reason) {
        scaleUpBlockers.add(reason);
        scaleDownBlockers.add(reason);
    }
}
