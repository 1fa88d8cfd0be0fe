package io.plimsoll.cloud.openstack;

import io.plimsoll.model.group.CloudFailure;

/** An answer other than 2xx, on its way through openstack4j to the {@link Session}. */
final class Rejection extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final transient CloudFailure failure;

    Rejection(int status, CloudFailure failure) {
        super(failure.message());
        this.status = status;
        this.failure = failure;
    }

    int status() {
        return status;
    }

    CloudFailure failure() {
        return failure;
    }
}
