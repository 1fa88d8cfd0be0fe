package io.plimsoll.whatif;

import org.jspecify.annotations.Nullable;

/** There is no snapshot to plan on. The message tells users why. */
public final class NoSnapshotException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NoSnapshotException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
