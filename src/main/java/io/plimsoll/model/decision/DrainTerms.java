package io.plimsoll.model.decision;

import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rules under which a drain runs. Its cause states them, so they are not stored with the operation. */
public record DrainTerms(Room room, Set<Term> terms) {
    /** Grants no exception. It applies to a removal that no known cause has proposed. */
    public static final DrainTerms DEFAULT = of(Room.FREE_ONLY);

    /** Where the node's pods may go. Free room on the nodes that stay is always used first. */
    public enum Room {
        FREE_ONLY,
        BUY_IN_OTHER_GROUPS,
        /** The node's own group may grow too, so a node can be replaced at the group's minimum. */
        BUY_IN_ANY_GROUP
    }

    public enum Term {
        /**
         * Only cost calls for the drain. It gives way to pending pods and headroom, obeys the limit on moves, never
         * leaves a pod without a node, and starts only if the look-ahead would not cancel it.
         */
        SAVES_MONEY,
        /** A workload's last pod in a zone needs a place in that zone. */
        KEEPS_ZONES,
        /**
         * The drain ignores scaleDown.enabled, headroom, back-offs after failed drains, and pods that tolerate its
         * taint.
         */
        MANDATORY,
        /** A new node takes the node's place, so the drain ignores scaleDown.enabled. */
        KEEPS_SIZE,
        /** Pods are evicted outside the eviction windows too. */
        IGNORES_WINDOWS,
        /** Running Jobs neither block nor delay the drain. */
        IGNORES_JOBS,
        /** Room is bought where that is possible, and otherwise the pods are evicted with nowhere to go. */
        STRANDS_PODS,
        /**
         * A node that is bought in the leaving node's own slice may take the group past its maximum size by the
         * removal's surge, which is 1 unless the cause states another. It never passes the cloud's own maximum.
         */
        SURGES,
        /**
         * The node is unhealthy or about to be lost. Its group's minimum is kept by buying, and never by cancelling the
         * drain. Its kube-system pods move whatever their age.
         */
        FAILING_NODE,
        /**
         * The node is about to be lost. The drain waits for no turn, and has no timeout. A pod that may not be evicted
         * stays, and does not keep the others from leaving.
         */
        URGENT
    }

    public static DrainTerms of(Room room, Term... terms) {
        return new DrainTerms(room, Set.of(terms));
    }

    /** Returns these terms for a request that passes the given blockers. The eviction rules apply the other codes. */
    public DrainTerms overriding(List<ReasonCode> codes) {
        return codes.contains(ReasonCode.NO_ROOM_ELSEWHERE)
                ? new DrainTerms(
                        room,
                        Stream.concat(terms.stream(), Stream.of(Term.STRANDS_PODS))
                                .collect(Collectors.toUnmodifiableSet()))
                : this;
    }

    public boolean has(Term term) {
        return terms.contains(term);
    }

    public boolean savesMoney() {
        return has(Term.SAVES_MONEY);
    }

    public boolean needsScaleDownEnabled() {
        return !has(Term.MANDATORY) && !has(Term.KEEPS_SIZE);
    }

    public boolean buysRoom() {
        return room != Room.FREE_ONLY;
    }

    /** Whether the drain may go on although a pod has nowhere to go. */
    public boolean mayStrandPods(DrainPolicy policy) {
        return has(Term.STRANDS_PODS) || (policy.strandPods() && !savesMoney());
    }

    public List<Reason> withoutWaived(List<Reason> blockers) {
        return blockers.stream()
                .filter(reason -> !has(Term.FAILING_NODE) || reason.code() != ReasonCode.SYSTEM_POD)
                .filter(reason -> !has(Term.URGENT) || reason.code() != ReasonCode.CANNOT_SIMULATE)
                .filter(reason -> !has(Term.IGNORES_JOBS)
                        || (reason.code() != ReasonCode.RUNNING_JOB && reason.code() != ReasonCode.JOB_WOULD_FAIL))
                .toList();
    }
}
