package io.plimsoll.cloud.gcp;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the account's access token, and gets another when half of its life is over. */
final class Tokens {
    /** With the second, a GKE cluster knows the account by its e-mail address and not by a number. */
    static final List<String> SCOPES =
            List.of("https://www.googleapis.com/auth/cloud-platform", "https://www.googleapis.com/auth/userinfo.email");

    private final Supplier<Token> signIn;
    private final Clock clock;

    // No lock: two threads may both sign in, which is better than one waiting past its deadline for the other.
    private volatile @Nullable Kept kept;

    /** The holder is the service account's e-mail address. */
    record Token(String value, String holder, Instant expiresAt) {
        @Override
        public String toString() {
            return "Token[" + holder + "]";
        }
    }

    private record Kept(Token token, Instant until) {}

    Tokens(Supplier<Token> signIn, Clock clock) {
        this.signIn = signIn;
        this.clock = clock;
    }

    Token current() {
        Kept seen = kept;
        return seen != null && clock.instant().isBefore(seen.until()) ? seen.token() : renewed();
    }

    Token renewed() {
        Token token = signIn.get();
        Instant now = clock.instant();
        kept = new Kept(token, now.plus(Duration.between(now, token.expiresAt()).dividedBy(2)));
        return token;
    }
}
