package io.plimsoll.planning.plan;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.node.NodeMarks;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.NodeState;
import io.plimsoll.planning.state.Readiness;
import io.plimsoll.planning.state.SliceState;
import io.plimsoll.planning.template.Price;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.NodeFacts;
import io.plimsoll.scheduling.Nominations;
import io.plimsoll.scheduling.Placement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Holds the nodes that pods can go to in this pass: those that are usable, those on their way, and those being
 * drained.
 */
public final class Capacity {
    /** Big pods are the hardest to place, so they go first. */
    public static final Comparator<Pod> LARGEST_FIRST = (one, other) -> {
        int bySize = Double.compare(
                Price.estimate(other.demands().requests()),
                Price.estimate(one.demands().requests()));
        return bySize != 0 ? bySize : Pod.BY_NAME.compare(one, other);
    };

    private static final List<Taint> DRAIN_TAINTS =
            List.of(new Taint(Taint.DRAINING, "", Taint.NO_SCHEDULE), Taint.CORDON);

    private final ClusterState cluster;
    private final Placement placement;
    private final Nominations nominations;
    private final Map<NodeState, Host> hosts = new HashMap<>();
    private final Set<Host> usable = new LinkedHashSet<>();
    private final Map<Host, SliceState> upcoming = new LinkedHashMap<>();
    private final Set<Host> observedOnly = new HashSet<>();

    private final StepLimit scaleUpSteps;
    private final StepLimit scaleDownSteps;

    /** @param steps the step limit for scale-up, and again for scale-down */
    public Capacity(ClusterModel model, long steps) {
        cluster = model.snapshot().cluster();
        placement = new Placement(cluster);
        nominations = new Nominations(cluster);
        Subject subject = model.subject();
        scaleUpSteps = new StepLimit(placement, steps, subject);
        scaleDownSteps = new StepLimit(placement, steps, subject);
        Map<String, Host> byName = new HashMap<>();
        for (NodeState node : model.nodes()) {
            Host host = countsAsUpcoming(node, model) ? addAsTemplate(node) : addAsItIs(node, model.now());
            hosts.put(node, host);
            byName.put(node.name(), host);
        }
        // The scheduler holds room for a pod that it has preempted others for.
        for (Pod pod : model.unboundPods()) {
            Optional.ofNullable(pod.status().nominatedNode())
                    .filter(node -> nominated(pod))
                    .map(byName::get)
                    .ifPresent(host -> placement.place(pod, host));
        }
        List<Pod> waiting = new ArrayList<>(model.unboundPods());
        model.interruptions().displacedPods().values().forEach(waiting::addAll);
        // A group's own replacements are the last to be given pods, so that they can be given back if none is needed.
        model.slices().stream()
                .sorted(Comparator.comparing(
                        slice -> !slice.interruptions().refilled().isEmpty()))
                .forEach(slice -> addRequestedNodes(slice, model.upcoming().expectedCount(slice), waiting));
    }

    public ClusterState cluster() {
        return cluster;
    }

    public Placement placement() {
        return placement;
    }

    /** Whether a pending pod has its place already, on the node that the scheduler has nominated for it. */
    public boolean nominated(Pod pod) {
        return nominations.holdsFor(pod);
    }

    public StepLimit scaleUpSteps() {
        return scaleUpSteps;
    }

    public StepLimit scaleDownSteps() {
        return scaleDownSteps;
    }

    /** Returns why a step limit left some of the plan undone. */
    public Optional<Reason> cutShort() {
        return scaleUpSteps.cutShort().or(scaleDownSteps::cutShort);
    }

    public Host host(NodeState node) {
        return requireNonNull(hosts.get(node));
    }

    /** Returns the real nodes that are usable and not leaving. */
    public Set<Host> usable() {
        return Collections.unmodifiableSet(usable);
    }

    /** Returns the nodes that are requested and not usable yet. An observed group's purchases are optional. */
    public List<Host> upcoming(boolean withObserved) {
        return upcoming.keySet().stream()
                .filter(host -> withObserved || !observedOnly.contains(host))
                .toList();
    }

    public Optional<SliceState> sliceIfUpcoming(Host host) {
        return Optional.ofNullable(upcoming.get(host));
    }

    public boolean observedOnly(Host host) {
        return observedOnly.contains(host);
    }

    /** Adds a new node of the slice, applies the function to it, and removes the node again. */
    public <T> T tryOnNewNode(SliceState slice, Map<String, String> zone, Function<Host, T> question) {
        return placement.tryAndRevert(() -> question.apply(addUpcoming(slice, zone)));
    }

