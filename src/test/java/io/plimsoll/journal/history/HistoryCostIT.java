package io.plimsoll.journal.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.journal.JournalEntries;
import io.plimsoll.journal.codec.ColumnValues;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HistoryCostIT {
    private static final int CLUSTERS = 20;
    private static final int PAGE = 11;

    @AutoClose
    private final LongHistory history = new LongHistory(40_000, CLUSTERS);

    List<LongHistory.Search> searches() {
        return history.searches();
    }

    /** One cluster alone has 2,000 decisions. */
    @ParameterizedTest
    @MethodSource("searches")
    void aPageReadsAFewRowsForEachClusterAndItem(LongHistory.Search search) {
        JsonNode plan = JsonMapper.shared()
                .readTree(DecisionHistory.search(search.filter(), search.after())
                        .statement(history.jdbc(), "EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) ", PAGE)
                        .query(String.class)
                        .single())
                .at("/0/Plan");

        assertThat(rowsRead(plan)).as(plan::toPrettyString).isLessThan(5 * (CLUSTERS + PAGE));
        assertThat(plan.path("Shared Hit Blocks").asInt()
                        + plan.path("Shared Read Blocks").asInt())
                .as(plan::toPrettyString)
                .isLessThan(12 * (CLUSTERS + PAGE));
    }

    @ParameterizedTest
    @MethodSource("searches")
    void aPageIsWhatAScanOfTheWholeTableFinds(LongHistory.Search search) {
        HistoryFilter filter = search.filter();
        List<Long> expected = history.jdbc()
                .sql("""
        SELECT seq FROM decision
        WHERE source = ANY (?) AND terms @> ?::text[] AND at >= ? AND at < ? AND seq < ?
        ORDER BY seq DESC LIMIT ?""")
                .params(
                        HistoryEntry.sourcesMatching(history.jdbc(), filter).toArray(Integer[]::new),
                        IndexTerms.of(filter).toArray(String[]::new),
                        ColumnValues.time(Objects.requireNonNullElse(filter.since(), Instant.EPOCH)),
                        ColumnValues.time(Objects.requireNonNullElse(filter.until(), JournalEntries.NOW)),
                        search.after() == null ? Long.MAX_VALUE : search.after().seq(),
                        PAGE)
                .query(Long.class)
                .list();

        assertThat(new DecisionHistory(history.jdbc()).list(filter, search.after(), PAGE))
                .extracting(listed -> listed.position().seq())
                .isEqualTo(expected);
    }

    private static double rowsRead(JsonNode node) {
        double own = node.has("Relation Name")
                ? (node.path("Actual Rows").asDouble()
                                + node.path("Rows Removed by Filter").asDouble(0))
                        * node.path("Actual Loops").asDouble()
                : 0;
        return own
                + node.path("Plans")
                        .valueStream()
                        .mapToDouble(HistoryCostIT::rowsRead)
                        .sum();
    }
}
