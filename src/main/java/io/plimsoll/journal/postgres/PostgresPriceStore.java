package io.plimsoll.journal.postgres;

import io.plimsoll.journal.PriceStore;
import io.plimsoll.model.price.FeedId;
import io.plimsoll.model.price.FeedStatus;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.PriceFeed;
import io.plimsoll.model.price.PriceKey;
import io.plimsoll.model.price.PriceTable;
import io.plimsoll.model.price.Rate;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Keeps fetched prices in the tables {@code price_feed} and {@code price}. */
@Component
public final class PostgresPriceStore implements PriceStore {
    /** A feed that is this long overdue is no longer used by any cluster. */
    private static final Duration UNUSED_AFTER = Duration.ofDays(30);

    private static final String THE_FEED =
            "account_id = :account AND source = :source AND region = :region AND name = :name";

    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;

    public PostgresPriceStore(JdbcClient jdbc, TransactionTemplate transaction) {
        this.jdbc = jdbc;
        this.transaction = transaction;
    }

    @Override
    public FeedStatus status(FeedId feed) {
        return about(feed, "SELECT * FROM price_feed WHERE " + THE_FEED)
                .query((row, number) -> statusIn(row))
                .optional()
                .orElse(FeedStatus.NEVER_TRIED);
    }

    @Override
    public Map<FeedId, FeedStatus> statuses(Collection<UUID> accounts) {
        Map<FeedId, FeedStatus> statuses = new LinkedHashMap<>();
        jdbc.sql("SELECT * FROM price_feed WHERE account_id = ANY (:ids) ORDER BY region, name")
                .param("ids", accounts.toArray(UUID[]::new))
                .query(row -> {
                    PriceFeed feed = new PriceFeed(row.getString("region"), row.getString("name"));
                    statuses.put(
                            new FeedId(
                                    row.getObject("account_id", UUID.class),
                                    row.getString("provider"),
                                    row.getString("source"),
                                    feed),
                            statusIn(row));
                });
        return statuses;
    }

    @Override
    public PriceTable table(FeedId feed) {
        Map<PriceKey, Rate> rates = new HashMap<>();
        Set<String> currency = new HashSet<>();
        about(feed, "SELECT price.*, currency FROM price JOIN price_feed ON id = feed_id WHERE " + THE_FEED)
                .query(row -> {
                    currency.add(row.getString("currency"));
                    rates.put(
                            new PriceKey(
                                    row.getString("zone"),
                                    row.getString("item"),
                                    row.getBoolean("spot") ? Market.SPOT : Market.ON_DEMAND,
                                    row.getBoolean("windows")),
                            new Rate(
                                    row.getBigDecimal("hourly"),
                                    row.getTimestamp("fetched_at").toInstant(),
                                    new Rate.Range(row.getBigDecimal("low"), row.getBigDecimal("high")),
                                    new Rate.Range(
                                            row.getBigDecimal("earlier_low"), row.getBigDecimal("earlier_high"))));
                });
        return new PriceTable(currency.stream().findAny().orElse(""), Collections.unmodifiableMap(rates));
    }

    @Override
    public boolean claim(FeedId feed, long accountGeneration, Instant now, Instant until) {
        int claimed = about(feed, """
                INSERT INTO price_feed AS known (account_id, provider, source, region, name, account_generation, next_fetch_at)
                VALUES (:account, :provider, :source, :region, :name, :generation, :until)
                ON CONFLICT (account_id, source, region, name) DO UPDATE
                SET next_fetch_at = :until, account_generation = greatest(known.account_generation, :generation)
                WHERE known.next_fetch_at <= :now OR (known.failures > 0 AND known.account_generation < :generation)""")
                .param("provider", feed.provider())
                .param("generation", accountGeneration)
                .param("now", Timestamp.from(now))
                .param("until", Timestamp.from(until))
                .update();
        jdbc.sql("DELETE FROM price_feed WHERE next_fetch_at < ?")
                .param(Timestamp.from(now.minus(UNUSED_AFTER)))
                .update();
        return claimed == 1;
    }

    @Override
    public void saveTable(FeedId feed, PriceTable table, Instant now, Instant nextFetchAt) {
        transaction.executeWithoutResult(status -> about(feed, """
                UPDATE price_feed
                SET fetched_at = :now, next_fetch_at = :next, currency = :currency, prices = :prices, failure = NULL, failures = 0
                WHERE\s""" + THE_FEED + " RETURNING id")
                .param("now", Timestamp.from(now))
                .param("next", Timestamp.from(nextFetchAt))
                .param("currency", table.currency())
                .param("prices", table.rates().size())
                .query((row, number) -> row.getLong(1))
                .optional()
                .ifPresent(id -> replaceRates(id, table.rates())));
    }

    @Override
    public void saveFailure(FeedId feed, String why, Instant nextFetchAt) {
        about(
                        feed,
                        "UPDATE price_feed SET failure = :why, failures = failures + 1, next_fetch_at = :next WHERE "
                                + THE_FEED)
                .param("why", why)
                .param("next", Timestamp.from(nextFetchAt))
                .update();
    }

    private void replaceRates(long feedId, Map<PriceKey, Rate> rates) {
        List<Map.Entry<PriceKey, Rate>> rows = List.copyOf(rates.entrySet());
        Function<Function<PriceKey, Object>, String[]> keys = part ->
                rows.stream().map(row -> part.apply(row.getKey()).toString()).toArray(String[]::new);
        Function<Function<Rate, Object>, String[]> values = part ->
                rows.stream().map(row -> part.apply(row.getValue()).toString()).toArray(String[]::new);
        jdbc.sql("DELETE FROM price WHERE feed_id = ?").param(feedId).update();
        jdbc.sql("""
                INSERT INTO price SELECT ?, * FROM unnest(?::text[], ?::text[], ?::boolean[], ?::boolean[], ?::numeric[],
                    ?::timestamptz[], ?::numeric[], ?::numeric[], ?::numeric[], ?::numeric[])""")
                .params(
                        feedId,
                        keys.apply(PriceKey::zone),
                        keys.apply(PriceKey::item),
                        keys.apply(key -> key.market() == Market.SPOT),
                        keys.apply(PriceKey::windows),
                        values.apply(Rate::hourly),
                        values.apply(Rate::fetchedAt),
                        values.apply(rate -> rate.current().low()),
                        values.apply(rate -> rate.current().high()),
                        values.apply(rate -> rate.earlier().low()),
                        values.apply(rate -> rate.earlier().high()))
                .update();
    }

    private JdbcClient.StatementSpec about(FeedId feed, String sql) {
        return jdbc.sql(sql)
                .param("account", feed.account())
                .param("source", feed.source())
                .param("region", feed.feed().region())
                .param("name", feed.feed().name());
    }

    private static FeedStatus statusIn(ResultSet row) throws SQLException {
        Timestamp fetchedAt = row.getTimestamp("fetched_at");
        return new FeedStatus(
                row.getLong("account_generation"),
                row.getTimestamp("next_fetch_at").toInstant(),
                fetchedAt == null ? null : fetchedAt.toInstant(),
                row.getString("currency"),
                row.getInt("prices"),
                row.getString("failure"),
                row.getInt("failures"));
    }
}
