package io.plimsoll.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantitiesTest {

    @ParameterizedTest
    @CsvSource({
        "cpu, 7900m, 7900",
        "cpu, 2, 2000",
        "cpu, .5, 500",
        "cpu, 100u, 1",
        "cpu, +1., 1000",
        "cpu, 0, 0",
        "memory, 30Gi, 32212254720",
        "memory, 1.5Ki, 1536",
        "memory, 129e6, 129000000",
        "memory, 1E3, 1000",
        "memory, 1E, 1000000000000000000",
        "memory, 1500m, 2",
        "memory, 1e-3, 1",
        "memory, 2k, 2000",
        "memory, 7Ei, 8070450532247928832"
    })
    void readsMillicoresAndWholeUnitsRoundingUp(String resource, String text, long amount) {
        assertThat(Quantities.parse(resource, text)).hasValue(amount);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Gi", "-1", "1GB", "1gi", "1K", "1 Gi", "1.2.3", "1e3Mi", "8Ei", "1e99", "1e999999999"})
    void refusesWhatIsMalformedNegativeOrTooLarge(String text) {
        assertThat(Quantities.parse("memory", text)).isEmpty();
    }
}
