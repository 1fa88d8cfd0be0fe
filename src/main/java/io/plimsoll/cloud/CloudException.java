package io.plimsoll.cloud;

import io.plimsoll.model.group.CloudFailure;

/** A call to a cloud failed. */
public final class CloudException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient CloudFailure failure;

    public CloudException(CloudFailure failure) {
        super(failure.message());
        this.failure = failure;
    }

    public static CloudException refused(String message) {
        return new CloudException(CloudFailure.of(CloudFailure.Kind.REFUSED, message));
    }

    public CloudFailure failure() {
        return failure;
    }
}
