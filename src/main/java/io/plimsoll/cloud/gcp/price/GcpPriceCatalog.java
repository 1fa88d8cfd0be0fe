package io.plimsoll.cloud.gcp.price;

import io.plimsoll.cloud.price.PriceCatalog;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.price.PriceFeed;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds an offering among Compute Engine's prices. A predefined machine type has a price of its own, which the fetch
 * has added up. A custom one is charged by the cores and memory in its name.
 */
public record GcpPriceCatalog(String origin) implements PriceCatalog {
    /** The shares of a core that E2's shared-core sizes are charged as. */
    static final Map<String, BigDecimal> SHARED_CORES =
            Map.of("micro", new BigDecimal("0.25"), "small", new BigDecimal("0.5"), "medium", BigDecimal.ONE);

    private static final Pattern CUSTOM =
            Pattern.compile("(?:([a-z0-9]+)-)?custom-(\\d{1,4}|micro|small|medium)-(\\d{1,8})(-ext)?");

    @Override
    public String provider() {
        return "gce";
    }

    /** Windows has none, since its licence is not among Compute Engine's SKUs. */
    @Override
    public Optional<PriceFeed> feedOf(Offering offering) {
        String region = offering.region().isEmpty() ? offering.zone().replaceFirst("-[a-z]$", "") : offering.region();
        return offering.windows() || !REGION.matcher(region).matches()
                ? Optional.empty()
                : Optional.of(new PriceFeed(region, WHOLE_REGION));
    }

    @Override
    public Map<String, BigDecimal> itemsOf(Offering offering) {
        Matcher custom = CUSTOM.matcher(offering.machineType());
        Map<String, BigDecimal> items =
                new TreeMap<>(custom.matches() ? customItems(custom) : PriceCatalog.super.itemsOf(offering));
        offering.addOns()
                .forEach((name, count) -> items.put(
                        name.equals(Offering.LOCAL_SSD) ? name : SkuItems.gpu(name), BigDecimal.valueOf(count)));
        return items;
    }

    static BigDecimal gib(long mib) {
        return BigDecimal.valueOf(mib).divide(BigDecimal.valueOf(1024), MathContext.DECIMAL64);
    }

    /** Memory beyond the family's limit for a core, which only a type ending in {@code -ext} has, costs more. */
    private static Map<String, BigDecimal> customItems(Matcher name) {
        String family = Objects.requireNonNullElse(name.group(1), "n1");
        BigDecimal cores =
                Optional.ofNullable(SHARED_CORES.get(name.group(2))).orElseGet(() -> new BigDecimal(name.group(2)));
        BigDecimal memory = gib(Long.parseLong(name.group(3)));
        BigDecimal ordinary = name.group(4) == null
                ? memory
                : memory.min(cores.multiply(new BigDecimal(family.equals("n1") ? "6.5" : "8")));
        Map<String, BigDecimal> items = new HashMap<>(
                Map.of(SkuItems.custom(family, SkuItems.CORE), cores, SkuItems.custom(family, SkuItems.RAM), ordinary));
        if (memory.compareTo(ordinary) > 0) {
            items.put(SkuItems.extendedRam(family), memory.subtract(ordinary));
        }
        return items;
    }
}
