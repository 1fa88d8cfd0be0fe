package io.plimsoll.planning.state;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.memory.Timer;
import io.plimsoll.planning.memory.Timers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Counts the capacity that has been asked for and is not a node yet, for as long as it can still be expected. */
public final class UpcomingNodes {
    /** How long a machine that has left the listing is recognised if it comes back. */
    private static final Duration UNLISTED_KNOWN_FOR = Duration.ofHours(1);

    private final Timers timers;

    UpcomingNodes(Timers timers) {
        this.timers = timers;
    }

    /** Returns how many more nodes will appear in the slice. */
    public int expectedCount(SliceState slice) {
        if (timedOut(slice)) {
            return slice.requestedButUnlisted();
        }
        return slice.requestedButUnlisted()
                + expectedUnfilled(slice)
                + slice.interruptions().announced()
                + (int) slice.unregistered().stream()
                        .filter(machine -> InterruptionTracker.cloudNotice(machine)
                                .filter(notice -> notice.kind() != InterruptionNotice.Kind.SCHEDULED_EVENT)
                                .isEmpty())
                        .filter(machine -> machine.setupFailure() == null && mayStillJoin(slice, machine))
                        .count();
    }

    /** Notes the machines whose Node object has been deleted. */
    void trackLostNodes(SliceState slice, Set<String> joinedBefore) {
        Map<String, Instant> boughtAt = new TreeMap<>(slice.memory().boughtAt());
        for (Machine machine : slice.unregistered()) {
            Timer.Key lost = key(Timer.NODE_LOST, slice, machine);
            if (joinedBefore.contains(machine.id()) || timers.wasRunning(lost)) {
                timers.startOrKeep(lost);
                boughtAt.put(machine.id(), Instant.EPOCH);
            }
        }
        slice.remember(slice.memory().withBoughtAt(boughtAt));
    }

    /**
     * Whether the machine still has time to register a node. The wait is shorter if its Node object was deleted: a
     * recreated machine registers again, but a running kubelet does not.
     */
    private boolean mayStillJoin(SliceState slice, Machine machine) {
        boolean lost = timers.wasRunning(key(Timer.NODE_LOST, slice, machine));
        return !timers.hasRunFor(
                unregisteredTimer(slice, machine), lost ? timeout(slice).dividedBy(5) : timeout(slice));
    }

    /** Returns why a machine that was first listed at or after the given time will not become a node. */
    public Optional<CloudFailure> setupFailureSince(SliceState slice, Instant time) {
        return slice.unregistered().stream()
                .filter(machine -> machine.setupFailure() != null
                        && !timers.since(unregisteredTimer(slice, machine)).isBefore(time))
                .findFirst()
                .map(Machine::setupFailure);
    }

    /** Returns the machines that have not become nodes within the provision timeout. */
    public List<Machine> overdue(SliceState slice) {
        return slice.unregistered().stream()
                .filter(machine -> timers.hasRunFor(unregisteredTimer(slice, machine), timeout(slice)))
                .toList();
    }

    /** Times the machines without a node, and returns those that did not appear during a scale-up of ours. */
    List<Machine> trackUnregistered(SliceState slice) {
        boolean growing = trackScalingUp(slice);
        List<Machine> notOurs = new ArrayList<>();
        // A deletion may yet be cancelled, so its machine stays known as ours.
        slice.allUnregistered().forEach(machine -> timers.keepIfRunning(key(Timer.OWN_MACHINE, slice, machine)));
        rememberPurchaseTimes(slice);
        for (Machine machine : slice.unregistered()) {
            Timer.Key ours = key(Timer.OWN_MACHINE, slice, machine);
            timers.startOrKeep(unregisteredTimer(slice, machine));
            if (timers.wasRunning(ours) || (growing && !timers.wasRunning(unregisteredTimer(slice, machine)))) {
                timers.startOrKeep(ours);
            } else {
                notOurs.add(machine);
            }
        }
        return notOurs;
    }

    /** Counts the machines without a node that were first listed at or after the given time. */
    public int unregisteredSince(SliceState slice, Instant time) {
        return listedSince(slice, time).size();
    }

    /** Returns when a machine without a node was first listed so. */
    public Instant unregisteredAt(SliceState slice, Machine machine) {
        return timers.since(unregisteredTimer(slice, machine));
    }

    /** Whether a machine has been asked for, or has been listed since that time, and is not a healthy node yet. */
    public boolean hasUnprovenMachine(GroupState group, Instant since) {
        return group.slices().stream()
                        .anyMatch(slice -> slice.requestedButUnlisted() > 0
                                || slice.listed().unfilled() > 0
                                || unregisteredSince(slice, since) > 0)
                || group.nodes().stream()
                        .anyMatch(node -> node.kubeNode().createdAt().isAfter(since)
                                && (!node.usable() || node.fault().isPresent()));
    }

