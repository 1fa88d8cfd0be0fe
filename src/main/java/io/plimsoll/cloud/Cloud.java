package io.plimsoll.cloud;

import java.util.List;

/**
 * An open cloud account. Its methods keep the terms of {@link Provider}'s, may be called from several threads at once,
 * and ask the {@link CallBudget} before each request that they send.
 */
public interface Cloud extends Provider, AutoCloseable {

    /** Signs in, and says as whom. */
    String identity();

    /** All the groups of the account, or none: it throws rather than leave one out. */
    List<DiscoveredGroup> discover();

    default ClusterLogin login(ManagedCluster cluster) {
        throw CloudException.refused("This cloud has no clusters to sign in to.");
    }

    @Override
    void close();
}
