package io.plimsoll.testing.simulation;

import io.plimsoll.cloud.ProviderSettings;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.price.AccountQuoter;
import io.plimsoll.cloud.price.PriceSettings;
import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.journal.LastPass;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeMarks;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.policy.Budget;
import io.plimsoll.model.policy.FleetRules;
import io.plimsoll.model.policy.Hold;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.price.AccountPrices;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutRequest;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.planning.Planner;
import io.plimsoll.registry.Registration;
import io.plimsoll.registry.cluster.ClusterEndpoint;
import io.plimsoll.sandbox.SandboxAccount;
import io.plimsoll.sandbox.SandboxCloud;
import io.plimsoll.sandbox.SandboxCluster;
import io.plimsoll.sandbox.SandboxSlice;
import io.plimsoll.sandbox.Workload;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Holds a sandbox cluster and its registration. The cluster is ACTIVE and has the default policy unless told
 * otherwise.
 */
public final class ClusterFixture {
    private final Simulation world;
    private final UUID id;
    private final String name;
    private final SandboxCluster cluster;
    private ClusterEndpoint endpoint;
    private final List<GroupFixture> groups = new ArrayList<>();
    private final PolicyFixture policy = new PolicyFixture();
    private Mode mode = Mode.ACTIVE;
    private FleetRules rules = FleetRules.NONE;
    private Instant removedAt;

    ClusterFixture(Simulation world, String name, SandboxCluster cluster) {
        this.world = world;
        this.id = world.newId();
        this.name = name;
        this.cluster = cluster;
        this.endpoint = new ClusterEndpoint.Direct(world.connector().add(cluster));
        publish();
    }

    public static Workload app(String name) {
        return Workload.named(name);
    }

    /** Returns a workload of 3-CPU pods, of which a node fits one. */
    public static Workload big(String name) {
        return app(name).cpu(3);
    }

    /** Returns a Job of 1-CPU pods that may not be evicted. Scaling it to zero ends them. */
    public static Workload job(String name) {
        return app(name).cpu(1).ownedBy("Job").consent(EvictionSettings.Consent.NEVER);
    }

    public GroupFixture group(String groupName, int min, int max) {
        GroupFixture group = new GroupFixture(world.newId(), groupName, this, world.cloud());
        groups.add(group);
        return group.bounds(min, max);
    }

    /**
     * Adds a group that a real provider serves on the simulation's fake cloud, or that another registration already
     * has.
     */
    public GroupFixture group(String groupName, int min, int max, ProviderSettings settings) {
        GroupFixture group = new GroupFixture(world.newId(), groupName, this, settings);
        groups.add(group);
        if (!(settings instanceof SandboxCloud.Settings)) {
            world.rigged().join(groupName, cluster);
        }
        return group.bounds(min, max);
    }

    /** Returns whether no operation is open. */
    public boolean noOpenOperations() {
        return openOperations().isEmpty();
    }

    public boolean evictionsAllowed() {
        return policy.build().scaleDown().evictionWindows().openAt(now());
    }

    public List<Operation> openOperations() {
        return world.journal().openOperations(id);
    }

    public void loseLease() {
        world.stealLease(id);
    }

    public ClusterFixture mode(Mode other) {
        mode = other;
        publish();
        return this;
    }

    public ClusterFixture policy(Consumer<PolicyFixture> change) {
        change.accept(policy);
        publish();
        return this;
    }

    public void putOnHold(Hold... holds) {
        rules = new FleetRules(List.of(holds), rules.budgets());
        publish();
    }

    /** Changes the price settings of the simulation's account. */
    public ClusterFixture pricedBy(PriceSettings settings) {
        world.account().use(settings);
        publish();
        return this;
    }

    public ClusterFixture underBudgets(Budget... budgets) {
        rules = new FleetRules(rules.holds(), List.of(budgets));
        publish();
        return this;
    }

    public void remove() {
        removedAt = now();
        groups.forEach(GroupFixture::remove);
        publish();
    }

    /** Runs one replica on each of the nodes. */
    public Workload run(Workload workload, String... nodes) {
        for (String node : nodes) {
            cluster.pods().runOn(workload, node);
        }
        return workload;
    }

    /** Fills each of the nodes with one pod. */
    public void fill(String... nodes) {
        run(app("filler-" + nodes[0]).cpu(4), nodes);
    }

    public Workload deploy(Workload workload, int replicas) {
        cluster.pods().scale(workload, replicas);
        return workload;
    }

    public void mark(String node, boolean cordoned, String optOut, Taint... taints) {
        cluster.nodes().updateMarks(node, unused -> new NodeMarks(List.of(taints), cordoned, null, optOut));
    }

    /** Adds a NoSchedule taint to those that the node has. */
    public void taint(String node, String key) {
        changeTaints(node, taints -> Stream.concat(taints, Stream.of(new Taint(key, "", Taint.NO_SCHEDULE))));
    }

    public void untaint(String node, String key) {
        changeTaints(node, taints -> taints.filter(taint -> !taint.key().equals(key)));
    }

    private void changeTaints(String node, UnaryOperator<Stream<Taint>> change) {
        cluster.nodes()
                .updateTemplate(
                        node,
                        its -> new NodeTemplate(
                                its.allocatable(),
                                its.labels(),
                                change.apply(its.knownTaints().stream()).toList()));
    }

