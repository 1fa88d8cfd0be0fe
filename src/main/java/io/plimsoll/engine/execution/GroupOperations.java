package io.plimsoll.engine.execution;

import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.Provider;
import io.plimsoll.engine.listing.AccountLister.Subscription;
import io.plimsoll.engine.metrics.ClusterMeters;
import io.plimsoll.engine.ownership.FencedJournal;
import io.plimsoll.engine.snapshot.ClusterView;
import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.EvictionResult;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.DrainCheck;
import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.operations.OperationContext;
import io.plimsoll.operations.drain.DeleteSteps;
import io.plimsoll.operations.drain.DrainSteps;
import io.plimsoll.operations.grow.GrowSteps;
import io.plimsoll.operations.grow.TrimSteps;
import io.plimsoll.operations.repair.ProtectSteps;
import io.plimsoll.operations.repair.RestoreSteps;
import io.plimsoll.planning.DrainChecks;
import io.plimsoll.planning.Planner;
import io.plimsoll.planning.repair.LeftoverPods;
import io.plimsoll.planning.rollout.RolloutReplacement;
import io.plimsoll.planning.state.Safeguards;
import io.plimsoll.registry.Registration;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Hands each of a group's open operations to the class that knows its steps, and serves as their context. An instance
 * lasts for one run over the operations.
 */
public final class GroupOperations implements OperationContext {
    /**
     * After a slower commit, the call that was to follow is not sent. The lease's deadline and the expiry of a call
     * both assume that it is sent within this time of the start of its commit.
     */
    private static final Duration MAX_COMMIT_TIME = Duration.ofSeconds(10);

    private final UUID groupId;
    private final InstantSource clock;
    private final FencedJournal journal;
    private final ClusterView view;
    private final ClusterMeters meters;

    /** The open operations of the whole cluster, as read when this run began or as committed during it. */
    private final Map<UUID, Operation> openInCluster = new LinkedHashMap<>();

    GroupOperations(UUID groupId, InstantSource clock, FencedJournal journal, ClusterView view, ClusterMeters meters) {
        this.groupId = groupId;
        this.clock = clock;
        this.journal = journal;
        this.view = view;
        this.meters = meters;
        journal.openOperations().forEach(operation -> openInCluster.put(operation.id(), operation));
    }

    /** Returns the reason that is given for rolling back what was done to a deregistered group. */
    public static Reason deregisteredReason(GroupSettings group) {
        return ReasonCode.SETTINGS_CHANGED.about(
                Subject.nodeGroup(group.name()), "Group " + group.name() + " is no longer registered.");
    }

    /** Returns the group's open operations: unconfirmed writes first, then scale-ups, then the rest by age. */
    List<Operation> openOperations() {
        return openInCluster.values().stream()
                .filter(operation -> groupId.equals(operation.target().nodeGroupId()))
                .sorted(Comparator.comparing(
                                (Operation operation) -> !operation.step().awaitsCloudOutcome())
                        .thenComparing(operation -> operation.type() != ActionType.GROW))
                .toList();
    }

    /** Takes at most one step against the cloud or the cluster, and returns the operation as committed. */
    Operation advance(Operation operation) {
        // A user can request a node's removal at the moment when its group is erased.
        if (registeredGroup().isEmpty() && operation.step() == Step.REQUESTED) {
            return commit(operation.asAbandoned(now()));
        }
        return switch (operation.type()) {
            case GROW -> new GrowSteps(this).advance(operation);
            case TRIM -> new TrimSteps(this).advance(operation);
            case DRAIN ->
                operation.step() == Step.DRAINED || operation.step().deletionCommitted()
                        ? new DeleteSteps(this).advance(operation)
                        : new DrainSteps(this).advance(operation);
            case DELETE -> new DeleteSteps(this).advance(operation);
            case RESTORE -> new RestoreSteps(this).advance(operation);
            case PROTECT, UNPROTECT -> new ProtectSteps(this).advance(operation);
            case CANCEL, EXTERNAL_RESIZE, INTERRUPTION ->
                throw new IllegalArgumentException(operation.type() + " is not an operation of its own");
        };
    }

