package io.plimsoll.cloud;

/** How to sign in to one kind of cloud. Each has its own record, whose {@code toString} hides its {@link Secret}s. */
public interface AccountSettings {

    void check(Faults faults);

    /** Whether it signs in as the machine that Plimsoll runs on, which the operator must have allowed. */
    boolean usesHostIdentity();

    /** A rate that leaves most of the cloud's allowance to other software. */
    int usualCallsPerSecond();
}
