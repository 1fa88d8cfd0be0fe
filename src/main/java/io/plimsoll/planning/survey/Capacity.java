package io.plimsoll.planning.survey;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.cluster.NodeMarks;
import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.cluster.Resources;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.NodeFacts;
import io.plimsoll.scheduling.Placement;
import java.time.Instant;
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

/** The nodes that pods can go to in this pass: those that are usable, those on their way, and those being drained. */
public final class Capacity {
    /** Big pods are the hardest to place, so they go first. */
    public static final Comparator<Pod> LARGEST_FIRST = Comparator.comparingDouble(
                    (Pod pod) -> -Price.worth(pod.demands().requests()))
            .thenComparing(Pod::namespace)
            .thenComparing(Pod::name);

    private final Placement placement = new Placement();
    private final Map<Member, Host> hosts = new HashMap<>();
    private final Set<Host> usable = new LinkedHashSet<>();
    private final Map<Host, SliceState> arriving = new LinkedHashMap<>();
    private final Set<Host> imagined = new HashSet<>();

    public Capacity(Survey survey) {
        Map<String, Host> byName = new HashMap<>();
        for (Member member : survey.nodes()) {
            Host host = hostFor(member, survey);
            hosts.put(member, host);
            byName.put(member.name(), host);
        }
        // The scheduler holds room for a pod that it has preempted others for.
        for (Pod pod : survey.unbound()) {
            Optional.ofNullable(pod.status().nominatedNode())
                    .map(byName::get)
                    .ifPresent(host -> placement.place(pod, host));
        }
        for (SliceState slice : survey.slices()) {
            for (int i = survey.arrivals().expected(slice); i > 0; i--) {
                arriving.put(blank(slice), slice);
            }
        }
    }

    public Placement placement() {
        return placement;
    }

    public Host host(Member member) {
        return requireNonNull(hosts.get(member));
    }

    /** Real nodes that are usable and not leaving. */
    public Set<Host> usable() {
        return Collections.unmodifiableSet(usable);
    }

    /** Nodes on their way. Those that an observed group would buy are included only on request. */
    public List<Host> arriving(boolean withImagined) {
        return arriving.keySet().stream()
                .filter(host -> withImagined || !imagined.contains(host))
                .toList();
    }

    /** The slice of a node that is on its way. */
    public Optional<SliceState> sliceOf(Host host) {
        return Optional.ofNullable(arriving.get(host));
    }

    public boolean imagined(Host host) {
        return imagined.contains(host);
    }

    /** An empty node of the slice that is not part of the capacity. */
    public Host blank(SliceState slice) {
        return slice.blueprint().newHost(placement, "new node " + arriving.size());
    }

    /** Adds a node that this pass buys. */
    public Host add(SliceState slice) {
        Host host = blank(slice);
        arriving.put(host, slice);
        if (slice.group().observed()) {
            imagined.add(host);
        }
        placement.onRevert(() -> arriving.remove(host));
        return host;
    }

    /** Counts on a draining node again. */
    public void reopen(Member member) {
        if (member.is(Readiness.State.USABLE)) {
            usable.add(host(member));
        }
    }

    private Host hostFor(Member member, Survey survey) {
        boolean expected = member.managed()
                && member.is(Readiness.State.STARTING)
                && !member.leaving()
                && !survey.arrivals().givenUp(member.slice());
        if (expected) {
            Host host = member.slice().blueprint().newHost(placement, member.name());
            member.pods().stream().filter(pod -> !pod.tiedToNode()).forEach(pod -> placement.place(pod, host));
            arriving.put(host, member.slice());
            return host;
        }
        // Our own taint and cordon come off if the node stays. The watch may also lag behind a rollback.
        boolean oursToReopen = member.managed() && !member.group().observed();
        NodeMarks marks =
                oursToReopen ? member.node().marks().reopened() : member.node().marks();
        Host host = placement.newHost(NodeFacts.of(member.node(), marks), Resources.NONE);
        for (Pod pod : member.pods()) {
            // The scheduler preempts an expendable pod for any other.
            if (!pod.demands().expendable() && !(member.leaving() && replacedAlready(pod, survey.now()))) {
                placement.place(pod, host);
            }
        }
        if (member.is(Readiness.State.USABLE) && !member.leaving()) {
            usable.add(host);
        }
        return host;
    }

    /** A StatefulSet replaces a pod only once it is gone; the other controllers do as soon as it is terminating. */
    public static boolean replacedAlready(Pod pod, Instant now) {
        boolean stateful = pod.controller()
                .filter(owner -> owner.kind().equals("StatefulSet"))
                .isPresent();
        return pod.terminating() && (!stateful || pod.longTerminating(now));
    }
}
