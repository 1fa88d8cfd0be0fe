package io.plimsoll.api.events;

import io.plimsoll.access.Callers;
import io.plimsoll.access.ForbiddenException;
import org.springframework.security.core.AuthenticationException;
import org.springframework.stereotype.Component;

/** A stream outlasts the check of its token, so the token is checked again before anything is sent. */
@Component
final class Admission {
    private final Callers callers;

    Admission(Callers callers) {
        this.callers = callers;
    }

    boolean stillHolds(Subscriber subscriber) {
        try {
            return callers.identify(subscriber.token()).equals(subscriber.caller());
        } catch (AuthenticationException | ForbiddenException endedOrInDoubt) {
            return false;
        }
    }
}
