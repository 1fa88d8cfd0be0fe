package io.plimsoll.boot;

import org.jspecify.annotations.Nullable;

/** A fault in the settings or on the host that the operator can mend. Its texts never hold a secret. */
final class StartupException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String action;

    StartupException(String description, String action) {
        this(description, action, null);
    }

    StartupException(String description, String action, @Nullable Throwable cause) {
        super(description, cause);
        this.action = action;
    }

    String action() {
        return action;
    }
}
