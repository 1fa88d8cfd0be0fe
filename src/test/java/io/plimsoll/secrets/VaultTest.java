package io.plimsoll.secrets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.database.TestDatabase;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;

class VaultTest {
    private static final String KEY = "A".repeat(43) + "=";
    private static final String OTHER_KEY = "B".repeat(42) + "A=";

    private final UUID owner = UUID.randomUUID();

    @Test
    void aSecretOpensOnlyWithItsKeyAndForItsOwner() throws GeneralSecurityException {
        byte[] sealed = vault(KEY).seal("pässword", owner);

        assertThat(vault(KEY + "\r\n").open(sealed, owner)).contains("pässword");
        assertThat(vault(KEY).open(sealed, UUID.randomUUID())).isEmpty();
        assertThat(vault(OTHER_KEY).open(sealed, owner)).isEmpty();
    }

    @Test
    void aCiphertextBeginsWithTheIdOfItsKey() throws GeneralSecurityException {
        byte[] prefix = Arrays.copyOf(vault(KEY).seal("one", owner), 5);

        assertThat(vault(KEY).seal("two", owner)).startsWith(prefix);
        assertThat(Arrays.copyOf(vault(OTHER_KEY).seal("one", owner), 5)).isNotEqualTo(prefix);
    }

    @Test
    void aStartWithAnotherKeyThanTheFirstIsRefused() throws GeneralSecurityException {
        JdbcClient jdbc = JdbcClient.create(TestDatabase.migrated().dataSource());
        new KeyCheck(vault(KEY), jdbc).afterPropertiesSet();

        assertThatThrownBy(new KeyCheck(vault(OTHER_KEY), jdbc)::afterPropertiesSet)
                .hasMessageContaining("not the one that this database");
        new KeyCheck(vault(KEY), jdbc).afterPropertiesSet();
    }

    @ParameterizedTest
    @CsvSource({"c2hvcnQ=, is 5 bytes", "not base64!, not base64"})
    void aMalformedKeyIsRefusedWithoutBeingQuoted(String key, String cause) {
        assertThatThrownBy(() -> EncryptionKey.fromBase64(key))
                .hasMessageContaining(cause)
                .hasMessageNotContaining(key);
    }

    private static Vault vault(String key) throws GeneralSecurityException {
        return new Vault(EncryptionKey.fromBase64(key));
    }
}
