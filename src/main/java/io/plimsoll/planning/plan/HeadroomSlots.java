package io.plimsoll.planning.plan;

import io.plimsoll.model.group.Headroom;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.InterPodConstraints;
import io.plimsoll.model.pod.NodeConstraints;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.pod.SchedulingDemands;
import io.plimsoll.model.pod.Toleration;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Words;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.planning.state.GroupState;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.Placement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Holds one group's headroom in the placement. Each slot is a placeholder pod, so it passes the same filters as any
 * other. The pod is tied to its node, so nothing moves it or names it in a reason.
 */
public final class HeadroomSlots {
    private static final PodStatus UNBOUND = new PodStatus(PodStatus.Phase.QUEUED, null, null, null);

    private final GroupState group;
    private final Headroom headroom;
    private final Placement placement;
    private final PodShape shape;
    private final Map<Host, List<Pod>> held = new LinkedHashMap<>();
    private int count;

    public HeadroomSlots(GroupState group, Placement placement) {
        this.group = group;
        this.headroom = group.settings().headroom();
        this.placement = placement;
        // The room is for the pods that the group is meant for, which tolerate what all its nodes have.
        List<Toleration> tolerations = group.slices().stream()
                .flatMap(slice -> slice.resolvedTemplate().lastingTaints().stream())
                .map(taint -> new Toleration(taint.key(), false, taint.value(), taint.effect()))
                .distinct()
                .toList();
        this.shape = new PodShape(
                "",
                Map.of(),
                null,
                PodShape.Role.MIRROR,
                new SchedulingDemands(
                        headroom.requests(),
                        new NodeConstraints(LabelSelector.EVERYTHING, List.of(), tolerations),
                        InterPodConstraints.ANY,
                        List.of(),
                        0,
                        SchedulingDemands.DEFAULT_SCHEDULER,
                        List.of(),
                        false,
                        Map.of(),
                        null),
                new EvictionSettings(EvictionSettings.Consent.UNSTATED, "", List.of(), Duration.ZERO),
                null,
                null);
    }

    public GroupState group() {
        return group;
    }

    public int count() {
        return count;
    }

    public int missing() {
        return headroom.slots() - count;
    }

    public int on(Host host) {
        return held.getOrDefault(host, List.of()).size();
    }

    public Set<Host> hosts() {
        return Collections.unmodifiableSet(held.keySet());
    }

    /** Returns the pod that would hold the next slot. */
    public Pod next() {
        return new Pod("slot/" + group.name() + "/" + count, "slot", Instant.EPOCH, shape, UNBOUND);
    }

    /** Takes as many of the missing slots as the host has room for. */
    public void holdOn(Host host) {
        for (Pod slot = next(); missing() > 0 && placement.fits(slot, host); slot = next()) {
            placement.place(slot, host);
            held.computeIfAbsent(host, unused -> new ArrayList<>()).add(slot);
            count++;
        }
    }

    public boolean wouldFitOnEmptied(Host host) {
        return placement.tryAndRevert(() -> {
            host.pods().stream()
                    .filter(pod -> !pod.daemonOrStatic())
                    .toList()
                    .forEach(pod -> placement.remove(pod, host));
            return placement.fits(next(), host);
        });
    }

    /** Takes the slots out of the placement, and forgets them. */
    public void release() {
        removeForTrial();
        held.clear();
        count = 0;
    }

    /** Takes the slots out of the placement for a trial, whose end puts them back. */
    public void removeForTrial() {
        held.forEach((host, slots) -> slots.forEach(slot -> placement.remove(slot, host)));
    }

    public Reason shortfall(int free) {
        return ReasonCode.HEADROOM_SHORT.about(
                group.subject(), "Group %s has %d free of its %s.".formatted(group.name(), free, this));
    }

    /** Returns a phrase such as "2 slots of 2 cpu and 4Gi memory". */
    @Override
    public String toString() {
        return Words.count(headroom.slots(), "slot") + " of "
                + headroom.requests().quantities().entrySet().stream()
                        .filter(request -> headroom.requests().get(request.getKey()) > 0)
                        .map(request -> request.getValue() + " " + request.getKey())
                        .collect(Collectors.joining(" and "));
    }
}
