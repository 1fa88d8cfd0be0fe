package io.plimsoll.operations;

import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import java.util.List;
import java.util.stream.Stream;

/** Leads up to deleting a machine that never became a node. It stands back if a node could be that machine after all. */
final class Discard {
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
        if (!world.stillUnregistered(discard)) {
            Subject group = Subject.nodeGroup(world.settings().name());
            return steps.callOff(
                    discard,
                    Step.CANCELLED,
                    List.of(ReasonCode.SETTINGS_CHANGED.about(
                            group,
                            "Machine %s is no longer one to delete."
                                    .formatted(discard.target().machine()))));
        }
        return deletion.begin(discard, Step.CANCELLED);
    }
}
