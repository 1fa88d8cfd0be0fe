package io.plimsoll.registry.account;

import io.plimsoll.cloud.AccountSettings;
import io.plimsoll.cloud.SettingsErrors;
import io.plimsoll.cloud.account.Address;
import io.plimsoll.cloud.price.PriceSettings;
import io.plimsoll.registry.validation.FieldChecks;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(name = "PricesSpec", description = "How the account's machines are priced, where a group has no `hourlyPrice`.")
public record PricesSpec(
        @Schema(description = "Whether the cloud's published prices are fetched. Default `true`.") @Nullable
        Boolean fetch,

        @Schema(
                description =
                        "The address of the cloud's API for prices. By default the account's own `endpoint`, and the cloud's only if it has none.")
        @Address
        @Nullable
        String endpoint,

        @Schema(description = "Taken off the cloud's on-demand prices, such as `27.5%`.") @Nullable
        String discount,

        @Schema(description = "Taken off the cloud's spot prices.") @Nullable
        String spotDiscount,

        @Schema(
                description =
                        "What a US dollar is in the service's currency; in AWS's Chinese regions, a yuan. Without it nothing is converted, and prices in another currency are not used.")
        @Nullable
        BigDecimal exchangeRate,

        @Schema(
                description =
                        "What a node costs in an hour on demand, by machine type or flavor. These come before the cloud's prices, and take no discount.")
        @Nullable
        Map<String, BigDecimal> machineTypes) {
    static final PricesSpec UNSTATED = new PricesSpec(null, null, null, null, null, null);

    private static final int MAX_DECIMALS = 12;
    private static final BigDecimal MAX_AMOUNT = BigDecimal.valueOf(1_000_000_000);
    private static final Pattern PERCENT = Pattern.compile("(\\d{1,2}(\\.\\d{1,4})?)%");

    /** Whether it makes any price differ from what the cloud publishes. */
    boolean adjustsPrices() {
        return Stream.of(discount, spotDiscount, exchangeRate, machineTypes).anyMatch(Objects::nonNull);
    }

    /** Validates the fields and fills in the defaults. */
    PriceSettings resolve(AccountSettings cloud, FieldChecks checks) {
        SettingsErrors errors = checks::refuse;
        errors.checkEndpoint("endpoint", endpoint);
        if (endpoint != null && cloud.usesHostIdentity()) {
            checks.refuse("endpoint", "The host's identity is sent only to the cloud's own addresses.");
        }
        if (!cloud.publishesPrices()) {
            refuseCloudSettings(checks);
        }
        if (exchangeRate != null && (exchangeRate.signum() == 0 || !isAmount(exchangeRate))) {
            checks.refuse("exchangeRate", "Must be above 0 and at most 1000000000, with at most 12 decimals.");
        }
        return new PriceSettings(
                !Boolean.FALSE.equals(fetch),
                endpoint,
                share("discount", discount, checks),
                share("spotDiscount", spotDiscount, checks),
                exchangeRate,
                list(checks),
                false);
    }

    private void refuseCloudSettings(FieldChecks checks) {
        BiConsumer<String, @Nullable Object> refuseIfSet = (field, value) -> {
            if (value != null) {
                checks.refuse(field, "This cloud publishes no prices, so it would have no effect. Give machineTypes.");
            }
        };
        refuseIfSet.accept("endpoint", endpoint);
        refuseIfSet.accept("discount", discount);
        refuseIfSet.accept("spotDiscount", spotDiscount);
        refuseIfSet.accept("exchangeRate", exchangeRate);
    }

    /** Azure writes one size in several letter cases, so the list ignores case. */
    private Map<String, BigDecimal> list(FieldChecks checks) {
        Map<String, BigDecimal> written = new TreeMap<>(Objects.requireNonNullElse(machineTypes, Map.of()));

        Map<String, BigDecimal> prices = new HashMap<>();
        written.forEach((type, price) -> {
            String field = "machineTypes." + type;
            if (type.isBlank()) {
                checks.refuse("machineTypes", "A machine type's name must not be blank.");
            } else if (!isAmount(price)) {
                checks.refuse(field, "Must be from 0 to 1000000000, with at most 12 decimals.");
            } else if (prices.put(type.toLowerCase(Locale.ROOT), price) != null) {
                checks.refuse(field, "Another entry has this name in other letter case.");
            }
        });
        return Map.copyOf(prices);
    }

    private static boolean isAmount(BigDecimal amount) {
        return amount.signum() >= 0 && Math.abs(amount.scale()) <= MAX_DECIMALS && amount.compareTo(MAX_AMOUNT) <= 0;
    }

    private static BigDecimal share(String field, @Nullable String text, FieldChecks checks) {
        Matcher percent = PERCENT.matcher(text == null ? "0%" : text.strip());
        if (!percent.matches()) {
            checks.refuse(field, "Must be a percentage from 0% to below 100%, such as 27.5%.");
            return BigDecimal.ZERO;
        }
        return new BigDecimal(percent.group(1)).movePointLeft(2);
    }
}
