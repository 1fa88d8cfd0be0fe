package io.plimsoll.journal;

import io.plimsoll.model.price.FeedId;
import io.plimsoll.model.price.FeedState;
import io.plimsoll.model.price.FeedStatus;
import io.plimsoll.model.price.PriceTable;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;

/** Keeps the prices that were fetched from the clouds, for all replicas, and lets one of them at a time fetch a feed. */
public interface PriceStore {
    FeedStatus status(FeedId feed);

    /** Returns the status of every feed that these accounts have tried. */
    Map<FeedId, FeedStatus> statuses(Collection<UUID> accounts);

    PriceTable table(FeedId feed);

    /**
     * Claims the next fetch, if it is {@linkplain FeedStatus#due due}. No one else can then claim it until the given
     * time, or until its outcome is stored.
     */
    boolean claim(FeedId feed, long accountGeneration, Instant now, Instant until);

    void saveTable(FeedId feed, PriceTable table, Instant now, Instant nextFetchAt);

    /** Records a failed fetch. The prices stay as they are. */
    void saveFailure(FeedId feed, String why, Instant nextFetchAt);

    default FeedState state(FeedId feed) {
        // In this order, a table is never older than its status says.
        FeedStatus status = status(feed);
        return new FeedState(status, table(feed));
    }
}
