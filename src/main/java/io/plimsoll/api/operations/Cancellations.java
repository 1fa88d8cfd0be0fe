package io.plimsoll.api.operations;

import io.plimsoll.api.ApiException;
import io.plimsoll.journal.OperationChangedException;
import io.plimsoll.journal.Operations;
import io.plimsoll.journal.Recorded;
import io.plimsoll.model.ClusterChanged;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Marks an operation as called off. The cluster's owner then takes back what it has done. */
@Component
final class Cancellations {
    private static final int ATTEMPTS = 10;

    private final Operations operations;
    private final ApplicationEventPublisher events;

    Cancellations(Operations operations, ApplicationEventPublisher events) {
        this.operations = operations;
        this.events = events;
    }

    /** Empty if there is no such operation. */
    Optional<Recorded<Operation>> request(UUID id) {
        for (int attempt = 1; ; attempt++) {
            try {
                return operations.find(id).map(this::callOff);
            } catch (OperationChangedException engineMovedItOn) {
                if (attempt == ATTEMPTS) {
                    throw ApiException.conflict("The operation keeps changing. Try again.");
                }
            }
        }
    }

    private Recorded<Operation> callOff(Recorded<Operation> recorded) {
        Operation operation = recorded.value();
        if (!operation.cancellable()) {
            throw ApiException.conflict(
                    operation.step().ended()
                            ? "The operation has already ended as " + operation.step() + "."
                            : "The machine's deletion is committed, and cannot be called off.");
        }
        if (operation.calledOff()) {
            return recorded;
        }
        Reason reason = ReasonCode.REQUESTED.about(
                new Subject("Operation", null, operation.id().toString()), "Its cancellation was requested.");
        Operation stored = operations.change(recorded.clusterId(), operation.callOff(List.of(reason)));
        events.publishEvent(new ClusterChanged(recorded.clusterId()));
        return new Recorded<>(recorded.clusterId(), recorded.cluster(), recorded.labels(), stored);
    }
}
