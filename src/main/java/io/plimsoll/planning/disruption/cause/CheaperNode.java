package io.plimsoll.planning.disruption.cause;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Words;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.disruption.Cause;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.planning.disruption.RemovalSimulation;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.memory.Timers;
import io.plimsoll.planning.state.ClusterModel;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.planning.state.NodeState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Replaces needed nodes by cheaper ones, once the saving has stood for at least as long as an unneeded node waits. */
public final class CheaperNode implements Cause {
    @Override
    public Set<ReasonCode> codes() {
        return Set.of(ReasonCode.REPLACEMENT);
    }

    @Override
    public DrainTerms terms() {
        return DrainTerms.of(DrainTerms.Room.BUY_IN_OTHER_GROUPS, DrainTerms.Term.SAVES_MONEY);
    }

    @Override
    public void propose(List<Candidate> candidates, Disruption disruption) {
        ClusterModel model = disruption.model();
        if (model.groups().stream().noneMatch(CheaperNode::enabledFor)) {
            return;
        }
        List<Candidate> eligible = new ArrayList<>();
        for (Candidate candidate : candidates) {
            Optional<Reason> backoff = model.replacementHistory().backoffOf(candidate.node());
            if (backoff.isPresent()) {
                disruption.plan().addReasons(candidate.node(), List.of(backoff.get()));
            } else if (eligible(candidate, disruption)) {
                eligible.add(candidate);
            }
        }
        // A node whose timer is running keeps its turn. Then come those that cost most for what they hold.
        eligible.sort(
                Comparator.comparing((Candidate candidate) -> candidate.group().observedOnly())
                        .thenComparing(candidate -> !model.timers().wasRunning(timer(candidate)))
                        .thenComparingDouble(candidate -> candidate.priceOfRequests()
                                / candidate.hourlyPrice().doubleValue()));
        Set<GroupState> waiting = new HashSet<>();
        SwapSimulation swaps =
                new SwapSimulation(disruption.capacity(), disruption.purchases(), disruption.simulation());
        for (Swap swap : new SwapSearch(disruption, swaps).among(eligible)) {
            if (!beginWhenDue(swap, swaps, disruption) && swap.nodes().size() > 1) {
                swap.nodes().forEach(candidate -> waiting.add(candidate.group()));
            }
        }
        // Nodes of one group can take turns in a swap of several, and would otherwise reset each other's timers for
        // ever.
        eligible.stream()
                .filter(candidate -> waiting.contains(candidate.group()))
                .forEach(candidate -> model.timers().keepIfRunning(timer(candidate)));
    }

    @Override
    public Optional<Reason> whyNoLongerWanted(NodeState node, RemovalSimulation simulation) {
        GroupState group = node.group();
        return enabledFor(group)
                ? Optional.empty()
                : Optional.of(ReasonCode.SETTINGS_CHANGED.about(
                        group.subject(), "scaleDown.replace is false for group " + group.name() + "."));
    }

    private boolean eligible(Candidate candidate, Disruption disruption) {
        return enabledFor(candidate.group())
                && candidate.node().usable()
                && disruption.plan().hasVerdict(candidate.node(), Verdict.NEEDED)
                && candidate.vetoes(terms(), disruption.model().drainHistory()).isEmpty();
    }

    private boolean beginWhenDue(Swap swap, SwapSimulation swaps, Disruption disruption) {
        List<Reason> waits = new ArrayList<>();
        for (Candidate candidate : swap.nodes()) {
            disruption.model().timers().startOrKeep(timer(candidate));
            waits.addAll(waits(candidate, swap, disruption));
        }
        waits.addAll(disruption.replacements().waits(swap.slice()));
        if (!waits.isEmpty() || !swaps.make(swap)) {
            waits.add(0, swap.asProspect());
            swap.nodes().forEach(candidate -> disruption.plan().addReasons(candidate.node(), waits));
            return false;
        }
        List<NodeState> oldNodes = swap.nodes().stream().map(Candidate::node).toList();
        disruption.replacements().begin(oldNodes, swap.slice(), swap.count(), swap.saved(), swap.asCause());
        return true;
    }

    private List<Reason> waits(Candidate candidate, Swap swap, Disruption disruption) {
        ClusterModel model = disruption.model();
        Timers timers = model.timers();
        List<Reason> waits = new ArrayList<>();
        Duration wait = swap.waitGiven(candidate.policy().unneededFor());
        if (!timers.hasRunFor(timer(candidate), wait)) {
            String since = Words.time(timers.since(timer(candidate)));
            waits.add(ReasonCode.NOT_UNNEEDED_LONG_ENOUGH.about(
                    candidate.node().subject(),
                    "Node %s has been replaceable since %s, and is replaced after %s of that."
                            .formatted(candidate.node().name(), since, Durations.format(wait))));
        }
        RecentScaleUp.of(candidate.group(), disruption.purchases(), model.now())
                .reason()
                .ifPresent(waits::add);

        // Once it is leaving, the nodes that count on its room would be needed again. Their drains may never start,
        // though.
        if (expectsPods(candidate.node(), disruption)
                && !timers.hasRunFor(
                        timer(candidate), wait.plus(candidate.policy().drain().timeout()))) {
            waits.add(ReasonCode.WAITING_FOR_ROOM.about(
                    candidate.node().subject(),
                    "Node %s is to take the pods of other nodes that go, and is replaced after that."
                            .formatted(candidate.node().name())));
        }
        waits.addAll(disruption.drainStarter().reasonsToWait(candidate, terms()));
        return waits;
    }

    /** Whether this pass has planned pods of other nodes onto the node. */
    private static boolean expectsPods(NodeState node, Disruption disruption) {
        return !node.group().observedOnly()
                && disruption.capacity().host(node).pods().stream()
                        .map(pod -> pod.status().node())
                        .anyMatch(from -> from != null && !from.equals(node.name()));
    }

    private static boolean enabledFor(GroupState group) {
        return group.policy().scaleDown().savings().replace();
    }

    private static Timer.Key timer(Candidate candidate) {
        return Timer.REPLACEABLE.of(candidate.node().uid());
    }
}
