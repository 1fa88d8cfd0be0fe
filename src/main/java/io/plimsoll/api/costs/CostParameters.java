package io.plimsoll.api.costs;

import io.plimsoll.api.support.ApiException;
import io.plimsoll.journal.cost.CostGrouping;
import io.plimsoll.journal.cost.CostResolution;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.registry.validation.NameRule;
import io.swagger.v3.oas.annotations.Parameter;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The query parameters of a cost report. */
public record CostParameters(
        @Parameter(
                description =
                        "Inclusive: a date in UTC, or an RFC 3339 time. By default the first of the month that `until` ends in. A time over 6 hours ago is moved back to the hour, and one over 40 days ago to the day.")
        @Nullable
        String since,

        @Parameter(description = "Exclusive, and otherwise like `since`. By default now.") @Nullable
        String until,

        @Parameter(
                description =
                        "`cluster` (the default), `nodeGroup`, `namespace` or `label:<key>`. A label is the pod's, or else its namespace's, or else its cluster's.")
        @Nullable
        String groupBy,

        @Parameter(
                description =
                        "The length of each point of the series: `day` (the default), `hour` within the last 40 days, or `minute` within the last 6 hours.")
        @Nullable
        String step,

        @Parameter(description = "Only the clusters that had this name, also removed ones.") @Nullable
        String cluster,

        @Parameter(description = "Only this cluster.") @Nullable
        UUID clusterId,

        @Parameter(
                description =
                        "How many decimals amounts of money have, from 0 to 6. By default 6. The items add up at any number.")
        @Nullable
        Integer decimals,

        @Parameter(
                description = "`csv` answers with the items as CSV, as `Accept: text/csv` does. `json` is the default.")
        @Nullable
        String format) {

    private static final int MAX_DECIMALS = 6;
    private static final String LABEL = "label:";

    String groupByOrDefault() {
        return Objects.requireNonNullElse(groupBy, "cluster");
    }

    CostGrouping grouping() {
        String text = groupByOrDefault();
        if (text.startsWith(LABEL)) {
            String key = text.substring(LABEL.length());
            FieldChecks checks = new FieldChecks(List.of());
            checks.name("groupBy", key, NameRule.KEY);
            ApiException.throwIfAny(checks);
            return new CostGrouping(CostGrouping.Kind.LABEL, key);
        }
        return CostGrouping.by(
                switch (text) {
                    case "cluster" -> CostGrouping.Kind.CLUSTER;
                    case "nodeGroup" -> CostGrouping.Kind.NODE_GROUP;
                    case "namespace" -> CostGrouping.Kind.NAMESPACE;
                    default ->
                        throw ApiException.badRequest(
                                "groupBy", "Must be cluster, nodeGroup, namespace or label:<key>, such as label:team.");
                });
    }

    /** Returns the step of the series, which must still be kept for the start of the period. */
    CostResolution resolution(CostPeriod period, Instant now) {
        CostResolution wanted = switch (Objects.requireNonNullElse(step, "day")) {
            case "day" -> CostResolution.DAY;
            case "hour" -> CostResolution.HOUR;
            case "minute" -> CostResolution.MINUTE;
            default -> throw ApiException.badRequest("step", "Must be day, hour or minute.");
        };
        if (wanted.compareTo(CostResolution.finestAt(period.since(), now)) < 0) {
            throw ApiException.badRequest(
                    "step",
                    wanted == CostResolution.MINUTE
                            ? "Minutes are kept for %d hours. Give a later since, or a longer step."
                                    .formatted(CostResolution.SPANS_KEPT.toHours())
                            : "Hours are kept for %d days. Give a later since, or a longer step."
                                    .formatted(CostResolution.HOURS_KEPT.toDays()));
        }
        return wanted;
    }

    Rounding rounding() {
        if (decimals != null && (decimals < 0 || decimals > MAX_DECIMALS)) {
            throw ApiException.badRequest("decimals", "Must be from 0 to " + MAX_DECIMALS + ".");
        }
        return new Rounding(Objects.requireNonNullElse(decimals, MAX_DECIMALS));
    }

    boolean asCsv() {
        if (format != null && !format.equals("csv") && !format.equals("json")) {
            throw ApiException.badRequest("format", "Must be csv or json.");
        }
        return "csv".equals(format);
    }
}
