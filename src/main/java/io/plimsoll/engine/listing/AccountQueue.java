package io.plimsoll.engine.listing;

import io.micrometer.core.instrument.MeterRegistry;
import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.QueueMessage;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.engine.concurrent.CoalescingTask;
import io.plimsoll.engine.concurrent.EngineExecutor.Pool;
import io.plimsoll.engine.concurrent.TaskScheduler;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.InterruptionNotice.GroupReplacement;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.NoticeUpdate;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads one account's interruption queue, if it has one, and adds the stored notices to the account's listings. Every
 * replica that lists the account reads its queue.
 */
final class AccountQueue {
    private static final String MESSAGES = "plimsoll.cloud.queue.messages";
    /** A queue that answers at once with nothing is asked no more often than this. */
    private static final Duration MIN_INTERVAL = Duration.ofSeconds(1);

    private static final Duration RETRY_AFTER_FAILURE = Duration.ofSeconds(2);
    private static final Duration RETRY_AFTER_REFUSAL = Duration.ofSeconds(15);
    /** A failure other than a refusal is reported once it has lasted this long. */
    private static final Duration REPORTED_AFTER = Duration.ofMinutes(1);

    private final String account;
    private final Cloud cloud;
    private final StoredNotices stored;
    private final MeterRegistry meters;
    private final InstantSource clock;
    private final CoalescingTask reading;
    private Consumer<Set<String>> onChange = machines -> {};
    private long generation = -1;
    private volatile StoredNotices.@Nullable Follower follower;
    private volatile @Nullable Hazard problem;
    private @Nullable Instant failingSince;

    AccountQueue(String account, Cloud cloud, StoredNotices stored, MeterRegistry meters, TaskScheduler scheduler) {
        this.account = account;
        this.cloud = cloud;
        this.stored = stored;
        this.meters = meters;
        this.clock = scheduler;
        this.reading = scheduler.newTask("Reading the interruption queue of " + account, Pool.QUEUES, this::read);
    }

    /** Sets who is given the ids of the machines whose notices have changed. Call it before {@link #useIfNewer}. */
    synchronized void onChange(Consumer<Set<String>> listener) {
        onChange = listener;
    }

    synchronized void useIfNewer(AccountConfig config) {
        if (config.generation() <= generation) {
            return;
        }
        generation = config.generation();
        problem = null;
        // Accounts that share a queue share its notices. An endpoint of a user's own could claim any address.
        follow(config.settings()
                .queueAddress()
                .map(address -> config.settings().origin(config.network()) + " " + address)
                .orElse(null));
        reading.runNow();
    }

    synchronized void stop() {
        reading.stop();
        follow(null);
        meters.find(MESSAGES).tag("account", account).meters().forEach(meters::remove);
    }

    /** Reads the stored notices if that is still to do, since a listing without them would withdraw them. */
    void ensureRead() {
        queue().ifPresent(stored::ensureRead);
    }

    /** Adds the queue's notices to a listing, and a hazard while the queue cannot be read. */
    CloudGroup addTo(CloudGroup listing) {
        String queue = queue().orElse(null);
        if (queue == null) {
            return listing;
        }
        CloudGroup noticed = listing.withSlices(listing.slices().stream()
                .map(slice -> slice.withMachines(slice.machines().stream()
                        .map(machine -> withNotice(machine, queue, listing.replacementOrUsual()))
                        .toList()))
                .toList());
        Hazard hazard = problem;
        return hazard == null ? noticed : noticed.withHazard(hazard);
    }

    /** Picks the most urgent notice. Of two of a kind, the listing's holds, since a message may be out of date. */
    private Machine withNotice(Machine machine, String queue, GroupReplacement replacement) {
        InterruptionNotice listed = machine.notice();
        return stored.of(queue, machine.id())
                .filter(notice -> listed == null || notice.kind().compareTo(listed.kind()) < 0)
                .min(InterruptionNotice.MOST_URGENT_FIRST)
                .map(notice -> machine.withNotice(notice.replacedNoSoonerThan(replacement)))
                .orElse(machine);
    }

    private Optional<String> queue() {
        return Optional.ofNullable(follower).map(StoredNotices.Follower::queue);
    }

    private void follow(@Nullable String queue) {
        StoredNotices.Follower last = follower;
        if (Objects.equals(queue, queue().orElse(null))) {
            return;
        }
        StoredNotices.Follower next = queue == null ? null : new StoredNotices.Follower(queue, onChange);
        Optional.ofNullable(next).ifPresent(stored::add);
        follower = next;
        Optional.ofNullable(last).ifPresent(stored::remove);
    }

    private void read() {
        String queue = queue().orElse(null);
        if (queue == null) {
            return;
        }
        Instant begunAt = clock.instant();
        try {
            List<QueueMessage> messages = cloud.receiveMessages();
            if (!messages.isEmpty()) {
                storeAndDelete(queue, messages);
            }
            failingSince = null;
            problem = null;
            reading.runAt(messages.isEmpty() ? begunAt.plus(MIN_INTERVAL) : begunAt);
        } catch (CloudException failure) {
            failed(failure, begunAt);
        }
    }

    /** Deletes nothing unless the database has taken the notices. The messages then come again. */
    private void storeAndDelete(String queue, List<QueueMessage> messages) {
        List<NoticeUpdate> updates =
                messages.stream().flatMap(message -> message.updates().stream()).toList();
        if (!updates.isEmpty()) {
            stored.put(queue, updates);
        }
        count(messages);
        cloud.deleteMessages(messages);
    }

    private synchronized void count(List<QueueMessage> messages) {
        if (!reading.stopped()) {
            messages.forEach(message -> meters.counter(
                            MESSAGES,
                            "account",
                            account,
                            "outcome",
                            message.updates().isEmpty() ? "IGNORED" : "STORED")
                    .increment());
        }
    }

    private void failed(CloudException failure, Instant begunAt) {
        Instant since = Objects.requireNonNullElse(failingSince, begunAt);
        failingSince = since;
        if (failure.isRefusal() || !clock.instant().isBefore(since.plus(REPORTED_AFTER))) {
            problem = Hazard.ofSetting(
                    Hazard.Stops.NOTHING,
                    "The interruption queue of account %s does not work, so notices may come late or not at all. %s"
                            .formatted(account, failure.failure().message()),
                    "Let the account receive and delete the queue's messages, or correct its interruptionQueue.");
        }
        reading.runIn(failure.isRefusal() ? RETRY_AFTER_REFUSAL : RETRY_AFTER_FAILURE);
    }
}
