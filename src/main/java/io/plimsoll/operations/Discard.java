package io.plimsoll.operations;

import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Leads up to deleting a machine that never became a node. It stands back if a node could be that machine after all. */
final class Discard {
    /** No drain stands between this and a node's pods, so the watch may be little more than one of its rounds old. */
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(40);

    private final Surroundings world;
    private final Steps steps;

    Discard(Surroundings world) {
        this.world = world;
        this.steps = new Steps(world);
    }

    Operation advance(Operation discard) {
        if (discard.calledOff() || !steps.stops(ReasonCode.REMOVAL_HELD).isEmpty()) {
            return steps.callOff(discard, Step.CANCELLED, steps.stops(ReasonCode.REMOVAL_HELD));
        }
        Deletion deletion = new Deletion(world);
        if (!world.blindness().isEmpty() || !deletion.mayBegin(discard)) {
            return steps.waitFor(
                    discard,
                    Stream.concat(world.blindness().stream(), steps.listingFailure().stream())
                            .toList());
        }
        return standBack(discard).orElseGet(() -> deletion.begin(discard, Step.CANCELLED));
    }

    /** To be asked straight before each call. Empty if the machine is still known to be no node. */
    Optional<Operation> standBack(Operation discard) {
        Subject group = Subject.nodeGroup(world.settings().name());
        String machine = discard.target().machine();
        if (world.now().isAfter(world.heardAt().plus(LONGEST_SILENCE))) {
            String doubt = "A watch is silent, so machine %s may have become a node.".formatted(machine);
            return Optional.of(steps.waitFor(discard, List.of(ReasonCode.STALE_DATA.about(group, doubt))));
        }
        if (world.stillUnregistered(discard)) {
            return Optional.empty();
        }
        String change = "Machine %s is no longer one to delete.".formatted(machine);
        return Optional.of(
                steps.callOff(discard, Step.CANCELLED, List.of(ReasonCode.SETTINGS_CHANGED.about(group, change))));
    }
}
