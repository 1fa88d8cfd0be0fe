package io.plimsoll.cloud.price;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.model.price.PriceKey;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The answer to one fetch of a feed: prices for an hour, all in one currency. */
public record FetchedPrices(String currency, Map<PriceKey, BigDecimal> prices) {
    /** Collects a cloud's rows. It leaves out those that are no price, and never mixes currencies. */
    public static final class Builder {
        /** The largest region has about 15,000. An endpoint is a user's choice, and could send rows without end. */
        private static final int MAX_PRICES = 100_000;

        private static final Pattern AMOUNT = Pattern.compile("\\d{1,9}(\\.\\d{1,30})?([eE]-?\\d{1,2})?");
        private static final Pattern NAME = Pattern.compile("[\\w./-]{0,100}");
        private static final Pattern CURRENCY = Pattern.compile("[A-Z]{3}");
        private static final Comparator<Row> BEST_LAST =
                Comparator.comparingLong(Row::rank).thenComparing(Row::amount);

        private final Map<String, Map<PriceKey, Row>> byCurrency = new TreeMap<>();
        private int size;

        private record Row(BigDecimal amount, long rank) {}

        /** Reads an amount as clouds write it. Any other text gives zero, which {@link #add} leaves out. */
        public static BigDecimal amount(@Nullable String text) {
            return text != null && AMOUNT.matcher(text).matches() ? new BigDecimal(text) : BigDecimal.ZERO;
        }

        /** Adds a row. Of several for one key, that of the highest rank counts, and then the most expensive. */
        public void add(PriceKey key, BigDecimal amount, String currency, long rank) {
            if (amount.signum() <= 0
                    || key.item().isEmpty()
                    || !NAME.matcher(key.item()).matches()
                    || !NAME.matcher(key.zone()).matches()
                    || !CURRENCY.matcher(currency).matches()) {
                return;
            }
            Map<PriceKey, Row> rows = byCurrency.computeIfAbsent(currency, unused -> new HashMap<>());
            if (!rows.containsKey(key) && ++size > MAX_PRICES) {
                throw CloudException.refused("The answer has more than " + MAX_PRICES + " prices.");
            }
            rows.merge(key, new Row(amount, rank), BinaryOperator.maxBy(BEST_LAST));
        }

        /**
         * Returns the prices in the currency that most rows have. It throws if there are none, so that an empty answer
         * counts as a failure.
         */
        public FetchedPrices build() {
            Map.Entry<String, Map<PriceKey, Row>> most = byCurrency.entrySet().stream()
                    .max(Comparator.comparingInt(each -> each.getValue().size()))
                    .orElseThrow(() -> CloudException.refused("The answer has no price of a machine in the region."));
            return new FetchedPrices(
                    most.getKey(),
                    most.getValue().entrySet().stream()
                            .collect(Collectors.toMap(
                                    Map.Entry::getKey, row -> row.getValue().amount())));
        }
    }
}
