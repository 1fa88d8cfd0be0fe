package io.plimsoll.planning.state;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cluster.OtherAutoscaler;
import io.plimsoll.model.group.CloudBoundReasons;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.reason.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the conditions under which a group is left alone, or only observed. Unknown is never taken for empty. */
public final class Safeguards {

    private static final int TOLERATED_UNREADY_NODES = 3;
    private static final int TOLERATED_UNREADY_PERCENT = 45;

    private Safeguards() {}

    /** Returns why the snapshot may not show the cluster as it is. Nothing is started while there is such a reason. */
    public static List<Reason> staleDataReasons(Snapshot snapshot) {
        List<Reason> reasons = new ArrayList<>(problems(snapshot, ReasonCode.CLUSTER_UNREACHABLE));
        ClusterState cluster = snapshot.cluster();
        if (cluster.stale(snapshot.now())) {
            reasons.add(ReasonCode.STALE_DATA.about(
                    Subject.cluster(snapshot.settings().name()),
                    cluster.unread()
                            ? "The cluster has not been read yet."
                            : "A watch has been silent since " + Words.time(cluster.heardAt()) + "."));
        }
        return reasons;
    }

    public static List<Reason> problems(Snapshot snapshot, ReasonCode code) {
        return snapshot.problems().stream()
                .filter(problem -> problem.code() == code)
                .toList();
    }

    /** Returns why nothing may be written for this group, whatever is planned. */
    public static List<Reason> observeOnlyReasons(NodeGroup group, Snapshot snapshot) {
        List<Reason> reasons = new ArrayList<>(problems(snapshot, ReasonCode.DUPLICATE_CLUSTER));
        String name = group.settings().name();
        problems(snapshot, ReasonCode.DUPLICATE_GROUP).stream()
                .filter(problem -> problem.subject().equals(Subject.nodeGroup(name)))
                .forEach(reasons::add);
        if (group.settings().mode() == Mode.OBSERVE) {
            reasons.add(ReasonCode.OBSERVE_MODE.about(
                    Subject.nodeGroup(name), "Group " + name + " is in OBSERVE mode, so nothing is carried out."));
        }
        otherScaler(group, snapshot)
                .map(scaler -> ReasonCode.OTHER_AUTOSCALER.about(
                        Subject.nodeGroup(name),
                        "Group %s is managed by %s, so it is only observed.".formatted(name, scaler)))
                .ifPresent(reasons::add);
        return reasons;
    }

    public static boolean tooManyUnready(long unready, int nodes) {
        return unready > TOLERATED_UNREADY_NODES && unready * 100 > (long) TOLERATED_UNREADY_PERCENT * nodes;
    }

    /** When many nodes fail at once the fault is rarely theirs, and removing them would make it worse. */
    static Optional<Reason> massUnreadiness(List<NodeState> nodes, Snapshot snapshot) {
        long unready = nodes.stream()
                .filter(node -> NodeHealth.unhealthy(node, snapshot.policy()) && !node.leaving())
                .count();
        if (!tooManyUnready(unready, nodes.size())) {
            return Optional.empty();
        }
        return Optional.of(ReasonCode.CLUSTER_UNHEALTHY.about(
                Subject.cluster(snapshot.settings().name()),
                "%d of %d nodes are %s, so no node is removed."
                        .formatted(
                                unready,
                                nodes.size(),
                                snapshot.policy().repair().conditions().isEmpty()
                                        ? "unready"
                                        : "unready or have a bad condition")));
    }

    static void apply(GroupState group, ClusterModel model) {
        Snapshot snapshot = model.snapshot();
        observeOnlyReasons(new NodeGroup(group.settings(), group.cloud()), snapshot)
                .forEach(group::addObserveOnlyReason);
        model.staleDataReasons().forEach(group::blockScaling);
        listingProblem(group, snapshot.now()).ifPresent(group::blockScaling);
        group.hazards(Hazard.Stops.EVERYTHING).forEach(group::blockScaling);
        group.hazards(Hazard.Stops.GROWTH).forEach(group::blockScaleUp);
        group.hazards(Hazard.Stops.REMOVAL).forEach(group::blockScaleDown);
        if (group.bounds().minSize() > group.bounds().maxSize()) {
            Reason conflict = ReasonCode.BOUNDS_CONFLICT.about(
                    group.subject(),
                    "With the cloud's own bounds, group %s would need at least %d nodes and at most %d."
                            .formatted(
                                    group.name(),
                                    group.bounds().minSize(),
                                    group.bounds().maxSize()));
            group.blockScaling(CloudBoundReasons.fromCloud(
                            conflict, group.settings(), group.cloud().listing(), snapshot.now())
                    .orElse(conflict));
        }
        UpcomingNodes upcoming = model.upcoming();
        List<Machine> notOurs = group.slices().stream()
                .flatMap(slice -> upcoming.trackUnregistered(slice).stream())
                .toList();
        boolean overdue = group.slices().stream()
                .anyMatch(slice -> !upcoming.overdue(slice).isEmpty());
        if (overdue && !notOurs.isEmpty() && group.nodes().isEmpty()) {
            group.blockScaling(ReasonCode.FOREIGN_GROUP.about(
                    group.subject(), "Group " + group.name() + " has machines, and none is a node of this cluster."));
        }
        model.massUnreadiness().ifPresent(group::blockScaleDown);
        problems(snapshot, ReasonCode.REMOVAL_HELD).forEach(group::blockScaleDown);
        problems(snapshot, ReasonCode.GROWTH_HELD).forEach(group::blockScaleUp);
        snapshot.operations().stream()
                .filter(operation -> operation.deletionRefused()
                        && group.settings().id().equals(operation.target().nodeGroupId()))
                .map(operation -> requireNonNull(operation.progress().failure()).reason(group.name()))
                .distinct()
                .forEach(group::blockScaleDown);
        if (!group.observedOnly()) {
            problems(snapshot, ReasonCode.MISSING_PERMISSION).forEach(group::blockScaleDown);
        }
    }

    static Optional<Reason> listingProblem(GroupState group, Instant now) {
        CloudView cloud = group.cloud();
        String problem;
        if (cloud.failure() != null) {
            problem = "could not be listed: " + cloud.failure();
        } else if (cloud.listing() == null) {
            problem = "has not been listed yet.";
        } else if (now.isAfter(cloud.listedAt().plus(ClusterState.STALE_AFTER))) {
            problem = "was last listed at " + Words.time(cloud.listedAt()) + ".";
        } else {
            return Optional.empty();
        }
        return Optional.of(ReasonCode.LISTING_FAILED.about(group.subject(), "Group " + group.name() + " " + problem));
    }

    private static Optional<String> otherScaler(NodeGroup group, Snapshot snapshot) {
        CloudGroup listing = group.cloud().listing();
        if (listing != null && listing.managedBy() != null) {
            return Optional.of(listing.managedBy());
        }
        OtherAutoscaler other = snapshot.cluster().otherAutoscaler();
        if (other == null || !other.liveAt(snapshot.now())) {
            return Optional.empty();
        }
        // Some clouds' groups are listed by URL. A status that lists no group may stand for any.
        boolean listsIt = other.groups().isEmpty()
                || listing == null
                || other.groups().stream()
                        .anyMatch(name -> listing.slice(name.substring(name.lastIndexOf('/') + 1))
                                .isPresent());
        return listsIt ? Optional.of(other.name()) : Optional.empty();
    }
}
