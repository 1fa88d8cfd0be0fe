package io.plimsoll.planning;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.DrainCheck;
import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.decision.StartFirstCheck;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.disruption.eviction.EvictionRules;
import io.plimsoll.planning.disruption.eviction.LastReadyPods;
import io.plimsoll.planning.disruption.eviction.StartFirst;
import io.plimsoll.planning.disruption.eviction.StartFirstDrain;
import io.plimsoll.planning.disruption.eviction.StartFirstDrain.Turn;
import io.plimsoll.planning.disruption.eviction.WorkloadReplicas;
import io.plimsoll.planning.plan.Capacity;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sorts the pods that a running drain has just read into those that may go now, and those that wait. */
final class EvictionRound {
    private final EvictionRules evictions;
    private final LastReadyPods lastReady;
    private final StartFirstDrain startFirst;
    private final DrainTerms terms;
    private final DrainPolicy policy;
    private final Instant brokenBefore;
    private final Instant stuckBefore;
    private final List<Pod> remaining;
    private final List<String> foundAtStart;
    private final Set<Subject> workloadsInTransit;

    /** The controllers that have a detached pod here. Their other pods must not use up the eviction that it earns. */
    private final Set<Subject> surging;

    /** The UIDs of the pods that wait for no sibling, since their drain accepts that there is no room for one. */
    private final Set<String> stranded;

    /** The UIDs of the pods that are about to be evicted, by this round or by a drain that waits for no other. */
    private final Set<String> going;

    private final List<Pod> evictable = new ArrayList<>();
    private final List<Pod> toDetach = new ArrayList<>();
    private final List<Pod> toConfirm = new ArrayList<>();
    private final List<Pod> toReattach = new ArrayList<>();
    private final List<Reason> waits = new ArrayList<>();
    private boolean anyWaiting;

    /** @param replicas the node's pods as just read, with their siblings as the watch shows them */
    EvictionRound(
            Snapshot snapshot, Operation drain, DrainPolicy policy, List<Pod> remaining, WorkloadReplicas replicas) {
        this.evictions = new EvictionRules(snapshot);
        this.lastReady = new LastReadyPods(snapshot, replicas);
        this.terms = Planner.CAUSES
                .termsOf(drain.action())
                .overriding(drain.progress().override());
        this.stranded = terms.mayStrandPods(policy)
                ? withStrandedSibling(remaining, replicas, drain, snapshot.now().minus(StartFirst.patience(policy)))
                : Set.of();
        this.startFirst = new StartFirstDrain(
                snapshot, new StartFirst(snapshot, evictions, replicas, lastReady), drain, terms, policy);
        this.stuckBefore =
                Collections.min(List.of(drain.startedAt(), snapshot.now().minus(StartFirst.patience(policy))));
        // Only to save money does the last ready pod wait for a replica that has been unready for long.
        this.brokenBefore = terms.savesMoney() ? Instant.MIN : stuckBefore;
        this.going = podsOnOtherDoomedNodes(snapshot, drain);
        this.policy = policy;
        this.remaining = remaining;
        this.foundAtStart = drain.progress().podUids();
        this.workloadsInTransit = workloads(remaining, Pod::terminating);
        this.surging = workloads(remaining, pod -> pod.detached() && !pod.terminating());
    }

    DrainCheck check(Node node) {
        // The scheduler places the new pods in this order, so small ones do not take the room of a large one.
        List<Pod> pods = EvictionRules.toEvict(remaining).stream()
                .sorted(Capacity.LARGEST_FIRST)
                .toList();
        List<Reason> failures =
                pods.stream().flatMap(pod -> startFirst.failure(pod).stream()).toList();
        // The planner cancels the drain for these, so that it can remember them.
        if (!failures.isEmpty()) {
            return new DrainCheck(List.of(), remaining, List.of(), failures, StartFirstCheck.HALTED);
        }
        if (terms.has(DrainTerms.Term.URGENT)) {
            return checkDoomed(node, pods);
        }
        pods.forEach(this::sort);
        List<Reason> blockers = terms.withoutWaived(evictions.blockers(node, remaining, policy));
        return new DrainCheck(
                Stream.concat(pods.stream().flatMap(pod -> startFirst.interruption(pod).stream()), blockers.stream())
                        .toList(),
                remaining,
                evictable,
                waits.stream().distinct().toList(),
                new StartFirstCheck(toDetach, toConfirm, toReattach, anyWaiting));
    }

