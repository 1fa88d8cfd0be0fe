package io.plimsoll.journal.cost;

import io.plimsoll.journal.codec.ColumnValues;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the SQL that selects each moment of a period exactly once: whole months where it can, then days, hours and
 * spans towards its ends. Each row has a {@code weight}, which is below 1 only for a span that an end cuts.
 */
final class PeriodRows {

    private static final String SPANS = """
            SELECT %1$s, extract(epoch FROM least(until, %3$s) - greatest(since, %2$s)) / extract(epoch FROM until - since) AS weight
            FROM cost_span
            WHERE source = ANY (:sources) AND since > %2$s - interval '1 minute' AND since < %3$s AND until > %2$s""";

    private static final String WHOLE =
            "SELECT %1$s, 1 AS weight FROM %4$s WHERE source = ANY (:sources) AND since >= %2$s AND since < %3$s";

    private final String columns;
    private final List<String> selects = new ArrayList<>();
    private final Map<String, Object> parameters = new HashMap<>();

    /** The period must not be empty. No row is longer than {@code coarsest}. */
    PeriodRows(String columns, Instant since, Instant until, CostResolution coarsest) {
        this.columns = columns;
        cover(since, until, coarsest);
    }

    String sql() {
        return String.join("\nUNION ALL\n", selects);
    }

    Map<String, Object> parameters() {
        return parameters;
    }

    private void cover(Instant since, Instant until, CostResolution resolution) {
        if (!since.isBefore(until)) {
            return;
        }
        if (resolution == CostResolution.MINUTE) {
            selects.add(SPANS.formatted(columns, parameter(since), parameter(until)));
            return;
        }
        Instant first = resolution.ceiling(since);
        Instant last = resolution.floor(until);
        if (!first.isBefore(last)) {
            cover(since, until, resolution.finer());
            return;
        }
        for (CostResolution each = resolution; each != CostResolution.MINUTE; each = each.finer()) {
            selects.add(WHOLE.formatted(columns, parameter(first), parameter(last), each.table())
                    + (each == resolution ? "" : " AND NOT folded"));
        }
        cover(since, first, resolution.finer());
        cover(last, until, resolution.finer());
    }

    private String parameter(Instant time) {
        String name = "t" + parameters.size();
        parameters.put(name, ColumnValues.time(time));
        return ":" + name + "::timestamptz";
    }
}
