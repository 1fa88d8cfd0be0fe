package io.plimsoll.cloud.price;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.policy.Durations;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.UnaryOperator;

/** Reads the pages of one fetch, within a limit on their number and time. It asks again for a page that was throttled. */
public final class PricePages {
    /** No page is begun later than this after the fetch. */
    public static final Duration TIME_LIMIT = Duration.ofMinutes(4);

    private static final int MAX_PAGES = 500;
    private static final int ATTEMPTS = 4;

    private final Clock clock;
    private final Instant giveUpAt;
    private int pages;

    public PricePages(Clock clock) {
        this.clock = clock;
        this.giveUpAt = clock.instant().plus(TIME_LIMIT);
    }

    /**
     * Reads a list to its end, or throws.
     *
     * @param page reads the page of a token and returns the next token. The first token and the last are empty
     */
    public void readAll(UnaryOperator<String> page) {
        String token = "";
        do {
            if (++pages > MAX_PAGES) {
                throw CloudException.refused("The list of prices has more than " + MAX_PAGES + " pages.");
            }
            token = read(page, token);
        } while (!token.isEmpty());
    }

    /** It need not wait between attempts, since a throttled request has slowed the account's rate limiter down. */
    private String read(UnaryOperator<String> page, String token) {
        for (int attempt = 1; clock.instant().isBefore(giveUpAt); attempt++) {
            try {
                return page.apply(token);
            } catch (CloudException failed) {
                if (attempt == ATTEMPTS || failed.failure().kind() != CloudFailure.Kind.THROTTLED) {
                    throw failed;
                }
            }
        }
        throw CloudException.tryAgain(
                "The list of prices was not read to its end within " + Durations.format(TIME_LIMIT) + ".");
    }
}
