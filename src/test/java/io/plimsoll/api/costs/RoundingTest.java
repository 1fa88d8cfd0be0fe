package io.plimsoll.api.costs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoundingTest {

    @Test
    void theLargestRemaindersAreRoundedUp() {
        Rounding cents = new Rounding(2);

        assertThat(cents.parts(cents.of(1), List.of(0.333, 0.334, 0.333)))
                .extracting(BigDecimal::toPlainString)
                .containsExactly("0.33", "0.34", "0.33");
    }

    @Test
    void sharesOfRoundedPartsAddUpTooAndNoneExceedsItsPart() {
        Rounding cents = new Rounding(2);
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            List<Double> costs =
                    random.doubles(1 + random.nextInt(12), 0, 0.05).boxed().toList();
            List<Double> idle = costs.stream()
                    .map(cost -> cost * Math.min(1, 2 * random.nextDouble()))
                    .toList();
            List<BigDecimal> limits = cents.parts(cents.of(costs.stream().reduce(0.0, Double::sum)), costs);
            BigDecimal total = cents.of(idle.stream().reduce(0.0, Double::sum));

            List<BigDecimal> parts = cents.partsWithin(total, idle, limits);

            assertThat(parts.stream().reduce(BigDecimal.ZERO, BigDecimal::add)).isEqualByComparingTo(total);
            assertThat(parts)
                    .zipSatisfy(limits, (part, limit) -> assertThat(part).isBetween(BigDecimal.ZERO, limit));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 6})
    void partsAddUpToTheTotalAndEachIsWithinOneUnit(int decimals) {
        Rounding rounding = new Rounding(decimals);
        Random random = new Random(decimals);
        for (int i = 0; i < 200; i++) {
            List<Double> amounts = random.doubles(1 + random.nextInt(60), 0, Math.pow(10, random.nextInt(12) - 6))
                    .boxed()
                    .toList();
            BigDecimal total =
                    rounding.of(amounts.stream().mapToDouble(each -> each).sum());

            List<BigDecimal> parts = rounding.parts(total, amounts);

            assertThat(parts.stream().reduce(BigDecimal.ZERO, BigDecimal::add)).isEqualByComparingTo(total);
            for (int part = 0; part < parts.size(); part++) {
                assertThat(parts.get(part).doubleValue())
                        .isNotNegative()
                        .isCloseTo(amounts.get(part), within(Math.pow(10, -decimals)));
            }
        }
    }
}
