package io.plimsoll.planning.state;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.group.CapacityShortage;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.memory.Backoff;
import io.plimsoll.model.memory.SliceMemory;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.policy.ScaleUpPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.memory.Timers;
import io.plimsoll.planning.price.PriceResolver;
import io.plimsoll.planning.template.NodeAge;
import io.plimsoll.planning.template.NodeSamples;
import io.plimsoll.planning.template.Price;
import io.plimsoll.planning.template.ResolvedTemplate;
import io.plimsoll.planning.template.TemplateSource;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One slice in one pass: what the cloud lists, which nodes those are, and what is remembered of it. */
public final class SliceState implements TemplateSource {
    private static final Duration FAILURES_FORGOTTEN_AFTER = Duration.ofHours(3);

    private final Snapshot snapshot;
    private final GroupState group;
    private final Slice listed;
    private final SlicePrices prices;
    private final List<Operation> operations;
    private final List<NodeState> nodes = new ArrayList<>();
    private final Map<String, NodeState> nodesByMachine = new HashMap<>();

    /** The nodes that were in it, and whose machines it no longer lists. */
    private final List<NodeState> formerNodes = new ArrayList<>();

    private final NodeTemplate declared;
    private final SliceInterruptions interruptions;
    private Optional<Reason> whyRepairsStopped = Optional.empty();

    private Map<String, Long> largestPublishedVolumes = Map.of();
    private Optional<Reason> whyNewNodesClosedToPods = Optional.empty();
    private Optional<Reason> whyNewNodesClosedToHeadroom = Optional.empty();
    private SliceMemory memory;
    private @Nullable ResolvedTemplate resolvedTemplate;

    SliceState(Snapshot snapshot, GroupState group, Slice listed, PriceResolver prices) {
        this.prices = new SlicePrices(this, prices);
        this.snapshot = snapshot;
        this.group = group;
        this.listed = listed;
        this.operations = snapshot.operations().stream()
                .filter(operation ->
                        group.settings().id().equals(operation.target().nodeGroupId())
                                && listed.name().equals(operation.target().slice()))
                .toList();
        this.declared =
                listed.definition().template().overriddenBy(group.settings().template());
        this.memory = new SliceMemoryReader(snapshot, group, listed)
                .validMemory(key())
                .withLaunchesOf(listed);
        this.interruptions = new SliceInterruptions(this, snapshot.now());
    }

    public GroupState group() {
        return group;
    }

    @Override
    public Slice listed() {
        return listed;
    }

    @Override
    public GroupSettings settings() {
        return group.settings();
    }

    public ActionTarget actionTarget() {
        return ActionTarget.slice(group.settings().id(), group.name(), listed.name());
    }

    public List<NodeState> nodes() {
        return Collections.unmodifiableList(nodes);
    }

    /** Returns the running scale-ups that have not been cancelled, oldest first. */
    public List<Operation> scaleUps() {
        return operations.stream()
                .filter(operation -> operation.type() == ActionType.GROW && !operation.cancelRequested())
                .toList();
    }

    public Optional<Operation> openOperation(ActionType type) {
        return operations.stream().filter(operation -> operation.type() == type).findFirst();
    }

    /**
     * Returns a stock-out or quota that another group of the account has lately met. It holds this slice for the
     * initial back-off.
     */
    public Optional<CapacityShortage> shortage() {
        Instant clearedAt = group.backoffClearedAt();
        Instant longAgo = snapshot.now().minus(group.policy().scaleUp().initialBackoff());
        return Optional.ofNullable(listed.shortage())
                .filter(shortage ->
                        shortage.metAt().isAfter(clearedAt) && shortage.metAt().isAfter(longAgo));
    }

    /** Returns the cloud's target, plus the scale-ups that the listing cannot show yet. */
    public int size() {
        return listed.target() + requestedButUnlisted();
    }

    /** Counts the nodes that were asked for after the listing began, or are about to be. */
    public int requestedButUnlisted() {
        return operations.stream().mapToInt(this::requestedButUnlisted).sum();
    }

    public SliceInterruptions interruptions() {
        return interruptions;
    }

    /** Returns why no node is bought to repair one of this slice. */
    public Optional<Reason> whyRepairsStopped() {
        return whyRepairsStopped;
    }

    void trackUnhealthyNewNodes(ClusterModel model) {
        whyRepairsStopped = UnhealthyNewNodes.trackStop(this, model);
    }

