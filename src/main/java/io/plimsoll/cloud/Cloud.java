package io.plimsoll.cloud;

import io.plimsoll.cloud.price.FetchedPrices;
import io.plimsoll.model.price.PriceFeed;
import java.util.List;

/**
 * Gives access to an open cloud account. Its methods follow the rules of {@link Provider}, may be called from several
 * threads at once, and wait for the account's rate limiter before each request.
 */
public interface Cloud extends Provider, AutoCloseable {

    /** Signs in, and returns the identity that the cloud sees. */
    String identity();

    /** Returns all the groups of the account. It throws rather than leave one out. */
    List<DiscoveredGroup> discover();

    default ClusterLogin login(ManagedCluster cluster) {
        throw CloudException.refused("This cloud has no clusters to sign in to.");
    }

    /**
     * Waits some seconds for messages in the account's interruption queue. Those that are not {@link #deleteMessages deleted}
     * come again.
     */
    default List<QueueMessage> receiveMessages() {
        return List.of();
    }

    default void deleteMessages(List<QueueMessage> messages) {}

    /**
     * Reads all the prices of a feed of the account's {@link PriceCatalog}, or throws. Unlike the other methods it may
     * take minutes: each of its requests has a {@link #DEADLINE} of its own.
     *
     * @param currency the ISO 4217 code to ask for, which the cloud may not offer
     */
    default FetchedPrices fetchPrices(PriceFeed feed, String currency) {
        throw CloudException.refused("This cloud publishes no prices.");
    }

    @Override
    void close();
}
