package io.plimsoll.cloud;

import java.time.Clock;
import java.util.Optional;

/** Whether accounts may sign in as the machine that Plimsoll runs on. As the first factory, it stops those that may not. */
public record HostIdentity(boolean allowed) implements CloudFactory {

    public static final String NOT_ALLOWED =
            "The host's own identity is not allowed here. The operator can allow it with PLIMSOLL_ALLOW_HOST_IDENTITY=true.";

    public boolean forbids(AccountSettings settings) {
        return !allowed && settings.usesHostIdentity();
    }

    @Override
    public Optional<Cloud> open(CloudAccount account, CallBudget budget, Clock clock) {
        if (forbids(account.settings())) {
            throw CloudException.refused(NOT_ALLOWED);
        }
        return Optional.empty();
    }
}
