package io.plimsoll.planning.state;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.memory.SavingsMemory;
import io.plimsoll.model.memory.SliceMemory;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.price.NodePrice;
import io.plimsoll.model.price.Quote;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.memory.DrainHistory;
import io.plimsoll.planning.memory.LoadFall;
import io.plimsoll.planning.memory.Timers;
import io.plimsoll.planning.price.PriceResolver;
import io.plimsoll.scheduling.UnsupportedPods;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins the parts of a snapshot: each node to its pods, machine, slice and operation. */
public final class ClusterModel {

    private final Snapshot snapshot;
    private final List<Reason> staleDataReasons;
    private final Timers timers;
    private final PriceResolver prices;
    private final LoadFall loadFall;
    private final DrainHistory drainHistory;
    private final ReplacementHistory replacementHistory;
    private final UpcomingNodes upcoming;
    private final EvictionWindowCheck evictionWindows;

    private final List<GroupState> groups = new ArrayList<>();
    private final List<NodeState> nodes = new ArrayList<>();
    private final List<Pod> unboundPods = new ArrayList<>();
    private Optional<Reason> massUnreadiness = Optional.empty();
    private @Nullable AmbiguousMachines ambiguousMachines;
    private @Nullable Interruptions interruptions;

    private ClusterModel(Snapshot snapshot) {
        this.snapshot = snapshot;
        this.staleDataReasons = Safeguards.staleDataReasons(snapshot);
        this.timers = new Timers(snapshot);
        this.prices = new PriceResolver(snapshot);
        this.loadFall = LoadFall.in(snapshot);
        this.drainHistory = new DrainHistory(snapshot, loadFall);
        this.replacementHistory = new ReplacementHistory(snapshot, loadFall);
        this.upcoming = new UpcomingNodes(timers);
        this.evictionWindows = new EvictionWindowCheck(snapshot);
    }

