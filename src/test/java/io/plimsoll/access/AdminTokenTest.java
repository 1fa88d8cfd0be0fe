package io.plimsoll.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdminTokenTest {
    @Test
    void aTokenFromAFileMatchesWithoutItsLineEnd() {
        AdminToken token = AdminToken.of("abc123\r\n");

        assertThat(token.matches("abc123")).isTrue();
        assertThat(token.matches("abc12")).isFalse();
        assertThat(token.matches("")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "two words", "pässword"})
    void aTokenThatNoClientCouldSendIsRefused(String token) {
        assertThatThrownBy(() -> AdminToken.of(token)).hasMessageContaining("letters, digits");
    }
}
