package io.plimsoll.registry;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.Clouds;
import io.plimsoll.cloud.HostIdentity;
import io.plimsoll.registry.spec.Checks;
import io.plimsoll.registry.spec.CloudAccountSpec;
import io.plimsoll.registry.spec.Names;
import io.plimsoll.secrets.Vault;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.stereotype.Service;

/** Registers, changes and removes cloud accounts. Every refusal is a {@link RegistryException}, and stores nothing. */
@Service
public class CloudAccounts {
    private final AccountRows rows;
    private final Edits edits;
    private final Vault vault;
    private final Clouds clouds;
    private final HostIdentity hostIdentity;

    CloudAccounts(AccountRows rows, Edits edits, Vault vault, Clouds clouds, HostIdentity hostIdentity) {
        this.rows = rows;
        this.edits = edits;
        this.vault = vault;
        this.clouds = clouds;
        this.hostIdentity = hostIdentity;
    }

    /** The same registry, but its writes are checked in full and then store nothing. */
    public CloudAccounts rehearsal() {
        return new CloudAccounts(rows, edits.rehearsal(), vault, clouds, hostIdentity);
    }

    public RegisteredAccount get(String name) {
        return existing(name).registered();
    }

    /** In the order of their names. */
    public List<RegisteredAccount> all() {
        return rows.allLive().stream().map(AccountRow::registered).toList();
    }

    /** The same one that the engine uses, and on the same budget. */
    public Cloud open(String name) {
        return clouds.of(existing(name).account(vault));
    }

    public SavedAccount create(String name, Draft<CloudAccountSpec> draft) {
        return write(name, Precondition.NONE, current -> {
            if (current.isPresent()) {
                throw RegistryException.conflict("A cloud account named '" + name + "' exists already.");
            }
            return draft;
        });
    }

    public SavedAccount put(String name, Draft<CloudAccountSpec> draft, Precondition precondition) {
        return write(name, precondition, current -> draft);
    }

    /** The change sees the spec as it is at the moment of writing, without secrets. */
    public SavedAccount change(
            String name, Function<CloudAccountSpec, Draft<CloudAccountSpec>> change, Precondition precondition) {
        return write(
                name,
                precondition,
                current -> change.apply(current.orElseThrow(() -> RegistryException.noAccount(name))));
    }

    public void remove(String name, Precondition precondition) {
        edits.toAccount(name, edit -> {
            AccountRow row = existing(name);
            precondition.check(row.registered().version());
            requireUnused(name, "removed");
            row.remove(edit.now());
            edit.onCommit(() -> clouds.forget(row.id()));
            return true;
        });
    }

    private AccountRow existing(String name) {
        return rows.live(name).orElseThrow(() -> RegistryException.noAccount(name));
    }

    private SavedAccount write(
            String name,
            Precondition precondition,
            Function<Optional<CloudAccountSpec>, Draft<CloudAccountSpec>> drafter) {
        return edits.toAccount(name, edit -> {
            Optional<AccountRow> current = rows.live(name);
            Draft<CloudAccountSpec> draft =
                    drafter.apply(current.map(row -> row.registered().spec()));
            precondition.check(current.map(row -> row.registered().version()).orElse(null));
            AccountRow row = current.orElseGet(() -> new AccountRow(name));
            Optional<CloudAccountSpec> before = current.map(stored -> stored.unseal(vault));

            Checks checks = new Checks(draft.unreadable());
            checks.name("name", name, Names.DNS_LABEL);
            CloudAccountSpec spec = before.map(stored -> draft.spec().withSecretsOf(stored, checks))
                    .orElse(draft.spec());
            spec.resolve(row.id(), name, 0, checks);
            spec.chosen()
                    .filter(cloud -> hostIdentity.forbids(cloud.value()))
                    .ifPresent(cloud -> checks.refuse(cloud.field() + ".hostIdentity", HostIdentity.NOT_ALLOWED));
            RegistryException.throwIfAny(checks);

            if (before.filter(stored -> !cloudOf(stored).equals(cloudOf(spec))).isPresent()) {
                requireUnused(name, "given another cloud");
            }
            if (!before.equals(Optional.of(spec))) {
                row.define(spec, vault);
                rows.save(row);
            }
            return new SavedAccount(row.registered(), current.isEmpty(), row.account(vault));
        });
    }

    private static String cloudOf(CloudAccountSpec spec) {
        return spec.chosen().orElseThrow().field();
    }

    private void requireUnused(String name, String deed) {
        List<String> users = rows.someUsers(name);
        if (!users.isEmpty()) {
            throw RegistryException.conflict("Cloud account '%s' cannot be %s while it is in use, among others by: %s."
                    .formatted(name, deed, String.join(", ", users)));
        }
    }
}
