package io.plimsoll.registry;

import io.plimsoll.cloud.AccountSettings;
import io.plimsoll.registry.spec.Checks;
import io.plimsoll.registry.spec.Chosen;
import io.plimsoll.registry.spec.CloudAccountSpec;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Checks the names of cloud accounts in other resources, and keeps those accounts from going until the edit ends. */
@Component
final class AccountReferences {
    private final AccountRows rows;

    AccountReferences(AccountRows rows) {
        this.rows = rows;
    }

    void check(@Nullable String name, Class<? extends AccountSettings> cloud, Checks checks, Edits.Edit edit) {
        if (name == null) {
            checks.refuse("account", "Required: the name of a cloud account.");
            return;
        }
        edit.holdAccount(name);
        Optional<Chosen<AccountSettings>> found =
                rows.live(name).flatMap(row -> row.registered().spec().chosen());
        if (found.isEmpty()) {
            checks.refuse(
                    "account", "No cloud account is named '" + name + "'. Register it under /cloud-accounts first.");
        } else if (!cloud.isInstance(found.get().value())) {
            checks.refuse(
                    "account",
                    "Must be an account for %s, and '%s' is one for %s."
                            .formatted(
                                    CloudAccountSpec.cloudName(cloud),
                                    name,
                                    found.get().field()));
        }
    }
}
