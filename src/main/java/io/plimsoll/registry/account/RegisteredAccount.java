package io.plimsoll.registry.account;

import io.plimsoll.access.AuditedChange;
import io.plimsoll.access.Caller;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.registry.edit.RegisteredResource;
import io.plimsoll.registry.validation.FieldChecks;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A cloud account as stored.
 *
 * @param spec as it was written, without its secrets
 * @param fingerprint null if it has no secret
 * @param pricesSetByTeam whether someone who may not change the fleet's budgets has adjusted its prices, or chosen their source
 */
public record RegisteredAccount(
        UUID id,
        String name,
        long generation,
        CloudAccountSpec spec,
        @Nullable String fingerprint,
        boolean pricesSetByTeam)
        implements RegisteredResource<CloudAccountSpec> {
    /** Returns its settings without their secrets, which is enough to tell where its prices come from. */
    public AccountConfig withoutSecrets() {
        AccountConfig account =
                spec.resolve(id, name, generation, FieldChecks.ignored()).orElseThrow();
        return account.withPrices(account.prices().withSetByTeam(pricesSetByTeam));
    }

    @Override
    public boolean visibleTo(Caller caller) {
        return caller.sees(spec.ownLabels());
    }

    @Override
    public AuditedChange auditedChange(@Nullable Object before, @Nullable Object after) {
        return new AuditedChange("CloudAccount", name, spec.ownLabels(), before, after);
    }
}
