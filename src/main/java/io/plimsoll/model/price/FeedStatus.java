package io.plimsoll.model.price;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Says how the fetches of a feed have gone.
 *
 * @param accountGeneration that of the last attempt
 * @param fetchedAt when a fetch last succeeded; null if none has
 * @param currency that of its prices; empty while there are none
 * @param prices how many it has
 * @param failure why the last attempt failed, if it did
 * @param failures how many attempts in a row have failed
 */
public record FeedStatus(
        long accountGeneration,
        Instant nextFetchAt,
        @Nullable Instant fetchedAt,
        String currency,
        int prices,
        @Nullable String failure,
        int failures) {
    public static final FeedStatus NEVER_TRIED = new FeedStatus(0, Instant.EPOCH, null, "", 0, null, 0);

    /** Whether a fetch may begin. A failing feed is tried at once when its account changes, which may have mended it. */
    public boolean due(long currentGeneration, Instant now) {
        return !now.isBefore(nextFetchAt) || (failures > 0 && accountGeneration < currentGeneration);
    }
}
