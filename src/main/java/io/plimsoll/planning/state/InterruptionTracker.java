package io.plimsoll.planning.state;

import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.memory.Interruption;
import io.plimsoll.model.operation.ActionTarget;
import io.plimsoll.model.policy.InterruptionPolicy;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.planning.memory.Timer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Follows each interruption from its notice until it is withdrawn, or its machine has been gone for the provision
 * timeout. It marks the nodes that have a notice, and keeps the record that the next pass goes on from.
 */
final class InterruptionTracker {
    private final ClusterModel model;
    private final Instant now;
    private final InterruptionPolicy policy;
    private final CommonMarks commonMarks;

    /** The last pass's interruptions that this one has not matched to a node or machine yet. */
    private final Set<Interruption> unmatched;

    private final Map<String, Interruption> byNodeUid = new HashMap<>();
    private final Map<String, Interruption> byMachine = new HashMap<>();
    private final List<Interruption> current = new ArrayList<>();

    private InterruptionTracker(ClusterModel model, CommonMarks commonMarks) {
        this.commonMarks = commonMarks;
        this.model = model;
        this.now = model.now();
        this.policy = model.snapshot().policy().interruptions();
        this.unmatched = new LinkedHashSet<>(model.snapshot().memory().interruptions());
        for (Interruption known : unmatched) {
            Optional.ofNullable(known.target().nodeUid()).ifPresent(uid -> byNodeUid.put(uid, known));
            byMachine.put(machineKey(known.target()), known);
        }
    }

    /** Marks the model's nodes, and returns the interruptions to remember. */
    static List<Interruption> track(ClusterModel model, CommonMarks commonMarks) {
        InterruptionTracker tracker = new InterruptionTracker(model, commonMarks);
        if (!tracker.policy.enabled()) {
            return List.of();
        }
        model.nodes().forEach(tracker::track);
        model.slices()
                .forEach(slice -> slice.listed().machines().stream()
                        .filter(machine -> slice.nodeOf(machine).isEmpty())
                        .forEach(machine -> tracker.trackNodeless(slice, machine)));
        tracker.unmatched.forEach(tracker::trackVanished);
        return tracker.withDeductions();
    }

    /** Returns the cloud's notice, unless it only says that the machine is at risk. */
    static Optional<InterruptionNotice> cloudNotice(Machine machine) {
        return Optional.ofNullable(machine.notice())
                .filter(notice -> notice.kind() != InterruptionNotice.Kind.REBALANCE_RECOMMENDATION);
    }

    private void track(NodeState node) {
        Interruption known = byNodeUid.get(node.uid());
        Optional<InterruptionNotice> notice = noticeOf(node, known == null ? commonMarks.believed() : policy);
        if (known == null && node.managed()) {
            known = notice.flatMap(same -> onSameMachine(node.actionTarget(), same))
                    .orElse(null);
        }
        if (known == null) {
            notice.filter(unused -> !deletedByUs(node)).ifPresent(first -> add(node, begin(targetOf(node), first)));
            return;
        }
        unmatched.remove(known);
        boolean lost = node.managed() ? node.machineDeleting() : hasListing(known.target());
        // A dead node's marks and its cloud's notice may go before the machine does.
        boolean unknowable = !node.kubeNode().status().ready()
                || (!node.managed() && known.target().machine() != null);
        if (notice.isPresent() || lost || unknowable || deletedByUs(node)) {
            ActionTarget target = node.managed() ? node.actionTarget() : known.target();
            add(node, known.with(target, notice.orElse(known.notice())).lostSince(lost ? now : null));
        }
    }

    private Optional<InterruptionNotice> noticeOf(NodeState node, InterruptionPolicy marks) {
        if (!node.managed()) {
            return InterruptionMarks.on(node.kubeNode(), marks);
        }
        Optional<InterruptionNotice> marked = InterruptionMarks.on(
                        node.kubeNode(), marks, node.slice().declared().knownTaints())
                .map(notice -> asItHoldsIn(node.group(), notice));
        // The cloud's notice says more than a mark, unless it is about a later or less urgent event.
        return cloudNotice(node.machine())
                .filter(notice -> marked.isEmpty()
                        || (Interruptions.isImminent(notice, node.group().policy(), now)
                                && notice.kind().compareTo(marked.get().kind()) <= 0))
                .or(() -> marked);
    }

    /** A handler's spot taint comes before the cloud's notice, which would say that the group launches ahead. */
    private static InterruptionNotice asItHoldsIn(GroupState group, InterruptionNotice mark) {
        InterruptionNotice.GroupReplacement replacement =
                Objects.requireNonNull(group.cloud().listing()).replacementOrUsual();
        return mark.kind() == InterruptionNotice.Kind.SPOT_INTERRUPTION
                ? new InterruptionNotice(mark.kind(), mark.message(), mark.goesAt(), replacement)
                : mark;
    }

    private void add(NodeState node, Interruption interruption) {
        Interruption kept = node.machineDeleting() || node.gone() ? interruption.lostSince(now) : interruption;
        current.add(kept);
        Policy its = node.managed() ? node.group().policy() : model.snapshot().policy();
        boolean overdue = trackOverdue(node, kept.notice());
        node.markInterrupted(
                kept, kept.lostAt() != null || (!overdue && Interruptions.isImminent(kept.notice(), its, now)));
        if (node.doomed() && node.managed() && !node.machineDeleting()) {
            node.slice().interruptions().countDoomed();
        }
    }

