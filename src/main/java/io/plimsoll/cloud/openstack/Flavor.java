package io.plimsoll.cloud.openstack;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Nova flavor. */
record Flavor(String id, String name, long vcpus, long ramMib, long diskGib, Map<String, String> extraSpecs) {
    /** An operator names PCI aliases freely, and they may as well be network cards. */
    private static final Pattern GPU_ALIAS =
            Pattern.compile("(?i)(?:.*(?:gpu|nvidia|tesla|rtx).*|[abhlptv]\\d{1,3}[a-z]?(?:[-_].*)?):(\\d{1,3})");

    static Flavor of(JsonNode json) {
        return new Flavor(
                Json.text(json, "id"),
                Json.text(json, "name"),
                json.path("vcpus").asLong(),
                json.path("ram").asLong(),
                json.path("disk").asLong(),
                Json.map(json.path("extra_specs")));
    }

    long gpus() {
        Stream<String> passedThrough = Stream.of(
                        extraSpecs.getOrDefault("pci_passthrough:alias", "").split(","))
                .map(alias -> GPU_ALIAS.matcher(alias.strip()))
                .filter(Matcher::matches)
                .map(alias -> alias.group(1));
        Stream<String> placed =
                Stream.of("resources:VGPU", "resources:PGPU").map(key -> extraSpecs.getOrDefault(key, ""));
        return Stream.concat(passedThrough, placed)
                .filter(count -> count.matches("\\d{1,3}"))
                .mapToLong(Long::parseLong)
                .sum();
    }
}
