package io.plimsoll.registry.account;

import io.plimsoll.access.Caller;
import io.plimsoll.access.ForbiddenException;
import io.plimsoll.cloud.AccountSettings;
import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.account.Clouds;
import io.plimsoll.cloud.account.HostIdentityPolicy;
import io.plimsoll.cloud.price.PriceCatalog;
import io.plimsoll.registry.edit.Edit;
import io.plimsoll.registry.edit.RegistryException;
import io.plimsoll.registry.edit.ResourceRegistry;
import io.plimsoll.registry.edit.SpecDraft;
import io.plimsoll.registry.nodegroup.BudgetEscapeGuard;
import io.plimsoll.registry.validation.ChosenField;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.secrets.Vault;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Registers, changes and removes cloud accounts. */
@Service
public class CloudAccountRegistry extends ResourceRegistry<CloudAccountSpec, RegisteredAccount, SavedAccount> {
    private final CloudAccountRows rows;
    private final Vault vault;
    private final Clouds clouds;
    private final HostIdentityPolicy hostIdentity;
    private final BudgetEscapeGuard budgets;

    CloudAccountRegistry(
            CloudAccountRows rows,
            Vault vault,
            Clouds clouds,
            HostIdentityPolicy hostIdentity,
            BudgetEscapeGuard budgets) {
        super("cloud account", CloudAccountSpec.class);
        this.budgets = budgets;
        this.rows = rows;
        this.vault = vault;
        this.clouds = clouds;
        this.hostIdentity = hostIdentity;
    }

    public static String lockKey(String name) {
        return "cloud-account/" + name;
    }

    /** Returns the accounts in the caller's scope, in name order. */
    public List<RegisteredAccount> all(Caller caller) {
        return rows.allLive().stream()
                .map(CloudAccountRow::registered)
                .filter(account -> account.visibleTo(caller))
                .toList();
    }

    /** Returns, by name, the accounts of which the caller may use anything for a cluster with these labels. */
    public Map<String, AccountPermission> usable(Caller caller, Map<String, String> clusterLabels) {
        Map<String, AccountPermission> permissions = new TreeMap<>();
        rows.allLive().stream()
                .map(CloudAccountRow::registered)
                .forEach(account ->
                        permissions.put(account.name(), AccountPermission.of(account.spec(), caller, clusterLabels)));
        permissions.values().removeIf(permission -> !permission.allowsAnything());
        return permissions;
    }

    /** Returns an account's settings without their secrets. It checks no scope. */
    public Optional<AccountConfig> withoutSecrets(String name) {
        return rows.live(name).map(row -> row.registered().withoutSecrets());
    }

    /** Returns the client that the engine also uses, so both share one rate limit. It checks no scope. */
    public Cloud open(String name) {
        return clouds.of(rows.live(name).orElseThrow(() -> notFound(name)).account(vault));
    }

    @Override
    protected void lock(Edit edit, String name) {
        edit.lock(lockKey(name));
    }

    @Override
    protected Optional<RegisteredAccount> load(Caller caller, String name) {
        return rows.live(name).map(CloudAccountRow::registered);
    }

    @Override
    protected SavedAccount store(
            Edit edit,
            String name,
            @Nullable RegisteredAccount current,
            SpecDraft<CloudAccountSpec> draft,
            FieldChecks checks) {
        CloudAccountRow row = current == null
                ? new CloudAccountRow(name)
                : rows.findById(current.id()).orElseThrow();
        CloudAccountSpec before = current == null ? null : row.decryptSpec(vault);
        CloudAccountSpec spec =
                before == null ? draft.spec() : draft.spec().withSecretsOf(before, draft.removed(), checks);
        spec.resolve(row.id(), name, 0, checks);
        spec.cloud()
                .filter(cloud -> hostIdentity.forbids(cloud.value()))
                .ifPresent(cloud -> checks.refuse(cloud.field() + ".hostIdentity", HostIdentityPolicy.NOT_ALLOWED));
        requireMayUseHostIdentity(edit.caller(), spec);
        RegistryException.throwIfAny(checks);
        edit.caller().requireSees(spec.ownLabels());
        if (before != null) {
            requireSameMachines(
                    edit.caller(),
                    name,
                    before.cloud().orElseThrow(),
                    spec.cloud().orElseThrow());
        }
        if (!spec.equals(before)) {
            notePriceChange(edit.caller(), row, before, spec);
            row.update(spec, vault);
            rows.save(row);
        }
        return new SavedAccount(row.registered(), current == null, row.account(vault));
    }

