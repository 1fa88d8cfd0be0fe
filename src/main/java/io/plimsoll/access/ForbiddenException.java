package io.plimsoll.access;

/** The caller is known, and may not do this. The API answers 403. */
public final class ForbiddenException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ForbiddenException(String message) {
        super(message);
    }
}