    /** Returns the actions of this type that history has. */
    public List<Action> recorded(ActionType type) {
        return history().stream()
                .flatMap(decision -> decision.actions().stream())
                .filter(action -> action.type() == type)
                .toList();
    }

    /** Runs the cluster's scheduler, and then the planner once with no memory. The engine plays no part. */
    public PassResult plan() {
        cluster.tick();
        Decision decision = Planner.plan(snapshot());
        return new PassResult(decision.actions(), decision.report());
    }

    public Snapshot snapshot() {
        Registration registration = registration();
        List<NodeGroup> listed = registration.groups().stream()
                .map(group -> new NodeGroup(
                        group.settings(),
                        new CloudView(
                                world.cloud().list(Set.of(group.ref())).groups().get(group.ref()), now(), null)))
                .toList();
        Snapshot unpriced = new Snapshot(
                now(),
                registration.settings(),
                cluster.state(),
                List.of(),
                listed,
                List.of(),
                PlannerMemory.EMPTY,
                now(),
                List.of(),
                List.of(),
                List.of());
        return unpriced.withPrices(prices(unpriced, registration));
    }

    /** Returns the engine's latest report, with the actions that it only observed. */
    public PassResult latest() {
        LastPass lastPass = world.journal().lastPass(id).orElseThrow();
        return new PassResult(lastPass.observedActions(), lastPass.report());
    }

    public List<DecisionRecord> history() {
        return world.journal().decisions(id);
    }

    public List<Operation> operations(ActionType type) {
        return world.journal().operations(id).stream()
                .filter(operation -> operation.type() == type)
                .toList();
    }

    /** Requests a node's removal, as the API does. */
    public void requestRemoval(GroupFixture group, String node, ReasonCode... override) {
        world.journal()
                .store(
                        id,
                        Operation.requested(world.newId(), group.id(), group.name(), node, List.of(override), now()));
    }

    /** Cancels an operation, as the API does. */
    public void cancel(Operation operation) {
        world.journal()
                .store(
                        id,
                        operation.withCancelRequest(
                                List.of(ReasonCode.REQUESTED.about(Subject.cluster(name), "Cancelled."))));
    }

    /** Starts a rollout, as the API does. */
    public void rollOut(GroupFixture group, RolloutRequest request) {
        world.journal()
                .store(
                        id,
                        Rollout.begin(
                                world.newId(),
                                group.registration(mode, policy.build()).settings(),
                                request,
                                now()));
    }

    /** Pauses, resumes or cancels a rollout, as the API does. */
    public void move(Rollout rollout, RolloutState state) {
        world.journal()
                .store(
                        id,
                        state == RolloutState.RUNNING
                                ? rollout.resumed(now(), "Resumed.")
                                : rollout.moveTo(state, now(), "Requested."));
    }

    /** Returns both open and ended rollouts, oldest first. */
    public List<Rollout> rollouts() {
        return world.journal().rollouts(id);
    }

    public SandboxCluster sandbox() {
        return cluster;
    }

    public List<String> nodes() {
        return cluster.nodes().all().stream().map(Node::name).toList();
    }

    /** Returns the nodes that have Plimsoll's taint or cordon. */
    public List<String> closedNodes() {
        return cluster.nodes().all().stream()
                .filter(node -> node.marks().drainOperationId().isPresent())
                .map(Node::name)
                .toList();
    }

    public long ready(Workload workload) {
        return cluster.pods().of(workload).stream()
                .filter(pod -> pod.status().phase() == PodStatus.Phase.READY)
                .count();
    }

    public boolean registered() {
        return world.registrations().find(id).isPresent();
    }

    String name() {
        return name;
    }

    Instant now() {
        return world.now();
    }

    SandboxSlice newSlice(String sliceName, NodeTemplate template) {
        return new SandboxSlice(sliceName, template, cluster, world.clock());
    }

    void publish() {
        world.registrations().put(registration());
    }

    private Map<String, AccountConfig> accounts() {
        Map<String, AccountConfig> accounts =
                new HashMap<>(ProviderBackedCloud.accountsOf(groups.stream().map(GroupFixture::settings)));
        accounts.replace(SandboxAccount.NAME, world.account().config());
        return accounts;
    }

    /** Returns the prices that the simulation's account would have just after a fetch. */
    private List<AccountPrices> prices(Snapshot snapshot, Registration registration) {
        List<Registration.Group> inAccount = registration.groupsIn(SandboxAccount.NAME);
        return inAccount.isEmpty()
                ? List.of()
                : new AccountQuoter(
                                world.account().config(),
                                world.currency(),
                                feed -> world.account().fetchedAt(feed, now()))
                                .quote(
                                        snapshot,
                                        inAccount.stream()
                                                .map(group -> group.settings().id())
                                                .toList(),
                                        inAccount.stream()
                                                .filter(Registration.Group::priceSetByTeam)
                                                .map(group -> group.settings().id())
                                                .toList())
                                .stream()
                                .toList();
    }

    private Registration registration() {
        Policy built = policy.build();
        return new Registration(
                new ClusterSettings(id, name, Map.of(), 1, mode, built),
                0,
                endpoint,
                groups.stream().map(group -> group.registration(mode, built)).toList(),
                accounts(),
                List.of(),
                rules,
                removedAt);
    }
}
