package io.plimsoll.engine.listing;

import io.micrometer.core.instrument.MeterRegistry;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.Provider;
import io.plimsoll.engine.concurrent.CoalescingTask;
import io.plimsoll.engine.concurrent.EngineExecutor.Pool;
import io.plimsoll.engine.concurrent.TaskScheduler;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.policy.Policy;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the groups of one cloud account in one call: all of them on a schedule, and some on request. */
public final class AccountLister {
    private static final Duration DELAY_AFTER_FAILURE = Duration.ofSeconds(1);

    private final MonitoredProvider provider;
    private final InstantSource clock;
    private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();
    private final Set<Subscription> requested = ConcurrentHashMap.newKeySet();
    private final AccountShortages shortages = new AccountShortages();
    private final CoalescingTask task;
    private final Optional<AccountQueue> queue;
    private Instant lastFullListingAt = Instant.EPOCH;
    private volatile boolean failing;

    /**
     * Is called after every attempt to list a group, successful or not, and when a queued notice changes its listing.
     * It must return at once.
     */
    public interface Listener {
        void listingEnded(boolean changed);
    }

    /** Holds one group's latest listing, which the lister keeps up to date. */
    public final class Subscription {
        private final Listener listener;
        private final Instant subscribedAt = clock.instant();
        private volatile GroupRef group;
        private volatile Duration interval = Policy.DEFAULT.scanInterval();
        private volatile Instant lastBegunAt = Instant.EPOCH;
        private volatile CloudView view = CloudView.UNREAD;

        private Subscription(GroupRef group, Listener listener) {
            this.group = group;
            this.listener = listener;
        }

        public Provider provider() {
            return provider;
        }

        public GroupRef group() {
            return group;
        }

        /** Returns the latest listing, with its account's stock-outs, exhausted quotas and queued notices. */
        public CloudView view() {
            CloudView last = view;
            CloudGroup listing = last.listing();
            if (listing == null) {
                return last;
            }
            CloudGroup noticed = queue.map(its -> its.addTo(listing)).orElse(listing);
            return new CloudView(shortages.addTo(noticed), last.listedAt(), last.failure());
        }

        /** Requests a new listing in the background, unless one was begun after the given time. */
        public void relistUnlessBegunAfter(Instant time) {
            if (!lastBegunAt.isAfter(time)) {
                relist(this);
            }
        }

        /** Applies changed settings. A group stays the same group in the cloud, but what it launches may change. */
        public void update(GroupRef newGroup, Duration newInterval) {
            if (!newGroup.equals(group) || !newInterval.equals(interval)) {
                group = newGroup;
                interval = newInterval;
                relist(this);
            }
        }

        /** Returns whether the subscription began after the given time, and its first listing has not yet ended. */
        public boolean awaitsFirstListingSince(Instant time) {
            return view.equals(CloudView.UNREAD) && subscribedAt.isAfter(time);
        }

        AccountLister lister() {
            return AccountLister.this;
        }

        private boolean listsAnyOf(Set<String> machineIds) {
            return Stream.ofNullable(view.listing())
                    .flatMap(listing -> listing.slices().stream())
                    .flatMap(slice -> slice.machines().stream())
                    .map(Machine::id)
                    .anyMatch(machineIds::contains);
        }

        /** Keeps the last complete listing, so that a failure is never taken for an empty group. */
        private void listingFailed(String cause) {
            CloudView last = view;
            setView(new CloudView(last.listing(), last.listedAt(), cause));
        }

        private void setView(CloudView next) {
            CloudView last = view;
            view = next;
            listener.listingEnded(
                    !Objects.equals(last.listing(), next.listing()) || !Objects.equals(last.failure(), next.failure()));
        }
    }

    AccountLister(
            String name,
            Provider provider,
            MeterRegistry meters,
            @Nullable String account,
            @Nullable AccountQueue queue,
            TaskScheduler scheduler) {
        this.provider = new MonitoredProvider(provider, meters, account, this::scaleUpFailed);
        this.clock = scheduler;
        this.task = scheduler.newTask("Listing " + name, Pool.CALLS, this::listDueGroups);
        this.queue = Optional.ofNullable(queue);
        this.queue.ifPresent(its -> its.onChange(this::noticesChanged));
    }

    Subscription subscribe(GroupRef group, Listener listener) {
        Subscription subscription = new Subscription(group, listener);
        subscriptions.add(subscription);
        relist(subscription);
        return subscription;
    }

    Optional<AccountQueue> queue() {
        return queue;
    }

    /** Returns true if it was the last subscription. The lister has then stopped. */
    boolean remove(Subscription subscription) {
        subscriptions.remove(subscription);
        requested.remove(subscription);
        if (subscriptions.isEmpty()) {
            task.stop();
            provider.removeMeters();
            queue.ifPresent(AccountQueue::stop);
        }
        return subscriptions.isEmpty();
    }

    private void relist(Subscription subscription) {
        requested.add(subscription);
        task.runIn(failing ? DELAY_AFTER_FAILURE : Duration.ZERO);
    }

    /** Starts a pass at once, on the listing that there is, and then asks what the group has done meanwhile. */
    private void noticesChanged(Set<String> machineIds) {
        for (Subscription subscription : subscriptions) {
            if (subscription.listsAnyOf(machineIds)) {
                subscription.listener.listingEnded(true);
                relist(subscription);
            }
        }
    }

    private void listDueGroups() {
        queue.ifPresent(AccountQueue::ensureRead);
        Instant begunAt = clock.instant();
        boolean allDue = !begunAt.isBefore(lastFullListingAt.plus(shortestInterval()));
        if (allDue) {
            lastFullListingAt = begunAt;
        }
        List<Subscription> due = subscriptions.stream()
                .filter(subscription -> requested.remove(subscription) || allDue)
                .toList();
        due.forEach(subscription -> subscription.lastBegunAt = begunAt);
        if (!due.isEmpty()) {
            list(due, begunAt);
        }
        task.runAt(lastFullListingAt.plus(shortestInterval()));
    }

    private void list(List<Subscription> due, Instant begunAt) {
        Map<Subscription, GroupRef> refs = new LinkedHashMap<>();
        due.forEach(subscription -> refs.put(subscription, subscription.group()));
        GroupListing listing;
        try {
            listing = provider.list(Set.copyOf(refs.values()));
        } catch (CloudException error) {
            failing = true;
            due.forEach(
                    subscription -> subscription.listingFailed(error.failure().message()));
            return;
        }
        failing = listing.groups().isEmpty();
        listing.groups().values().forEach(group -> shortages.recordLaunchFailures(group, begunAt));
        refs.forEach((subscription, ref) -> {
            CloudGroup group = listing.groups().get(ref);
            if (group == null) {
                subscription.listingFailed(listing.whyNotListed(ref));
            } else {

                subscription.setView(new CloudView(group, begunAt, null));
            }
        });
    }

    private void scaleUpFailed(GroupRef group, String slice, CloudFailure failure) {
        subscriptions.stream()
                .filter(subscription -> subscription.group().equals(group))
                .flatMap(subscription -> Stream.ofNullable(subscription.view().listing()))
                .flatMap(listing -> listing.slice(slice).stream())
                .forEach(listed -> shortages.record(listed.definition(), failure, clock.instant()));
    }

    private Duration shortestInterval() {
        return subscriptions.stream()
                .map(subscription -> subscription.interval)
                .min(Comparator.naturalOrder())
                .orElse(Policy.DEFAULT.scanInterval());
    }
}
