package io.plimsoll.model.price;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * A kind of machine that a cloud sells at one price.
 *
 * @param region empty if it is not known
 * @param zone empty if it is not known
 * @param addOns how many it has of each thing that is charged beside the machine type: GPUs by their type, and {@link #LOCAL_SSD}
 */
public record Offering(
        String region, String zone, String machineType, Market market, boolean windows, Map<String, Integer> addOns) {
    public static final String LOCAL_SSD = "local-ssd";

    public Offering {
        addOns = Collections.unmodifiableMap(new TreeMap<>(addOns));
    }

    public Offering inZone(String other) {
        return new Offering(region, other, machineType, market, windows, addOns);
    }

    public Offering inMarket(Market other) {
        return new Offering(region, zone, machineType, other, windows, addOns);
    }
}