    @Override
    protected void delete(Edit edit, RegisteredAccount current) {
        requireNoUsers(edit.caller(), current.name(), "removed", rows.users(current.name()));
        rows.findById(current.id()).orElseThrow().remove(edit.now());
        edit.afterCommit(() -> clouds.forget(current.id()));
    }

    /** Refuses a change of prices that would escape a budget, and notes whether budgets can rely on the new ones. */
    private void notePriceChange(
            Caller caller, CloudAccountRow row, @Nullable CloudAccountSpec before, CloudAccountSpec after) {
        String origin = priceOrigin(row, after);
        if (before != null
                && before.ownPrices().equals(after.ownPrices())
                && priceOrigin(row, before).equals(origin)) {
            return;
        }
        budgets.checkAccountPrices(row.name(), caller);
        row.setPricesSetByTeam(!caller.administersFleet() && (after.ownPrices().adjustsPrices() || !origin.isEmpty()));
    }

    /** Returns who would answer for the account's prices. It is empty for the cloud itself, and if no one is asked. */
    private static String priceOrigin(CloudAccountRow row, CloudAccountSpec spec) {
        return spec.resolve(row.id(), row.name(), 0, FieldChecks.ignored())
                .flatMap(AccountConfig::priceCatalog)
                .map(PriceCatalog::origin)
                .orElse("");
    }

    /** The host's identity belongs to no team, and whoever writes the account decides which role it assumes. */
    private static void requireMayUseHostIdentity(Caller caller, CloudAccountSpec spec) {
        if (spec.cloud().filter(cloud -> cloud.value().usesHostIdentity()).isPresent() && !caller.administersFleet()) {
            throw new ForbiddenException(
                    "Only an admin without a scope may write an account that uses the host's identity.");
        }
    }

    /**
     * Refuses a change after which the names of registered groups would mean other machines. A group that the cloud never
     * listed does not count, so a wrong region can still be corrected.
     */
    private void requireSameMachines(
            Caller caller, String name, ChosenField<AccountSettings> before, ChosenField<AccountSettings> after) {
        if (!before.field().equals(after.field())) {
            requireNoUsers(caller, name, "given another cloud", rows.users(name));
            return;
        }
        List<CloudAccountRows.User> listed = rows.listedGroups(name);
        if (!listed.isEmpty()) {
            Map<String, String> oldPlace = before.value().cloudLocation();
            after.value().cloudLocation().forEach((part, value) -> {
                if (!oldPlace.getOrDefault(part, value).equals(value)) {
                    requireNoUsers(
                            caller,
                            name,
                            "given another " + part + ", where the same names are other machines,",
                            listed);
                }
            });
        }
    }

    private static void requireNoUsers(Caller caller, String name, String change, List<CloudAccountRows.User> users) {
        if (users.isEmpty()) {
            return;
        }
        String visible = users.stream()
                .flatMap(user -> user.scopedName().shownTo(caller).stream())
                .sorted()
                .limit(10)
                .collect(Collectors.joining(", "));
        throw RegistryException.conflict(
                "Cloud account '%s' cannot be %s while it is in use%s. What was just removed counts until its operations have ended, usually for seconds."
                        .formatted(
                                name,
                                change,
                                visible.isEmpty() ? " outside your scope" : ", among others by: " + visible));
    }
}
