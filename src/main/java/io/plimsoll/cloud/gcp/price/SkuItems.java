package io.plimsoll.cloud.gcp.price;

import io.plimsoll.model.price.Offering;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names the parts that Compute Engine charges by the unit, and recognises them in the free text of a SKU's description. */
final class SkuItems {
    static final String CORE = "core";
    static final String RAM = "ram";

    private static final Pattern SPOT = Pattern.compile("^(spot )?preemptible | attached to (spot )?preemptible vms");
    private static final Pattern PLACE = Pattern.compile(" (running )?in .*");

    /** It must match all of the text, which leaves out commitments, sole tenancy, reservations and the like. */
    private static final Pattern MACHINE_PART = Pattern.compile(
            "(?<family>[a-z]\\d[a-z0-9]*)?( ?(amd|arm|predefined|memory-optimized))*(?<custom> ?custom)?(?<extended> extended)?( instance)? (?<part>core|ram|local ssd)");

    private static final Pattern GPU = Pattern.compile("nvidia ([a-z0-9 ]+) gpu");

    /** The oldest families are not called by their names. */
    private static final Map<String, String> OLD_NAMES = Map.of(
            "compute optimized ", "c2 ",
            "memory-optimized ", "m1 ",
            "memory optimized upgrade premium for memory-optimized ", "m2premium ");

    private static final Map<String, String> WHOLE_DESCRIPTIONS = Map.of(
            "micro instance with burstable cpu",
            "f1-micro",
            "small instance with 1 vcpu",
            "g1-small",
            "ssd backed local storage",
            Offering.LOCAL_SSD,
            "rtx 6000 96gb",
            gpu("nvidia-rtx-pro-6000"));

    private SkuItems() {}

    /** Returns the item that a SKU is the price of, if it is a part of an ordinary VM. */
    static Optional<String> of(String description) {
        String text = PLACE.matcher(
                        SPOT.matcher(description.toLowerCase(Locale.ROOT)).replaceAll(""))
                .replaceFirst("")
                .strip();
        for (Map.Entry<String, String> old : OLD_NAMES.entrySet()) {
            text = text.startsWith(old.getKey())
                    ? old.getValue() + text.substring(old.getKey().length())
                    : text;
        }
        Matcher gpu = GPU.matcher(text);
        if (gpu.matches()) {
            return Optional.of(gpu(gpu.group(1)));
        }
        Matcher machine = MACHINE_PART.matcher(text);
        return machine.matches() ? machinePart(machine) : Optional.ofNullable(WHOLE_DESCRIPTIONS.get(text));
    }

    static String predefined(String family, String part) {
        return family + "/" + part;
    }

    static String custom(String family, String part) {
        return family + "/custom-" + part;
    }

    static String extendedRam(String family) {
        return family + "/extended-ram";
    }

    /** Gives one name to a GPU's type and to its SKU, which have the same words in another order. */
    static String gpu(String name) {
        return Stream.of(name.toLowerCase(Locale.ROOT).replace("plus", "mega").split("[ -]"))
                .filter(word -> !word.equals("nvidia") && !word.equals("tesla"))
                .sorted()
                .collect(Collectors.joining("-", "gpu/", ""));
    }

    private static Optional<String> machinePart(Matcher text) {
        String part = text.group("part").replace(' ', '-');
        if (text.group("custom") == null) {
            return Optional.ofNullable(text.group("family")).map(family -> predefined(family, part));
        }
        String family = Objects.requireNonNullElse(text.group("family"), "n1");
        return Optional.of(text.group("extended") == null ? custom(family, part) : family + "/extended-" + part);
    }
}
