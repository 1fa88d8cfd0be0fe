package io.plimsoll.secrets;

import java.util.UUID;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.diagnostics.FailureAnalyzedException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stops a start with the wrong key, before it can store secrets that the other replicas could not read. */
@Component
final class KeyCheck implements InitializingBean {
    private static final UUID NOBODY = new UUID(0, 0);

    private final Vault vault;
    private final JdbcClient jdbc;

    KeyCheck(Vault vault, JdbcClient jdbc) {
        this.vault = vault;
        this.jdbc = jdbc;
    }

    @Override
    public void afterPropertiesSet() {
        jdbc.sql("INSERT INTO encryption_key_check (ciphertext) VALUES (?) ON CONFLICT DO NOTHING")
                .param(vault.seal("plimsoll", NOBODY))
                .update();
        byte[] stored = jdbc.sql("SELECT ciphertext FROM encryption_key_check")
                .query(byte[].class)
                .single();
        if (vault.open(stored, NOBODY).isEmpty()) {
            throw new FailureAnalyzedException(
                    "The encryption key is not the one that this database was first used with, so it cannot read the stored credentials.",
                    "Set PLIMSOLL_ENCRYPTION_KEY to that key, or restore the file encryption-key in the data folder.");
        }
    }
}
