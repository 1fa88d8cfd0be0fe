package io.plimsoll.testing.memory;

import io.plimsoll.journal.NoticeStore;
import io.plimsoll.model.group.NoticeUpdate;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/** Keeps the notices of interruption queues in memory. */
public final class MemoryNotices implements NoticeStore {
    private static final Comparator<NoticeUpdate> OLDEST_FIRST =
            Comparator.comparing(NoticeUpdate::at).thenComparing(update -> update.notice() == null);

    private final Map<String, Map<String, NoticeUpdate>> updates = new HashMap<>();
    private final Map<String, Long> revisions = new HashMap<>();

    @Override
    public synchronized void put(String queue, List<NoticeUpdate> given, Instant now) {
        revisions.merge(queue, 1L, Long::sum);
        given.forEach(update -> updates.computeIfAbsent(queue, unused -> new TreeMap<>())
                .merge(update.machineId() + " " + update.topic(), update, BinaryOperator.maxBy(OLDEST_FIRST)));
        updates.values()
                .forEach(ofQueue -> ofQueue.values()
                        .removeIf(update -> update.expiresAt().isBefore(now.minus(Duration.ofDays(1)))));
    }

    @Override
    public synchronized Map<String, Long> revisions(Set<String> queues) {
        return queues.stream().filter(revisions::containsKey).collect(Collectors.toMap(queue -> queue, revisions::get));
    }

    @Override
    public synchronized List<NoticeUpdate> inForce(String queue, Instant now) {
        return updates.getOrDefault(queue, Map.of()).values().stream()
                .filter(update -> update.notice() != null && update.expiresAt().isAfter(now))
                .toList();
    }
}
