package io.plimsoll.planning.state;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.group.Machine;
import io.plimsoll.model.memory.Interruption;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A node with its pods and, if it is in a registered group, its machine and slice. */
public final class NodeState {
    private final Node kubeNode;
    private final List<Pod> pods;
    private final double utilization;
    private final Readiness readiness;
    private final @Nullable ListedMachine listed;
    private final @Nullable Operation operation;
    private Optional<Interruption> interruption = Optional.empty();
    private boolean doomed;
    private Optional<NodeFault> fault = Optional.empty();

    /** A machine, with the slice that lists it. */
    public record ListedMachine(SliceState slice, Machine machine) {}

    NodeState(
            Node kubeNode,
            List<Pod> pods,
            Readiness readiness,
            @Nullable ListedMachine listed,
            @Nullable Operation operation,
            Instant now) {
        this.utilization = utilization(kubeNode.allocatable(), pods, now);
        this.kubeNode = kubeNode;
        this.pods = pods;
        this.readiness = readiness;
        this.listed = listed;
        this.operation = operation;
    }

    public Node kubeNode() {
        return kubeNode;
    }

    public String name() {
        return kubeNode.name();
    }

    public String uid() {
        return kubeNode.uid();
    }

    public String zone() {
        return kubeNode.zone();
    }

    public Subject subject() {
        return Subject.node(name());
    }

    public List<Pod> pods() {
        return pods;
    }

    /** Whether it runs only DaemonSet and static pods. */
    public boolean idle() {
        return pods.stream().allMatch(Pod::daemonOrStatic);
    }

    public Readiness readiness() {
        return readiness;
    }

    public boolean is(Readiness.State state) {
        return readiness.state() == state;
    }

    public boolean usable() {
        return is(Readiness.State.USABLE);
    }

    public boolean managed() {
        return listed != null;
    }

    /** Only for a managed node. */
    public SliceState slice() {
        return requireNonNull(listed).slice();
    }

    /** Only for a managed node. */
    public GroupState group() {
        return slice().group();
    }

    /** Only for a managed node. */
    public ActionTarget actionTarget() {
        return slice().actionTarget().forNode(kubeNode, machine());
    }

    /** Only for a managed node. */
    public Machine machine() {
        return requireNonNull(listed).machine();
    }

    /** Whether only its Node object is left. It takes no pods, and counts towards no limit and no share of the nodes. */
    public boolean gone() {
        return readiness.equals(Readiness.GONE);
    }

    /** Returns the open operation on this node, of any kind. */
    public Optional<Operation> operation() {
        return Optional.ofNullable(operation);
    }

    /** Returns the drain that is removing this node: admitted, and not cancelled. */
    public Optional<Operation> drain() {
        return operation().filter(NodeState::isActiveRemoval);
    }

    /** Whether its drain has only closed it, and waits for its jobs to end. */
    public boolean waitsForJobs() {
        return operation != null && operation.action().waitsForJobs();
    }

    /** Whether the cloud is already deleting its machine. */
    public boolean machineDeleting() {
        return listed != null && listed.machine().deleting();
    }

    public Optional<Interruption> interruption() {
        return interruption;
    }

    /** Whether its cloud is about to take it away, or has done so. */
    public boolean doomed() {
        return doomed;
    }

    /** Returns why it is unhealthy. Only a node of a group has a fault. */
    public Optional<NodeFault> fault() {
        return fault;
    }

    /** Whether it is unhealthy, or will be interrupted, so that a pod which is moved to it would soon move again. */
    public boolean failing() {
        return fault.isPresent() || interruption.isPresent();
    }

    /** Whether no pod would stop serving if it went: it is down, or runs none. */
    public boolean servesNothing() {
        return kubeNode.status().down() || pods.stream().allMatch(pod -> pod.daemonOrStatic() || pod.terminating());
    }

    void markInterrupted(Interruption noticed, boolean imminent) {
        interruption = Optional.of(noticed);
        doomed = imminent;
    }

    void markUnhealthy(NodeFault found) {
        fault = Optional.of(found);
    }

    /** Whether a cause could propose it: it is in a group, is not doomed, and has no operation or deletion under way. */
    public boolean removalCandidate() {
        return managed() && !machineDeleting() && !doomed && operation == null;
    }

    /** Whether the pod is a bare one of its own, and the request to remove it accepts that nothing recreates that. */
    public boolean givesUp(Pod pod) {
        return operation != null
                && operation.progress().override().contains(ReasonCode.NO_CONTROLLER)
                && pod.controller().isEmpty()
                && name().equals(pod.status().node());
    }

    public boolean leaving() {
        return machineDeleting() || doomed || drain().isPresent();
    }

    /** Returns the larger of the CPU and memory shares that are requested; on a GPU node, the GPU share alone. */
    public double utilization() {
        return utilization;
    }

    /** Returns what its static pods take, with their pod slots. */
    Resources staticPodRequests() {
        return pods.stream()
                .filter(pod -> pod.shape().role() == PodShape.Role.MIRROR)
                .map(pod -> pod.demands().requests().with(Resources.PODS, 1))
                .reduce(Resources.NONE, Resources::plus);
    }

    /** Expendable pods, and those that should have stopped long ago, do not count. */
    private static double utilization(Resources allocatable, List<Pod> pods, Instant now) {
        long cpu = 0;
        long memory = 0;
        long gpus = 0;
        for (Pod pod : pods) {
            if (!pod.longTerminating(now) && !pod.demands().expendable()) {
                Resources requests = pod.demands().requests();
                cpu += requests.get(Resources.CPU);
                memory += requests.get(Resources.MEMORY);
                gpus += requests.gpus();
            }
        }
        return allocatable.gpus() > 0
                ? share(gpus, allocatable.gpus())
                : Math.max(
                        share(cpu, allocatable.get(Resources.CPU)), share(memory, allocatable.get(Resources.MEMORY)));
    }

    private static double share(long requested, long allocatable) {
        return allocatable == 0 ? 0 : (double) requested / allocatable;
    }

    static boolean isActiveRemoval(Operation operation) {
        return (operation.type() == ActionType.DRAIN || operation.type() == ActionType.DELETE)
                && operation.step() != Step.REQUESTED
                && operation.step() != Step.ROLLING_BACK
                && !operation.cancelRequested();
    }
}