    /**
     * Checks a doomed node, whose drain no pod rolls back. A pod that may not be evicted is waited for, and so is one that
     * has come since the drain began, which would only come again.
     */
    private DrainCheck checkDoomed(Node node, List<Pod> pods) {
        for (Pod pod : pods) {
            List<Reason> objections = terms.withoutWaived(evictions.objections(pod, policy));
            waits.addAll(objections);
            if (objections.isEmpty() && foundAtStart.contains(pod.uid())) {
                sort(pod);
            }
        }
        return new DrainCheck(
                evictions.blockers(node, List.of(), policy),
                remaining,
                evictable,
                waits.stream().distinct().toList(),
                new StartFirstCheck(toDetach, toConfirm, toReattach, anyWaiting));
    }

    private void sort(Pod pod) {
        if (stranded.contains(pod.uid())) {
            evictable.add(pod);
            return;
        }
        boolean urgent = terms.has(DrainTerms.Term.URGENT);
        Turn turn = startFirst.turnOf(pod, going);
        if (turn != Turn.AT_ONCE && !pod.detached() && pod.ready() && surging.contains(Subject.workloadOf(pod))) {
            turn = urgent ? Turn.AT_ONCE : Turn.WAIT;
        }
        switch (turn) {
            case AT_ONCE -> {
                evictable.add(pod);
                going.add(pod.uid());
            }
            case ORDINARY -> addUnlessSiblingsNeedIt(pod, evictable);
            case CONFIRM -> anyWaiting |= !addUnlessSiblingsNeedIt(pod, toConfirm);
            case REATTACH -> toReattach.add(pod);
            case DETACH -> {
                surging.add(Subject.workloadOf(pod));
                toDetach.add(pod);
                if (urgent && !startFirst.hasTimeToServe(pod)) {
                    evictable.add(pod);
                }
            }
            case WAIT -> {
                anyWaiting = true;
                waits.add(startFirst.waitOf(pod));
            }
        }
    }

    /** Returns false if the pod has to wait. */
    private boolean addUnlessSiblingsNeedIt(Pod pod, List<Pod> next) {
        Optional<Reason> wait = evictions.movesOneAtATime(pod) && !workloadsInTransit.add(Subject.workloadOf(pod))
                ? Optional.of(EvictionRules.oneAtATimeReason(pod))
                : evictions
                        .siblingInTransit(pod)
                        .or(() -> lastReady.delay(pod, going, brokenBefore))
                        .or(() -> evictions.takesTurns(pod)
                                ? lastReady.turnDelay(pod, going, stuckBefore)
                                : Optional.empty());
        if (wait.isPresent()) {
            waits.addAll(EvictionRules.exhaustedPdbReasons(
                    evictions.evictionsByPdb(List.of(pod)).keySet()));
            waits.add(wait.get());
        } else {
            next.add(pod);
            going.add(pod.uid());
        }
        return wait.isEmpty();
    }

    /** Returns the pods of which a sibling was created during the drain and before that time, and still has no node. */
    private static Set<String> withStrandedSibling(
            List<Pod> pods, WorkloadReplicas replicas, Operation drain, Instant before) {
        // Kubernetes dates pods in whole seconds.
        Instant start =
                drain.lastReachedAt(Step.PLANNED).orElse(drain.startedAt()).truncatedTo(ChronoUnit.SECONDS);
        return pods.stream()
                .filter(pod -> replicas.of(pod).stream()
                        .anyMatch(sibling -> sibling.status().phase() == PodStatus.Phase.UNSCHEDULABLE
                                && !sibling.createdAt().isBefore(start)
                                && sibling.createdAt().isBefore(before)))
                .map(Pod::uid)
                .collect(Collectors.toSet());
    }

    private static Set<String> podsOnOtherDoomedNodes(Snapshot snapshot, Operation drain) {
        Set<String> nodes = snapshot.operations().stream()
                .filter(other ->
                        other.type() == ActionType.DRAIN && !other.id().equals(drain.id()) && !other.cancelRequested())
                .filter(other -> Planner.CAUSES.termsOf(other.action()).has(DrainTerms.Term.URGENT))
                .flatMap(other -> Stream.ofNullable(other.target().node()))
                .collect(Collectors.toCollection(HashSet::new));
        return snapshot.cluster().pods().stream()
                .filter(pod -> nodes.contains(pod.status().node()))
                .map(Pod::uid)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static Set<Subject> workloads(List<Pod> pods, Predicate<Pod> which) {
        return pods.stream().filter(which).map(Subject::workloadOf).collect(Collectors.toCollection(HashSet::new));
    }
}