    @Override
    public Operation commit(Operation operation) {
        Instant begunAt = now();
        Operation stored = journal.commit(operation);
        if (!stored.step().ended() && now().isAfter(begunAt.plus(MAX_COMMIT_TIME))) {
            throw new IllegalStateException("Operation " + stored.id() + " took too long to commit to be acted on");
        }
        openInCluster.compute(stored.id(), (id, earlier) -> stored.step().ended() ? null : stored);
        return stored;
    }

    @Override
    public Instant now() {
        return clock.instant();
    }

    @Override
    public GroupSettings settings() {
        return registeredGroup().orElseThrow().settings();
    }

    @Override
    public ClusterConnection cluster() {
        return view.connection();
    }

    @Override
    public Provider provider() {
        return subscription().provider();
    }

    @Override
    public GroupRef groupRef() {
        return subscription().group();
    }

    @Override
    public CloudView cloudView() {
        return subscription().view();
    }

    @Override
    public void relistUnlessBegunAfter(Instant time) {
        subscription().relistUnlessBegunAfter(time);
    }

    @Override
    public List<Reason> observeOnlyReasons() {
        if (registeredGroup().orElseThrow().removedAt() != null
                || view.registration().removedAt() != null) {
            return List.of(deregisteredReason(settings()));
        }
        return Safeguards.observeOnlyReasons(new NodeGroup(settings(), cloudView()), snapshot());
    }

    @Override
    public List<Reason> holdReasons(ReasonCode code) {
        return view.holdReasons().stream()
                .filter(reason -> reason.code() == code)
                .toList();
    }

    @Override
    public List<Reason> staleDataReasons() {
        return Safeguards.staleDataReasons(snapshot());
    }

    @Override
    public List<Operation> otherOperations(Operation operation) {
        return openOperations().stream()
                .filter(other -> !other.id().equals(operation.id()))
                .toList();
    }

    @Override
    public EvictionResult evict(Pod pod) {
        EvictionResult result = view.connection().evict(pod);
        meters.countEviction(view.clusterName(), settings().name(), result.outcome());
        if (pod.detached() && result.outcome() == EvictionResult.Outcome.EVICTED) {
            meters.countDetachedPod(view.clusterName(), settings().name(), "EVICTED");
        }
        return result;
    }

    @Override
    public void detach(Pod pod, Operation drain) {
        if (view.connection().detachPod(pod, drain.id().toString())) {
            meters.countDetachedPod(view.clusterName(), settings().name(), "DETACHED");
        }
    }

    @Override
    public void reattach(Pod pod) {
        if (view.connection().reattachPod(pod)) {
            meters.countDetachedPod(view.clusterName(), settings().name(), "RESTORED");
        }
    }

    /** Reads the operations after the pods, so that a drain which has only just begun is among them. */
    @Override
    public List<Pod> leftoverPods() {
        List<Pod> pods = view.watchedState().pods();
        return LeftoverPods.among(pods, journal.openOperations());
    }

    @Override
    public List<Node> watchedNodes() {
        return view.watchedState().nodes();
    }

    @Override
    public DrainTerms termsOf(Operation removal) {
        return Planner.CAUSES.termsOf(removal.action());
    }

    @Override
    public DrainCheck checkPods(Operation drain, Node node, List<Pod> pods) {
        return DrainChecks.checkPods(
                snapshot(), drain, settings().policy().scaleDown().drain(), node, pods);
    }

    @Override
    public List<Reason> plannerObjections(Operation drain, Node node, List<Pod> pods) {
        return DrainChecks.plannerObjections(snapshot().withRollouts(journal.openRollouts()), drain, node, pods);
    }

    @Override
    public List<Reason> machineIdentityDoubts(Operation removal) {
        return DrainChecks.machineIdentityDoubts(snapshot(), removal);
    }

    @Override
    public List<Reason> deletionWaits(Operation drain) {
        return RolloutReplacement.deletionWaits(drain, journal::openRollouts);
    }

    private Snapshot snapshot() {
        return view.snapshot(List.copyOf(openInCluster.values()));
    }

    private Subscription subscription() {
        return view.subscription(groupId).orElseThrow();
    }

    private Optional<Registration.Group> registeredGroup() {
        return view.registration().groups().stream()
                .filter(group -> group.settings().id().equals(groupId))
                .findFirst();
    }
}