    /** Returns how many of {@link #size} are being drained or deleted, or are doomed. */
    public int leavingCount() {
        // A cloud may lower its target before it stops listing the machine.
        long alreadyDeducted = liveMachines().count() - listed.target() - listed.surge();
        long leaving = liveMachines()
                .filter(machine -> leaving(machine)
                        || nodeOf(machine).filter(NodeState::doomed).isPresent())
                .count();
        return (int) Math.max(0, leaving - Math.max(0, alreadyDeducted));
    }

    /** Returns the machines that are to stay, and are not nodes of this cluster. */
    public List<Machine> unregistered() {
        return allUnregistered().stream().filter(machine -> !leaving(machine)).toList();
    }

    /** Returns the machines without a node, including those that an operation is deleting. */
    List<Machine> allUnregistered() {
        return liveMachines().filter(machine -> nodeOf(machine).isEmpty()).toList();
    }

    /** Whether a machine without a node was made by a scale-up of ours that began at that time or later. */
    public boolean boughtSince(Machine unregistered, Instant time) {
        return !memory.boughtAt().getOrDefault(unregistered.id(), Instant.EPOCH).isBefore(time);
    }

    public Optional<NodeState> nodeOf(Machine machine) {
        return Optional.ofNullable(nodesByMachine.get(machine.id()));
    }

    /**
     * Returns the Ready nodes beyond the target whose machines have left the listing, which may therefore be
     * incomplete.
     */
    List<NodeState> unlistedNodes() {
        if (formerNodes.isEmpty()) {
            return List.of();
        }
        long withinTarget = Math.max(
                0,
                listed.target()
                        - nodes.stream().filter(node -> !node.machineDeleting()).count());
        return formerNodes.stream()
                .filter(node -> !node.gone() && !node.doomed())
                .skip(withinTarget)
                .toList();
    }

    @Override
    public NodeTemplate declared() {
        return declared;
    }

    /** Returns what a node counts as against limits. A young one is taken to get all that the template promises. */
    public Resources countedResources(NodeState node) {
        Resources own = node.kubeNode().allocatable();
        if (!NodeAge.young(node.kubeNode(), group.policy(), snapshot.now())) {
            return own;
        }
        Map<String, Long> promised =
                new HashMap<>(resolvedTemplate().template().allocatable().amounts());
        promised.keySet()
                .removeIf(name ->
                        !node.is(Readiness.State.STARTING) && (!Resources.isExtended(name) || own.get(name) > 0));
        return own.max(new Resources(promised));
    }

    /** Returns why no more nodes are bought for pods, if something cordons or taints each new one. */
    public Optional<Reason> whyNewNodesClosedToPods() {
        return whyNewNodesClosedToPods;
    }

    /** Returns why no more nodes are bought for headroom, for the same cause. */
    public Optional<Reason> whyNewNodesClosedToHeadroom() {
        return whyNewNodesClosedToHeadroom;
    }

    @Override
    public SliceMemory memory() {
        return memory;
    }

    public void remember(SliceMemory changed) {
        memory = changed;
        resolvedTemplate = null;
    }

    public Optional<Backoff> backoff() {
        return Optional.ofNullable(memory.backoff()).filter(backoff -> backoff.activeAt(snapshot.now()));
    }

    /** Starts a back-off unless one is running: twice as long after each failure in a row, up to the policy's maximum. */
    public void backOff(Reason cause) {
        if (backoff().isPresent()) {
            return;
        }
        Instant now = snapshot.now();
        Backoff last = memory.backoff();
        int failures =
                last == null || now.isAfter(last.since().plus(FAILURES_FORGOTTEN_AFTER)) ? 1 : last.failures() + 1;
        ScaleUpPolicy policy = group.policy().scaleUp();
        Duration length = exponentialBackoff(policy.initialBackoff(), failures, policy.maxBackoff());
        remember(memory.withBackoff(new Backoff(cause, failures, now, now.plus(length))));
    }

    static Duration exponentialBackoff(Duration first, int failures, Duration longest) {
        return Collections.min(List.of(first.multipliedBy(1L << Math.min(failures - 1, 20)), longest));
    }

    public ResolvedTemplate resolvedTemplate() {
        if (resolvedTemplate == null) {
            resolvedTemplate = ResolvedTemplate.of(this, snapshot);
        }
        return resolvedTemplate;
    }

    public SlicePrices prices() {
        return prices;
    }

