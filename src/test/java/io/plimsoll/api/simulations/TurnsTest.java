package io.plimsoll.api.simulations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.api.ApiException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class TurnsTest {
    @Test
    void aSimulationBeyondTheLimitIsRefusedAndAFailedOneFreesItsTurn() {
        Turns turns = new Turns(1, Duration.ZERO);

        assertThatThrownBy(() -> turns.take(() -> turns.take(() -> "both")))
                .isInstanceOf(ApiException.class)
                .hasMessageContaining("1 at a time. Try again in 2 s.");
        assertThat(turns.take(() -> "alone")).isEqualTo("alone");
    }
}
