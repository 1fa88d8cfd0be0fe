package io.plimsoll.registry.spec;

import io.plimsoll.cloud.ProviderSettings;
import io.plimsoll.cloud.kwok.KwokSettings;
import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(
        description = "Where the group's machines are. Exactly one field is set, and it cannot be changed later."
                + " `kwok` makes Node objects instead of machines, for trials and tests.")
public record ProviderSpec(@Nullable KwokSettings kwok) {

    /** Empty unless exactly one provider is chosen. */
    public Optional<ProviderSettings> chosen() {
        List<ProviderSettings> set =
                Stream.<ProviderSettings>of(kwok).filter(Objects::nonNull).toList();
        return set.size() == 1 ? Optional.of(set.get(0)) : Optional.empty();
    }

    /** For a group that is only simulated. */
    public static ProviderSpec standIn() {
        return new ProviderSpec(new KwokSettings());
    }

    static String choices() {
        return Arrays.stream(ProviderSpec.class.getRecordComponents())
                .map(RecordComponent::getName)
                .collect(Collectors.joining(", "));
    }
}