    /** Whether the node has outlived this notice by so long that it is stale. Another notice starts the time anew. */
    private boolean trackOverdue(NodeState node, InterruptionNotice notice) {
        Instant goesAt = notice.goesAt();
        if (goesAt != null && goesAt.isAfter(now)) {
            return false;
        }
        Timer.Key timer = Timer.NOTICE_DUE.of(node.uid(), notice.kind().name(), Objects.toString(goesAt, ""));
        model.timers().startOrKeep(timer);
        return model.timers().hasRunFor(timer, Interruptions.OVERDUE_AFTER);
    }

    /** A termination handler also marks the nodes whose machines we delete. */
    private static boolean deletedByUs(NodeState node) {
        return node.operation().filter(open -> open.step().deletionCommitted()).isPresent()
                || (node.kubeNode().marks().drainOperationId().isPresent()
                        && node.operation().isEmpty()
                        && (node.machineDeleting() || node.gone()));
    }

    private void trackNodeless(SliceState slice, Machine machine) {
        cloudNotice(machine).ifPresent(notice -> {
            ActionTarget target = slice.actionTarget().machine(machine);
            Interruption known = byMachine.get(machineKey(target));
            if (known != null && unmatched.remove(known)) {
                current.add(known.with(known.target(), notice).lostSince(machine.deleting() ? now : null));
            } else if (notice.kind() != InterruptionNotice.Kind.SHUTDOWN
                    || !(machine.deleting() || slice.leaving(machine))) {
                current.add(begin(target, notice).lostSince(machine.deleting() ? now : null));
            }
        });
    }

    /** Keeps an interruption whose node has gone, so that the group's replacement can be recognised. */
    private void trackVanished(Interruption known) {
        Optional<SliceState> slice = sliceOf(known.target());
        boolean withdrawn = known.target().nodeUid() == null
                && slice.stream()
                        .flatMap(each -> each.listed().machines().stream())
                        .anyMatch(machine -> machine.id().equals(known.target().machine()) && !machine.deleting());
        Interruption lost = known.lostSince(now);
        Policy its =
                slice.map(each -> each.group().policy()).orElse(model.snapshot().policy());
        if (!withdrawn
                && now.isBefore(
                        Objects.requireNonNull(lost.lostAt()).plus(its.scaleUp().provisionTimeout()))) {
            current.add(lost);
        }
    }

    /** Finds the record of a notice that the machine had before this node joined. */
    private Optional<Interruption> onSameMachine(ActionTarget target, InterruptionNotice notice) {
        return Optional.ofNullable(byMachine.get(machineKey(target)))
                .filter(known -> unmatched.contains(known)
                        && (known.target().nodeUid() == null
                                || (known.notice().goesAt() != null
                                        && known.notice().equals(notice))));
    }

    /**
     * Credits each fall in a slice's target size to a machine that has gone, or that we are deleting. Our own deletion
     * lowers the target, and so does a cloud that launches no replacement. Nothing more is to come either once every
     * machine of the target is a node.
     */
    private List<Interruption> withDeductions() {
        Set<String> deleting = model.snapshot().operations().stream()
                .filter(open -> open.step().deletionCommitted())
                .map(open -> machineKey(open.target()))
                .collect(Collectors.toSet());
        Map<SliceState, Integer> credited = new HashMap<>();
        List<Interruption> all = new ArrayList<>();
        for (Interruption each : current) {
            SliceState slice = sliceOf(each.target()).orElse(null);
            if (slice == null) {
                all.add(each);
                continue;
            }
            int size = slice.listed().target();
            boolean earned = !each.deducted()
                    && (each.lostAt() != null || deleting.contains(machineKey(each.target())))
                    && each.sliceSize() - size > credited.getOrDefault(slice, 0);
            credited.merge(slice, earned ? 1 : 0, Integer::sum);
            boolean replaced = each.lostAt() != null
                    && slice.listed().unfilled() == 0
                    && slice.allUnregistered().isEmpty();
            Interruption counted = each.withSliceSize(size, earned || replaced || each.deducted());
            slice.interruptions().add(counted);
            all.add(counted);
        }
        return List.copyOf(all);
    }

    private Interruption begin(ActionTarget target, InterruptionNotice notice) {
        return new Interruption(target, notice, now, null, 0, false);
    }

    private ActionTarget targetOf(NodeState node) {
        return node.managed() ? node.actionTarget() : Interruptions.formerTarget(node.kubeNode(), model.snapshot());
    }

    private boolean hasListing(ActionTarget target) {
        return sliceOf(target).isPresent();
    }

    private Optional<SliceState> sliceOf(ActionTarget target) {
        return model.groups().stream()
                .filter(group -> group.settings().id().equals(target.nodeGroupId()))
                .flatMap(group -> group.slices().stream())
                .filter(slice -> slice.listed().name().equals(target.slice()))
                .findFirst();
    }

    private static String machineKey(ActionTarget target) {
        return target.nodeGroupId() + "/" + target.machine();
    }
}
