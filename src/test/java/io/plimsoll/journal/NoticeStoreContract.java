package io.plimsoll.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.InterruptionNotice.GroupReplacement;
import io.plimsoll.model.group.InterruptionNotice.Kind;
import io.plimsoll.model.group.NoticeUpdate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Tests what both stores of interruption notices must do. */
public abstract class NoticeStoreContract {
    private static final Instant NOW = Instant.parse("2030-01-07T08:00:00Z");
    private final String queue = "queue " + UUID.randomUUID();

    protected abstract NoticeStore store();

    @Test
    void theLatestUpdateOfATopicHoldsInWhateverOrderTheyCome() {
        put(notice("a", 2), notice("a", 1), notice("b", 1), notice("a", 2));

        assertThat(store().inForce(queue, NOW)).containsExactly(notice("a", 2), notice("b", 1));
        assertThat(store().inForce("another", NOW)).isEmpty();
    }

    @Test
    void aLateDuplicateDoesNotBringBackWhatWasWithdrawn() {
        put(notice("a", 1));
        put(new NoticeUpdate("i-1", "a", NOW.plusSeconds(1), NOW.plusSeconds(600), null));
        put(notice("a", 1));
        assertThat(store().inForce(queue, NOW)).isEmpty();

        put(notice("a", 2));
        assertThat(store().inForce(queue, NOW)).containsExactly(notice("a", 2));
    }

    @Test
    void aNoticeExpiresAndIsDeletedByAWriteADayLater() {
        put(notice("a", 1));
        assertThat(store().inForce(queue, NOW.plusSeconds(600))).isEmpty();
        assertThat(store().inForce(queue, NOW)).hasSize(1);

        store().put("another", List.of(), NOW.plus(Duration.ofDays(2)));

        assertThat(store().inForce(queue, NOW)).isEmpty();
    }

    @Test
    void everyWriteChangesTheRevision() {
        assertThat(store().revisions(Set.of(queue))).isEmpty();
        put(notice("a", 1));
        Map<String, Long> first = store().revisions(Set.of(queue, "unknown"));

        put(notice("b", 1));

        assertThat(first).containsOnlyKeys(queue).isNotEqualTo(store().revisions(Set.of(queue)));
    }

    private void put(NoticeUpdate... updates) {
        store().put(queue, List.of(updates), NOW);
    }

    private static NoticeUpdate notice(String topic, int second) {
        return new NoticeUpdate(
                "i-1",
                topic,
                NOW.plusSeconds(second),
                NOW.plusSeconds(600),
                new InterruptionNotice(
                        Kind.SPOT_INTERRUPTION, "It's " + second, NOW.plusSeconds(120), GroupReplacement.AHEAD));
    }
}
