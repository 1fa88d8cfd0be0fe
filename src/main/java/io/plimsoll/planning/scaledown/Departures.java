package io.plimsoll.planning.scaledown;

import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.cluster.Spread;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.remedies.Kubectl;
import io.plimsoll.planning.survey.Capacity;
import io.plimsoll.planning.survey.Group;
import io.plimsoll.planning.survey.Member;
import io.plimsoll.planning.survey.Plan;
import io.plimsoll.planning.survey.Readiness;
import io.plimsoll.planning.survey.Survey;
import io.plimsoll.planning.survey.Words;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.Placement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The nodes that go, taken together: each one's pods hold room on nodes that stay, and each group is counted down. */
final class Departures {
    private final Survey survey;
    private final Capacity capacity;
    private final Placement placement;
    private final Set<Host> destinations;
    private final Map<Group, Integer> staying = new HashMap<>();
    private final Map<Zone, Integer> stayingInZone = new HashMap<>();

    private record Zone(Group group, String name) {
        static Zone of(Member member) {
            return new Zone(member.group(), member.node().zone());
        }
    }

    Departures(Survey survey, Plan plan, Capacity capacity) {
        this.survey = survey;
        this.capacity = capacity;
        this.placement = capacity.placement();
        this.destinations = new LinkedHashSet<>(capacity.usable());
        survey.nodes().stream()
                .filter(member -> member.managed() && !plan.leaving(member))
                .forEach(member -> count(member, 1));
    }

    /** Makes these nodes the last to be offered pods, the likeliest to go last of all. */
    void spare(List<Member> likeliestFirst) {
        for (int i = likeliestFirst.size() - 1; i >= 0; i--) {
            Host host = capacity.host(likeliestFirst.get(i));
            if (destinations.remove(host)) {
                destinations.add(host);
            }
        }
    }

    /** Usable nodes that stay, other than this one. */
    List<Host> destinationsFor(Member member) {
        List<Host> others = new ArrayList<>(destinations);
        others.remove(capacity.host(member));
        return others;
    }

    /** Closes the node and takes off the pods that need another, including those that this pass imagines there. */
    List<Pod> vacate(Member member) {
        List<Pod> pods = toRehome(member);
        pods.forEach(pod -> placement.remove(pod, capacity.host(member)));
        capacity.close(member);
        return pods;
    }

    private List<Pod> toRehome(Member member) {
        return capacity.host(member).pods().stream()
                .filter(pod -> !pod.tiedToNode() && !Capacity.replacedAlready(pod, survey.now()))
                .sorted(Capacity.LARGEST_FIRST)
                .toList();
    }

    /** Moves the node's pods to nodes that stay, all of them or none. Returns why not. */
    List<Reason> rehome(Member member) {
        try (Placement.Fork fork = placement.fork()) {
            List<Pod> pods = vacate(member);
            List<Host> others = pods.isEmpty() ? List.of() : destinationsFor(member);
            List<Pod> secondTry = new ArrayList<>();
            for (Pod pod : pods) {
                if (placement.placeOnFirst(pod, others).isEmpty()) {
                    if (!pod.demands().neighbours().mayGainRoom()) {
                        return noRoom(pod, member, others);
                    }
                    secondTry.add(pod);
                }
            }
            for (Pod pod : secondTry) {
                if (placement.placeOnFirst(pod, others).isEmpty()) {
                    return noRoom(pod, member, others);
                }
            }
            fork.keep();
            return List.of();
        }
    }

    /** Why the node's pods would not fit on nodes that stay, with nothing moved. */
    List<Reason> lackOfRoom(Member member) {
        return placement.trial(() -> rehome(member));
    }

    Optional<Reason> atMinimum(Group group) {
        int min = group.bounds().minSize();
        if (staying(group) > min) {
            return Optional.empty();
        }
        int going = group.members().size() - staying(group);
        return Optional.of(ReasonCode.AT_MIN_SIZE.about(
                group.subject(),
                "Group %s has a minimum of %d, and keeps %s%s."
                        .formatted(
                                group.name(),
                                min,
                                Words.count(staying(group), "node"),
                                going == 0 ? "" : " apart from the " + going + " that can go")));
    }

