package io.plimsoll.cloud.gcp.price;

import com.google.cloud.compute.v1.MachineType;
import io.plimsoll.cloud.gcp.client.ComputeApi;
import io.plimsoll.cloud.gcp.client.GoogleChannel;
import io.plimsoll.cloud.price.FetchedPrices;
import io.plimsoll.cloud.price.PricePages;
import io.plimsoll.model.price.Market;
import io.plimsoll.model.price.Offering;
import io.plimsoll.model.price.PriceKey;
import java.math.BigDecimal;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Prices each machine type of a region, by adding up the rates of its cores, memory, GPUs and local SSDs. */
public record GcpPriceReader(String project, GoogleChannel billing, ComputeApi compute, Clock clock) {
    /** The A3 types after the first are families of their own in the catalogue. */
    private static final Map<String, String> FAMILY_BY_PREFIX =
            Map.of("a3-megagpu-", "a3plus", "a3-ultragpu-", "a3ultra", "m4-ultramem-224", "m4ultramem224", "m2-", "m1");

    /** Returns the prices of the predefined types, and the rates by which custom types and attachments are charged. */
    public FetchedPrices fetch(String region, String currency) {
        PricePages pages = new PricePages(clock);
        // The types come first, so that a missing permission shows before the catalogue has been read for nothing.
        Map<String, MachineType> types = new HashMap<>();
        pages.readAll(token -> compute.machineTypesIn(project, region, token, type -> types.put(type.getName(), type)));
        FetchedPrices rates = new SkuReader(billing).read(region, currency, pages);
        FetchedPrices.Builder prices = new FetchedPrices.Builder();
        rates.prices().forEach((key, rate) -> prices.add(key, rate, rates.currency(), 0));
        for (Market market : Market.values()) {
            Function<String, Optional<BigDecimal>> rateOf =
                    item -> Optional.ofNullable(rates.prices().get(new PriceKey("", item, market, false)));
            BiConsumer<String, BigDecimal> derive = (item, price) ->
                    prices.add(new PriceKey("", item, market, false), price, rates.currency(), Long.MIN_VALUE);
            types.forEach((name, type) -> priceOf(type, rateOf).ifPresent(price -> derive.accept(name, price)));
            // Where E2 has no SKUs for custom types, those are charged at its ordinary rates.
            for (String part : List.of(SkuItems.CORE, SkuItems.RAM)) {
                rateOf.apply(SkuItems.predefined("e2", part))
                        .ifPresent(rate -> derive.accept(SkuItems.custom("e2", part), rate));
            }
        }
        return prices.build();
    }

    /** Returns empty if any part has no rate, since the rest alone would make the type look cheap. */
    private static Optional<BigDecimal> priceOf(MachineType type, Function<String, Optional<BigDecimal>> rateOf) {
        String name = type.getName();
        String family = FAMILY_BY_PREFIX.entrySet().stream()
                .filter(each -> name.startsWith(each.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(name.replaceFirst("-.*", ""));
        Map<String, BigDecimal> parts = new HashMap<>();
        BigDecimal cores = GcpPriceCatalog.SHARED_CORES.getOrDefault(
                name.replaceFirst("^e2-", ""), BigDecimal.valueOf(type.getGuestCpus()));
        for (String charged : name.startsWith("m2-") ? List.of(family, "m2premium") : List.of(family)) {
            parts.put(SkuItems.predefined(charged, SkuItems.CORE), cores);
            parts.put(SkuItems.predefined(charged, SkuItems.RAM), GcpPriceCatalog.gib(type.getMemoryMb()));
        }
        type.getAcceleratorsList()
                .forEach(gpu -> parts.put(
                        SkuItems.gpu(gpu.getGuestAcceleratorType()),
                        BigDecimal.valueOf(gpu.getGuestAcceleratorCount())));
        int ssds = type.getBundledLocalSsds().getPartitionCount();
        // These types have disks of another size, or do not say how many they have.
        if (family.equals("z3") || (name.contains("-lssd") && (ssds == 0 || name.endsWith("-metal")))) {
            return Optional.empty();
        }
        if (ssds > 0) {
            String own = SkuItems.predefined(family, Offering.LOCAL_SSD);
            parts.put(rateOf.apply(own).isPresent() ? own : Offering.LOCAL_SSD, BigDecimal.valueOf(ssds));
        }
        return parts.entrySet().stream()
                .map(part -> rateOf.apply(part.getKey()).map(part.getValue()::multiply))
                .reduce(Optional.of(BigDecimal.ZERO), (sum, next) -> sum.flatMap(known -> next.map(known::add)));
    }
}