    @Override
    public Price rankingPrice(NodeTemplate template) {
        return prices.forRanking(template);
    }

    @Override
    public String displayName() {
        return (group.slices().size() == 1 ? "" : "slice " + listed.name() + " of ") + "group " + group.name();
    }

    public Reason neverJoinedReason(Machine machine) {
        return ReasonCode.NEVER_JOINED.about(
                new Subject("Machine", null, machine.id()),
                "Machine %s of %s has not become a node within %s.%s"
                        .formatted(
                                machine.id(),
                                displayName(),
                                Durations.format(group.policy().scaleUp().provisionTimeout()),
                                machine.setupFailure() == null
                                        ? ""
                                        : " " + machine.setupFailure().message()));
    }

    String key() {
        return group.settings().id() + "/" + listed.name();
    }

    void add(NodeState node) {
        nodes.add(node);
        nodesByMachine.put(node.machine().id(), node);
    }

    void addFormer(NodeState node) {
        formerNodes.add(node);
    }

    /** Remembers each node's machine for the next pass. Returns the machines that had a node in the last one. */
    Set<String> rememberNodes() {
        Set<String> joinedBefore = Set.copyOf(memory.machineIds().values());
        Map<String, String> machines = new TreeMap<>();
        formerNodes.forEach(node -> machines.put(node.uid(), ""));
        nodes.forEach(node -> machines.put(node.uid(), node.machine().id()));
        remember(memory.withMachineIds(machines));
        return joinedBefore;
    }

    @Override
    public Map<String, Long> largestPublishedVolumes() {
        return largestPublishedVolumes;
    }

    /**
     * Learns the template from the slice's nodes, and whether new ones are being closed. All its nodes must have been
     * added.
     */
    void learn(Timers timers) {
        List<NodeState> samples = nodes.stream()
                .filter(node -> node.usable() && !node.kubeNode().createdAt().isBefore(memory.definedAt()))
                .toList();
        if (!samples.isEmpty()) {
            Resources staticPods = samples.stream()
                    .map(NodeState::staticPodRequests)
                    .distinct()
                    .reduce(Resources.NONE, Resources::max);
            remember(NodeSamples.learn(
                    this, samples.stream().map(NodeState::kubeNode).toList(), staticPods, snapshot.now()));
        }
        Set<NodeState> boughtForPods = new HashSet<>();
        for (NodeState node : nodes) {
            Timer.Key timer = Timer.BOUGHT_FOR_PODS.of(node.uid());
            boolean recent = NodeAge.young(node.kubeNode(), group.policy(), snapshot.now())
                    || timers.wasRunning(Timer.CLOSED_BY_OTHERS.of(node.uid()));
            if (recent && (timers.wasRunning(timer) || boughtForPodsNow(node))) {
                timers.startOrKeep(timer);
                boughtForPods.add(node);
            }
        }
        largestPublishedVolumes = snapshot.cluster()
                .storage()
                .largestVolumes(boughtForPods.stream()
                        .map(node -> node.kubeNode().labels())
                        .toList());
        resolvedTemplate = null;

        ClosedNewNodes closed = new ClosedNewNodes(this, timers);
        whyNewNodesClosedToPods = closed.trackStop("pods", boughtForPods::contains);
        whyNewNodesClosedToHeadroom = group.settings().headroom().slots() == 0
                ? Optional.empty()
                : closed.trackStop("headroom", node -> true);
    }

    private boolean boughtForPodsNow(NodeState node) {
        return scaleUps().stream()
                .anyMatch(grow ->
                        !grow.action().pods().isEmpty() && node.kubeNode().createdSince(grow.startedAt()));
    }

    private Stream<Machine> liveMachines() {
        return listed.machines().stream().filter(machine -> !machine.deleting());
    }

    boolean leaving(Machine machine) {
        return operations.stream()
                .anyMatch(operation -> NodeState.isActiveRemoval(operation)
                        && machine.id().equals(operation.target().machine()));
    }

    private int requestedButUnlisted(Operation operation) {
        if (operation.type() != ActionType.GROW) {
            return 0;
        }
        int count = operation.action().count();
        return switch (operation.step()) {
            case PLANNED -> operation.cancelRequested() ? 0 : count;
            case GROW_SENT, GROW_ACCEPTED ->
                Math.max(0, requireNonNull(operation.progress().fromSize()) + count - listed.target());
            default -> 0;
        };
    }
}