    /**
     * Where the cloud evens zones out by itself, a node goes only from the fullest. Other zones' drains may yet be rolled
     * back, so their nodes count until they are gone.
     */
    List<Reason> unevenWithout(Member member) {
        List<Reason> hazards = member.group().hazards(Hazard.Stops.UNEVEN_REMOVAL);
        if (hazards.isEmpty()) {
            return hazards;
        }
        int own = stayingInZoneOf(member);
        Map<String, Long> others = member.group().members().stream()
                .filter(other -> !other.machineDeleting() && !Zone.of(other).equals(Zone.of(member)))
                .collect(Collectors.groupingBy(other -> other.node().zone(), Collectors.counting()));
        return others.values().stream().anyMatch(count -> count > own) ? hazards : List.of();
    }

    void leave(Member member) {
        destinations.remove(capacity.host(member));
        count(member, -1);
    }

    /** For a node whose drain is called off. */
    void stay(Member member) {
        if (member.is(Readiness.State.USABLE)) {
            destinations.add(capacity.host(member));
        }
        count(member, 1);
    }

    int staying(Group group) {
        return staying.getOrDefault(group, 0);
    }

    int stayingInZoneOf(Member member) {
        return stayingInZone.getOrDefault(Zone.of(member), 0);
    }

    private void count(Member member, int change) {
        staying.merge(member.group(), change, Integer::sum);
        stayingInZone.merge(Zone.of(member), change, Integer::sum);
    }

    private List<Reason> noRoom(Pod pod, Member member, List<Host> others) {
        return Stream.concat(Stream.of(fitsNowhere(pod, others)), heldByEmptyDomain(pod, member, others).stream())
                .toList();
    }

    /** A draining node still counts as a domain, and an empty one, unless the constraint honours taints. */
    private Optional<Reason> heldByEmptyDomain(Pod pod, Member member, List<Host> others) {
        List<Spread> blind = pod.demands().neighbours().spread().stream()
                .filter(spread -> !spread.honorsTaints())
                .toList();
        if (blind.isEmpty()) {
            return Optional.empty();
        }
        Pod honouring = pod.withShape(pod.shape().withDemands(pod.demands().honouringTaints()));
        if (others.stream().noneMatch(host -> placement.fits(honouring, host))) {
            return Optional.empty();
        }
        String constraints = blind.stream()
                .map(spread -> spread.topologyKey() + " with maxSkew " + spread.maxSkew())
                .collect(Collectors.joining(" and "));
        Remedy remedy = Remedy.of("Set nodeTaintsPolicy: Honor on the topology spread constraint.");
        return Optional.of(ReasonCode.TOPOLOGY_SPREAD
                .about(
                        Subject.workloadOf(pod),
                        "%s is spread over %s. While node %s is drained it still counts as a domain, so the pod would stay pending."
                                .formatted(Subject.workloadOf(pod), constraints, member.name()))
                .withRemedy(
                        Kubectl.honourTaints(pod, blind).map(remedy::byRunning).orElse(remedy)));
    }

    private Reason fitsNowhere(Pod pod, List<Host> others) {
        Map<String, Integer> nodesByFault = new TreeMap<>();
        for (Host host : others) {
            placement.misfits(pod, host).forEach(misfit -> nodesByFault.merge(misfit.summary(), 1, Integer::sum));
        }
        String faults = nodesByFault.entrySet().stream()
                .map(fault -> fault.getKey() + " on " + Words.count(fault.getValue(), "node"))
                .collect(Collectors.joining(", "));
        return ReasonCode.NO_ROOM_ELSEWHERE.about(
                Subject.of(pod),
                "Pod %s fits on no node that stays: %s."
                        .formatted(pod.qualifiedName(), others.isEmpty() ? "there is no other usable one" : faults));
    }
}
