package io.plimsoll.registry.account;

import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.registry.edit.JsonColumn;
import io.plimsoll.registry.edit.ResourceRow;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.registry.validation.SecretFields;
import io.plimsoll.secrets.Vault;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Map;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/**
 * A cloud account in the database. A removed one stays, without its secrets, because revisions include the sum of all
 * accounts' generations and must never fall.
 */
@Entity
@Table(name = "cloud_account")
@SuppressWarnings("NullAway.Init") // Hibernate fills the fields of a stored row, and update() those of a new one.
public class CloudAccountRow extends ResourceRow {

    @Convert(converter = SpecColumn.class)
    @JdbcTypeCode(SqlTypes.JSON)
    @Column(name = "spec")
    private CloudAccountSpec spec;

    @Column(name = "secrets")
    private byte[] secrets;

    @Column(name = "fingerprint")
    private @Nullable String fingerprint;

    @Column(name = "prices_set_by_team")
    private boolean pricesSetByTeam;

    protected CloudAccountRow() {}

    CloudAccountRow(String name) {
        super(name);
    }

    RegisteredAccount registered() {
        return new RegisteredAccount(id, name, generation, spec, fingerprint, pricesSetByTeam);
    }

    /** Decrypts the spec with its secrets. */
    CloudAccountSpec decryptSpec(Vault vault) {
        return decrypt(secrets, CloudAccountSpec.class, "cloud account '" + name + "'", vault);
    }

    public AccountConfig account(Vault vault) {
        AccountConfig account = decryptSpec(vault)
                .resolve(id, name, generation, FieldChecks.ignored())
                .orElseThrow();
        return account.withPrices(account.prices().withSetByTeam(pricesSetByTeam));
    }

    void setPricesSetByTeam(boolean byTeam) {
        pricesSetByTeam = byTeam;
    }

    void update(CloudAccountSpec checked, Vault vault) {
        Map<String, String> given = SecretFields.of(checked);
        spec = checked.withoutSecrets();
        secrets = encrypt(checked, vault);
        fingerprint = given.isEmpty() ? null : vault.fingerprint(given.toString());
        generation++;
    }

    @Override
    public void remove(Instant now) {
        super.remove(now);
        secrets = new byte[0];
    }

    static final class SpecColumn extends JsonColumn<CloudAccountSpec> {
        SpecColumn() {
            super(CloudAccountSpec.class);
        }
    }
}
