package io.plimsoll.journal;

/** The lease has expired or passed to a later holder. Its holder must do no more. */
public final class LeaseLostException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public LeaseLostException(Lease lease) {
        super("The lease on cluster " + lease.clusterId() + " with epoch " + lease.epoch() + " is lost");
    }
}
