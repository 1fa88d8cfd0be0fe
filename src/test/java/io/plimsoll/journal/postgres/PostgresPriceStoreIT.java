package io.plimsoll.journal.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.journal.PriceStore;
import io.plimsoll.model.price.FeedId;
import io.plimsoll.model.price.FeedState;
import io.plimsoll.model.price.FeedStatus;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.PriceFeed;
import io.plimsoll.model.price.PriceKey;
import io.plimsoll.model.price.PriceTable;
import io.plimsoll.testing.TestDatabase;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.support.TransactionTemplate;

class PostgresPriceStoreIT {
    private static final TestDatabase DATABASE = TestDatabase.migrated();
    private static final Instant NOW = Instant.parse("2030-01-07T08:00:00Z");
    private static final Instant SOON = NOW.plusSeconds(300);
    private static final PriceKey M5 = new PriceKey("eu-west-1a", "m5.large", Market.SPOT, false);
    private static final PriceKey WINDOWS = new PriceKey("", "m5.large", Market.ON_DEMAND, true);

    private final DataSource source = new DriverManagerDataSource(DATABASE.url(), DATABASE.user(), DATABASE.password());
    private final PriceStore store = new PostgresPriceStore(
            JdbcClient.create(source), new TransactionTemplate(new DataSourceTransactionManager(source)));
    private final FeedId feed = new FeedId(UUID.randomUUID(), "aws", "USD", new PriceFeed("eu-west-1", "spot"));

    @Test
    void ofManyReplicasOneClaimsAFetch() {
        assertThat(IntStream.range(0, 8)
                        .parallel()
                        .filter(replica -> store.claim(feed, 1, NOW, SOON))
                        .count())
                .isOne();
        assertThat(store.claim(feed, 2, SOON.minusSeconds(1), SOON)).isFalse();
        assertThat(store.claim(feed, 1, SOON, SOON.plusSeconds(300))).isTrue();
    }

    @Test
    void pricesComeBackWithTheirAgeAndRangeAndOutlastAFailure() {
        PriceTable table = PriceTable.EMPTY
                .updatedWith(
                        "USD",
                        Map.of(M5, new BigDecimal("0.04"), WINDOWS, new BigDecimal("0.000000188")),
                        NOW.minus(Duration.ofDays(3)))
                .updatedWith("USD", Map.of(M5, new BigDecimal("0.05")), NOW.minusSeconds(60))
                .updatedWith("USD", Map.of(M5, new BigDecimal("0.03")), NOW);
        store.claim(feed, 1, NOW, SOON);
        store.saveTable(feed, table, NOW, SOON);

        store.saveFailure(feed, "Denied.", SOON.plusSeconds(60));

        assertThat(store.state(feed))
                .isEqualTo(new FeedState(new FeedStatus(1, SOON.plusSeconds(60), NOW, "USD", 2, "Denied.", 1), table));
        assertThat(store.statuses(List.of(feed.account()))).containsOnlyKeys(feed);
        assertThat(store.table(new FeedId(feed.account(), "aws", "USD http://elsewhere", feed.feed())))
                .isEqualTo(PriceTable.EMPTY);
    }

    @Test
    void aChangeOfTheAccountLetsAFailingFeedBeClaimedAtOnceAndOnlyOnce() {
        store.claim(feed, 1, NOW, SOON);
        store.saveFailure(feed, "Denied.", SOON);

        assertThat(Stream.of(1, 2, 2).map(generation -> store.claim(feed, generation, NOW, SOON)))
                .containsExactly(false, true, false);
    }

    @Test
    void aFeedThatNoOneHasNeededForAMonthIsErased() {
        Instant longAgo = NOW.minus(Duration.ofDays(31));
        store.claim(feed, 1, longAgo, longAgo);
        store.saveTable(
                feed, PriceTable.EMPTY.updatedWith("USD", Map.of(M5, BigDecimal.ONE), longAgo), longAgo, longAgo);

        store.claim(new FeedId(UUID.randomUUID(), "aws", "USD", feed.feed()), 1, NOW, SOON);

        assertThat(store.state(feed)).isEqualTo(new FeedState(FeedStatus.NEVER_TRIED, PriceTable.EMPTY));
    }
}