    /** Returns the machines without a node that were first listed at or after the given time, newest first. */
    public List<Machine> listedSince(SliceState slice, Instant time) {
        Function<Machine, Instant> listedAt = machine -> timers.since(unregisteredTimer(slice, machine));
        return slice.unregistered().stream()
                .filter(machine -> !listedAt.apply(machine).isBefore(time))
                .sorted(Comparator.comparing(listedAt).reversed())
                .toList();
    }

    /**
     * Whether the slice is backed off after a provision timeout. Nothing more is then expected of it, so its pods go
     * to another at once.
     */
    public boolean timedOut(SliceState slice) {
        return slice.backoff()
                .filter(backoff -> backoff.cause().code() == ReasonCode.PROVISION_TIMEOUT)
                .isPresent();
    }

    /**
     * Whether a target that someone else raised has stayed unfilled for the provision timeout. A scale-up of ours has
     * its own deadline.
     */
    public boolean unfilledTooLong(SliceState slice) {
        return slice.scaleUps().isEmpty() && timers.hasRunFor(Timer.UNFILLED.of(slice.key()), timeout(slice));
    }

    /** Counts this pass towards {@link #unfilledTooLong}. */
    public void trackUnfilled(SliceState slice) {
        if (slice.scaleUps().isEmpty() && slice.listed().launchFailure() == null) {
            timers.startOrKeep(Timer.UNFILLED.of(slice.key()));
        }
    }

    /**
     * Records the earliest launch time of machines that appear during a scale-up, which proves that a node Ready
     * before then is another machine. A machine that was known before, or that comes with a larger target than we
     * asked for, may be of any age.
     */
    private void rememberPurchaseTimes(SliceState slice) {
        List<Operation> sent = slice.scaleUps().stream()
                .filter(grow -> grow.step() != Step.PLANNED)
                .toList();
        boolean targetIsOurs = sent.stream()
                .anyMatch(grow -> slice.listed().target()
                        <= requireNonNullElse(grow.progress().fromSize(), 0)
                                + grow.action().count());
        Map<String, Instant> known = slice.memory().boughtAt();
        Map<String, Instant> boughtAt = new TreeMap<>(known);
        slice.listed().machines().forEach(machine -> boughtAt.remove(machine.id()));
        boughtAt.keySet()
                .removeIf(id -> timers.hasRunFor(Timer.MACHINE_UNLISTED.of(slice.key(), id), UNLISTED_KNOWN_FOR));
        boughtAt.keySet().forEach(id -> timers.startOrKeep(Timer.MACHINE_UNLISTED.of(slice.key(), id)));
        for (Machine machine : slice.allUnregistered()) {
            boolean bought =
                    targetIsOurs && !timers.wasRunning(unregisteredTimer(slice, machine)) && !slice.leaving(machine);
            boughtAt.put(
                    machine.id(),
                    known.getOrDefault(machine.id(), bought ? sent.get(0).startedAt() : Instant.EPOCH));
        }
        slice.remember(slice.memory().withBoughtAt(boughtAt));
    }

    /**
     * Whether a scale-up is running, or was in the previous pass: the listing that first shows a machine may be the
     * one that ends its scale-up.
     */
    private boolean trackScalingUp(SliceState slice) {
        Timer.Key timer = Timer.SCALING_UP.of(slice.key());
        boolean growing = Stream.concat(slice.scaleUps().stream(), slice.openOperation(ActionType.GROW).stream())
                .anyMatch(grow -> grow.step() != Step.PLANNED);
        if (growing) {
            timers.startOrKeep(timer);
        }
        return growing || timers.wasRunning(timer);
    }

    private int expectedUnfilled(SliceState slice) {
        int unfilled = slice.listed().unfilled();
        if (unfilled == 0
                || slice.listed().launchFailure() != null
                || slice.backoff().isPresent()) {
            return 0;
        }
        return unfilledTooLong(slice) ? 0 : unfilled;
    }

    private static Timer.Key unregisteredTimer(SliceState slice, Machine machine) {
        return key(Timer.UNREGISTERED, slice, machine);
    }

    private static Timer.Key key(Timer timer, SliceState slice, Machine machine) {
        return timer.of(slice.key(), machine.id());
    }

    private static Duration timeout(SliceState slice) {
        return slice.group().policy().scaleUp().provisionTimeout();
    }
}
