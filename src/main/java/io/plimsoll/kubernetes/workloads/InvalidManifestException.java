package io.plimsoll.kubernetes.workloads;

/** A manifest cannot be read. The message is for users, and quotes no value. */
public final class InvalidManifestException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    InvalidManifestException(String message) {
        super(message);
    }
}
