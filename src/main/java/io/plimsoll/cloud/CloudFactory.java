package io.plimsoll.cloud;

import java.time.Clock;
import java.util.Optional;

/** Opens the accounts of one kind of cloud. Every bean of this type is used. */
public interface CloudFactory {

    /** Empty if the account is another kind's. Makes no call. */
    Optional<Cloud> open(CloudAccount account, CallBudget budget, Clock clock);
}
