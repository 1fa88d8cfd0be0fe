package io.plimsoll.engine.price;

import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.price.AccountQuoter;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.price.AccountPrices;
import io.plimsoll.model.price.FeedId;
import io.plimsoll.registry.Registration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** Adds prices to one cluster's snapshots, and keeps it subscribed to the feeds that the latest one needed. */
public final class ClusterPrices {
    private final CloudPrices shared;
    private final Runnable onChange;
    private final Set<FeedId> subscribed = new HashSet<>();
    private boolean closed;

    /** @param onChange is called when a feed has new prices, or has begun or stopped failing */
    public ClusterPrices(CloudPrices shared, Runnable onChange) {
        this.shared = shared;
        this.onChange = onChange;
    }

    /** Returns the snapshot with the prices that are known. It calls no cloud. */
    public synchronized Snapshot addTo(Snapshot snapshot, Registration registration) {
        Set<FeedId> needed = new HashSet<>();
        List<AccountPrices> prices = new ArrayList<>();
        for (AccountConfig account : new TreeMap<>(registration.accounts()).values()) {
            AccountQuoter quoter = new AccountQuoter(account, shared.currency(), feed -> {
                needed.add(feed);
                subscribed.add(feed);
                return shared.subscribe(feed, account, onChange).state();
            });
            List<Registration.Group> groups = registration.groupsIn(account.name());
            quoter.quote(
                            snapshot,
                            ids(groups.stream()),
                            ids(groups.stream().filter(Registration.Group::priceSetByTeam)))
                    .ifPresent(prices::add);
        }
        // An operation may still take a snapshot after the loop has closed.
        keepOnly(closed ? Set.of() : needed);
        return snapshot.withPrices(List.copyOf(prices));
    }

    public synchronized void close() {
        closed = true;
        keepOnly(Set.of());
    }

    private void keepOnly(Set<FeedId> needed) {
        subscribed.stream().filter(feed -> !needed.contains(feed)).forEach(feed -> shared.unsubscribe(feed, onChange));
        subscribed.retainAll(needed);
    }

    private static List<UUID> ids(Stream<Registration.Group> groups) {
        return groups.map(group -> group.settings().id()).toList();
    }
}
