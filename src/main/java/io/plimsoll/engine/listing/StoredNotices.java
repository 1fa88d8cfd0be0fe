package io.plimsoll.engine.listing;

import io.plimsoll.engine.concurrent.CoalescingTask;
import io.plimsoll.engine.concurrent.EngineExecutor.Pool;
import io.plimsoll.engine.concurrent.TaskScheduler;
import io.plimsoll.journal.NoticeStore;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.NoticeUpdate;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps this replica's copy of the stored notices of the queues that its accounts use, and says when they change. */
final class StoredNotices {
    /** Replicas never call each other, so this is how soon one learns of a message that another has read. */
    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);

    private final NoticeStore store;
    private final InstantSource clock;
    private final CoalescingTask polling;
    private final List<Follower> followers = new CopyOnWriteArrayList<>();
    private final Map<String, Copy> copies = new ConcurrentHashMap<>();

    /** @param onChange is given the ids of the machines whose notices have changed */
    record Follower(String queue, Consumer<Set<String>> onChange) {}

    private record Copy(long revision, Map<String, List<NoticeUpdate>> byMachine) {}

    StoredNotices(NoticeStore store, TaskScheduler scheduler) {
        this.store = store;
        this.clock = scheduler;
        this.polling = scheduler.newTask("Reading interruption notices", Pool.QUEUES, this::poll);
    }

    void add(Follower follower) {
        followers.add(follower);
        polling.runNow();
    }

    void remove(Follower follower) {
        followers.remove(follower);
    }

    void put(String queue, List<NoticeUpdate> updates) {
        store.put(queue, updates, clock.instant());
        polling.runNow();
    }

    /** Reads the queue's notices now, unless that has been done before. */
    void ensureRead(String queue) {
        if (!copies.containsKey(queue)) {
            refresh();
        }
    }

    /** Returns the machine's notices that have not expired. */
    Stream<InterruptionNotice> of(String queue, String machineId) {
        Copy copy = copies.get(queue);
        return copy == null
                ? Stream.empty()
                : copy.byMachine().getOrDefault(machineId, List.of()).stream()
                        .filter(update -> update.expiresAt().isAfter(clock.instant()))
                        .flatMap(update -> Stream.ofNullable(update.notice()));
    }

    private void poll() {
        refresh();
        if (!followers.isEmpty()) {
            polling.runIn(POLL_INTERVAL);
        }
    }

    private synchronized void refresh() {
        Set<String> queues = followers.stream().map(Follower::queue).collect(Collectors.toSet());
        copies.keySet().retainAll(queues);
        Map<String, Long> revisions = queues.isEmpty() ? Map.of() : store.revisions(queues);
        for (String queue : queues) {
            long revision = revisions.getOrDefault(queue, 0L);
            Copy last = copies.getOrDefault(queue, new Copy(-1, Map.of()));
            if (revision != last.revision()) {
                Copy next = new Copy(
                        revision,
                        store.inForce(queue, clock.instant()).stream()
                                .collect(Collectors.groupingBy(NoticeUpdate::machineId)));
                copies.put(queue, next);
                announce(queue, last, next);
            }
        }
    }

    private void announce(String queue, Copy last, Copy next) {
        Set<String> changed = Stream.of(last, next)
                .flatMap(copy -> copy.byMachine().keySet().stream())
                .filter(id -> !Objects.equals(
                        last.byMachine().get(id), next.byMachine().get(id)))
                .collect(Collectors.toSet());
        if (!changed.isEmpty()) {
            followers.stream()
                    .filter(follower -> follower.queue().equals(queue))
                    .forEach(follower -> follower.onChange().accept(changed));
        }
    }
}
