package io.plimsoll.api.events;

import io.plimsoll.access.AdminToken;

import org.springframework.stereotype.Component;
/** A stream outlasts the check of its token, so the token is checked again before anything is sent. */
@Component
final class Admission {
private final AdminToken token;

Admission(AdminToken token) {
this.token = token;
}

boolean stillHolds(Subscriber subscriber) {
return token.matches(subscriber.token());
}
}
