package io.plimsoll.engine;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.Provider;
import io.plimsoll.model.group.CloudGroup;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** Lists all the groups of one cloud account together, one listing at a time. */
final class Account {
    private static final Duration LEAST_PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

    private final String name;
    private final Provider provider;
    private final Clock clock;
    private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();
    private final Job listing;
    private volatile Instant lastBegunAt = Instant.EPOCH;
    private volatile boolean failing;

    Account(String name, Provider provider, Ports ports) {
        this.name = name;
        this.provider = new CappedProvider(provider);
        this.clock = ports.clock();
        this.listing = new Job("Listing account " + name, ports, ports.tasks()::call, this::list);
    }

    String name() {
        return name;
    }

    Provider provider() {
        return provider;
    }

    void add(Subscription subscription) {
        subscriptions.add(subscription);
        listing.runNow();
    }

    /** True if it was the last, and the account is closed. */
    boolean remove(Subscription subscription) {
        subscriptions.remove(subscription);
        if (subscriptions.isEmpty()) {
            listing.stop();
        }
        return subscriptions.isEmpty();
    }

    void relistSince(Instant time) {
        if (!lastBegunAt.isAfter(time)) {
            listing.runIn(failing ? LEAST_PAUSE_AFTER_FAILURE : Duration.ZERO);
        }
    }

    private void list(Job job) {
        Instant begunAt = clock.instant();
        lastBegunAt = begunAt;
        List<Subscription> asked = List.copyOf(subscriptions);
        try {
            Map<GroupRef, CloudGroup> listed =
                    provider.list(asked.stream().map(Subscription::group).collect(Collectors.toSet()));
            failing = false;
            for (Subscription subscription : asked) {
                Optional.ofNullable(listed.get(subscription.group()))
                        .ifPresentOrElse(
                                group -> subscription.listed(group, begunAt),
                                () -> subscription.failed("the cloud has no such group."));
            }
        } catch (CloudException failure) {
            failing = true;
            asked.forEach(subscription -> subscription.failed(failure.failure().message()));
        }
        subscriptions.stream()
                .map(Subscription::interval)
                .min(Comparator.naturalOrder())
                .ifPresent(job::runIn);
    }
}
