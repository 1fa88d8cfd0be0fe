package io.plimsoll.journal;

import java.util.UUID;

/** Someone else stored the operation first, or its node already has an open operation. Nothing was written. */
public final class OperationChangedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public OperationChangedException(UUID operationId) {
        super("Operation " + operationId + " was overtaken by another change");
    }
}