    public Host addPurchased(SliceState slice, Map<String, String> zone) {
        Host host = addUpcoming(slice, zone);
        if (slice.group().observedOnly()) {
            observedOnly.add(host);
        }
        return host;
    }

    /** Taints and cordons a node as a drain does. It remains a topology domain, as it does in the cluster. */
    public void addDrainTaints(NodeState node) {
        Host host = host(node);
        placement.taint(
                host,
                Stream.concat(host.facts().taints().stream(), DRAIN_TAINTS.stream())
                        .distinct()
                        .toList());
    }

    public void removeDrainTaints(NodeState node) {
        placement.taint(
                host(node),
                NodeFacts.of(node.kubeNode(), node.kubeNode().marks().withoutDrainMarks())
                        .taints());
    }

    /** Opens a draining node and offers it pods again. */
    public void reopen(NodeState node) {
        removeDrainTaints(node);
        if (node.usable()) {
            usable.add(host(node));
        }
    }

    /**
     * Whether the controller has already replaced this terminating or detached pod. A StatefulSet waits until the pod
     * is gone.
     */
    public static boolean replacementExists(Pod pod, Instant now) {
        return (pod.terminating() || pod.detached())
                && (pod.longTerminating(now)
                        || pod.controller()
                                .filter(owner -> owner.kind().equals("StatefulSet"))
                                .isEmpty());
    }

    private Host addUpcoming(SliceState slice, Map<String, String> zone) {
        Host host = slice.resolvedTemplate().addTo(placement, "new node " + upcoming.size(), zone);
        upcoming.put(host, slice);
        placement.onRevert(() -> upcoming.remove(host));
        return host;
    }

    /**
     * Adds the nodes that are on their way. Where the cloud picks the zone, each is assumed to land where a pending
     * pod needs it, or another would be bought for that pod.
     */
    private void addRequestedNodes(SliceState slice, int count, List<Pod> waiting) {
        List<Map<String, String>> zones = slice.resolvedTemplate().zones();
        List<Map<String, String>> assumed = placement.tryAndRevert(() -> {
            List<Map<String, String>> chosen = new ArrayList<>();
            List<Host> room = new ArrayList<>(usable);
            for (Pod pod : zones.size() > 1 ? waiting : List.<Pod>of()) {
                if (chosen.size() < count && placement.placeOnFirst(pod, room).isEmpty()) {
                    zones.stream()
                            .filter(zone -> tryOnNewNode(slice, zone, host -> placement.fits(pod, host)))
                            .findFirst()
                            .ifPresent(zone -> {
                                Host host = addUpcoming(slice, zone);
                                placement.place(pod, host);
                                room.add(host);
                                chosen.add(zone);
                            });
                }
            }
            return chosen;
        });
        for (int i = 0; i < count; i++) {
            addUpcoming(slice, i < assumed.size() ? assumed.get(i) : zones.get(i % zones.size()));
        }
    }

    private static boolean countsAsUpcoming(NodeState node, ClusterModel model) {
        return node.managed()
                && node.is(Readiness.State.STARTING)
                && !node.leaving()
                && !model.upcoming().timedOut(node.slice());
    }

    private Host addAsTemplate(NodeState node) {
        Host host = node.slice()
                .resolvedTemplate()
                .addTo(placement, node.name(), node.kubeNode().labels());
        node.pods().stream().filter(pod -> !pod.daemonOrStatic()).forEach(pod -> placement.place(pod, host));
        upcoming.put(host, node.slice());
        return host;
    }

    private Host addAsItIs(NodeState node, Instant now) {
        // Our taint and cordon are about to come off a node that has no drain, if they have not already.
        boolean oursToReopen = node.managed() && !node.group().observedOnly();
        NodeMarks marks = oursToReopen
                ? node.kubeNode().marks().withoutDrainMarks()
                : node.kubeNode().marks();
        Host host = placement.add(NodeFacts.of(node.kubeNode(), marks), Resources.NONE);
        hosts.put(node, host);
        if (node.leaving()) {
            addDrainTaints(node);
        } else if (node.usable()) {
            usable.add(host);
        }
        boolean leaving = node.leaving();
        // A doomed node's pods are placed as pending ones are.
        for (Pod pod :
                node.doomed() ? node.pods().stream().filter(Pod::daemonOrStatic).toList() : node.pods()) {
            if (pod.demands().expendable()) {
                placement.placePreemptible(pod, host);
            } else if (!(leaving && pod.terminating() && replacementExists(pod, now))) {
                placement.place(pod, host);
            }
        }
        return host;
    }
}