    public static ClusterModel of(Snapshot snapshot) {
        ClusterModel model = new ClusterModel(snapshot);
        model.addGroups();
        model.joinNodes();
        model.slices().forEach(slice -> slice.learn(model.timers));
        model.massUnreadiness = Safeguards.massUnreadiness(model.liveNodes(), snapshot);
        NodeHealth.track(model);
        model.slices().forEach(slice -> slice.trackUnhealthyNewNodes(model));
        model.groups.forEach(group -> Safeguards.apply(group, model));
        model.groups.stream()
                .filter(group -> group.slices().isEmpty())
                .forEach(group -> model.timers.keepAllOf(group.settings().id()));
        return model;
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    public Subject subject() {
        return Subject.cluster(snapshot.settings().name());
    }

    public Instant now() {
        return snapshot.now();
    }

    /** Empty when the snapshot can be trusted to show the cluster as it is. */
    public List<Reason> staleDataReasons() {
        return staleDataReasons;
    }

    public Optional<Reason> massUnreadiness() {
        return massUnreadiness;
    }

    public Interruptions interruptions() {
        return requireNonNull(interruptions);
    }

    public Timers timers() {
        return timers;
    }

    public PriceResolver prices() {
        return prices;
    }

    /**
     * Returns what any node costs. It is empty for one that has outlived its machine, for an unmanaged one that no
     * account prices, and where too little is known for an estimate.
     */
    public Optional<NodePrice> priceOf(NodeState node) {
        if (node.gone()) {
            return Optional.empty();
        }
        return node.managed()
                ? Optional.of(node.slice().prices().of(node)).filter(NodePrice::known)
                : prices.ofUnmanaged(node.kubeNode()).map(Quote::price);
    }

    public DrainHistory drainHistory() {
        return drainHistory;
    }

    public ReplacementHistory replacementHistory() {
        return replacementHistory;
    }

    public EvictionWindowCheck evictionWindows() {
        return evictionWindows;
    }

    public UpcomingNodes upcoming() {
        return upcoming;
    }

    /** Returns why the planner cannot tell where the scheduler would put this pod. */
    public Optional<Reason> whyNotSimulated(Pod pod) {
        return UnsupportedPods.objection(pod, snapshot.policy());
    }

    /** Sorted by name. */
    public List<GroupState> groups() {
        return Collections.unmodifiableList(groups);
    }

    /** Returns the groups so that what an observed one would do never takes room from an active one. */
    public List<GroupState> groupsActiveFirst() {
        return groups.stream()
                .sorted(Comparator.comparing(GroupState::observedOnly))
                .toList();
    }

    public List<SliceState> slices() {
        return groups.stream().flatMap(group -> group.slices().stream()).toList();
    }

    /** All nodes, managed or not, sorted by name. */
    public List<NodeState> nodes() {
        return Collections.unmodifiableList(nodes);
    }

    /** Returns the nodes that have not outlived their machines. */
    public List<NodeState> liveNodes() {
        return nodes.stream().filter(node -> !node.gone()).toList();
    }

    /** Returns why it is not certain which node the machine is, or that it is none. Such a machine is not deleted. */
    public Optional<Reason> ambiguityOf(SliceState slice, Machine machine) {
        AmbiguousMachines known = requireNonNull(ambiguousMachines);
        return slice.nodeOf(machine)
                .map(node -> known.about(node.kubeNode(), machine))
                .orElseGet(() -> known.aboutUnregistered(
                        machine, slice.memory().boughtAt().get(machine.id())));
    }

    /** Returns the pods that wait for a node and are not being deleted. */
    public List<Pod> unboundPods() {
        return Collections.unmodifiableList(unboundPods);
    }

    /** Returns what to remember after this pass. A pass on stale data learns nothing and forgets nothing. */
    public PlannerMemory memory() {
        if (!staleDataReasons.isEmpty()) {
            return snapshot.memory();
        }
        Map<String, SliceMemory> slices = new TreeMap<>(snapshot.memory().slices());
        slices.keySet()
                .removeIf(key -> groups.stream()
                        .noneMatch(group -> group.slices().isEmpty()
                                && key.startsWith(group.settings().id() + "/")));
        slices().forEach(slice -> slices.put(slice.key(), slice.memory()));
        return new PlannerMemory(
                        timers.kept(),
                        slices,
                        drainHistory.lastSeenDraining(),
                        drainHistory.moves(),
                        new SavingsMemory(
                                drainHistory.moveLimit().tallies(),
                                replacementHistory.running(),
                                replacementHistory.backoffs(),
                                loadFall.peak()))
                .withStartFirstBackoffs(drainHistory.startFirstBackoffs().all())
                .withInterruptions(interruptions().all());
    }

    private void addGroups() {
        for (NodeGroup declared :
                sorted(snapshot.groups(), group -> group.settings().name())) {
            GroupState group = new GroupState(declared, now());
            groups.add(group);
            CloudGroup listing = declared.cloud().listing();
            for (Slice listed : listing == null ? List.<Slice>of() : listing.slices()) {
                group.add(new SliceState(snapshot, group, listed, prices));
            }
        }
    }

    private void joinNodes() {
        Map<String, List<Pod>> podsByNode = new HashMap<>();
        // They come nearly in this order, so sorting them all is quicker than sorting each node's.
        List<Pod> byName = new ArrayList<>(snapshot.cluster().pods());
        byName.sort(Pod.BY_NAME);
        for (Pod pod : byName) {
            String node = pod.status().node();
            if (node != null) {
                podsByNode.computeIfAbsent(node, unused -> new ArrayList<>()).add(pod);
            } else if (!pod.terminating()) {
                unboundPods.add(pod);
            }
        }

        Map<String, Operation> operations = new HashMap<>();
        for (Operation operation : snapshot.operations()) {
            Optional.ofNullable(operation.target().node()).ifPresent(node -> operations.put(node, operation));
        }
        Set<String> driverLabels = snapshot.cluster().storage().driverLabels();
        Map<SliceState, NodeStartup> startups = new HashMap<>();
        List<Node> all = sorted(snapshot.cluster().nodes(), Node::name);
        NodeMachineMatcher machines = new NodeMachineMatcher(snapshot, groups, all, timers);
        for (Node node : all) {
            NodeState.ListedMachine listed = machines.machineOf(node);
            Operation operation = operations.get(node.name());
            List<Pod> pods = podsByNode.computeIfAbsent(node.name(), unused -> new ArrayList<>());
            Readiness readiness = listed == null
                    ? Readiness.of(node, pods, snapshot.policy(), now())
                    : startups.computeIfAbsent(listed.slice(), slice -> new NodeStartup(slice, this, driverLabels))
                            .judge(node, pods);
            boolean gone = machines.trackGone(node, pods, readiness, operation, now());
            NodeState state = new NodeState(node, pods, gone ? Readiness.GONE : readiness, listed, operation, now());
            nodes.add(state);
            if (listed != null) {
                listed.slice().add(state);
            } else {
                machines.remember(state);
            }
        }
        interruptions = new Interruptions(this, podsByNode);
        slices().forEach(slice -> upcoming.trackLostNodes(slice, slice.rememberNodes()));
        ambiguousMachines = new AmbiguousMachines(nodes, machines);
    }

    private static <T> List<T> sorted(List<T> items, Function<T, String> name) {
        return items.stream().sorted(Comparator.comparing(name)).toList();
    }
}
