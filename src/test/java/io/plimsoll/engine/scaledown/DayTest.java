package io.plimsoll.engine.scaledown;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.testing.market.Pace;
import io.plimsoll.testing.market.VirtualDay;
import org.junit.jupiter.api.Test;

class DayTest {
    @Test
    void aDayOfRisingAndFallingServicesCostsLittleMoreThanItsFloorAndStopsNone() {
        VirtualDay.Outcome day = new VirtualDay(6, Pace.COMPRESSED, policy -> policy.replacing(true)).run();

        assertThat(day.ratio()).isBetween(1.0, 1.2);
        assertThat(day.outages()).isZero();
        assertThat(day.evictionsPerPod()).isBetween(0.01, 0.6);
    }
}
