package io.plimsoll.api.cloudaccounts;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.plimsoll.access.Caller;
import io.plimsoll.api.support.ApiRoutes;
import io.plimsoll.api.support.ETags;
import io.plimsoll.api.support.Page;
import io.plimsoll.api.support.Paging;
import io.plimsoll.api.write.DryRun;
import io.plimsoll.api.write.WriteRequest;
import io.plimsoll.cloud.account.Clouds;
import io.plimsoll.journal.PriceStore;
import io.plimsoll.model.price.FeedId;
import io.plimsoll.model.price.FeedStatus;
import io.plimsoll.registry.account.CloudAccountRegistry;
import io.plimsoll.registry.account.CloudAccountSpec;
import io.plimsoll.registry.account.RegisteredAccount;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Clock;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.ResponseStatus;

/** Lists, reads and writes cloud accounts. */
@ApiRoutes(ApiRoutes.V1 + "/cloud-accounts")
@Tag(name = "CloudAccounts", description = "The credentials through which node groups are read and resized.")
final class CloudAccountRoutes {

    private final CloudAccountRegistry accounts;
    private final Clouds clouds;
    private final PriceStore prices;
    private final Currency currency;
    private final Clock clock;

    CloudAccountRoutes(
            CloudAccountRegistry accounts, Clouds clouds, PriceStore prices, Currency currency, Clock clock) {
        this.prices = prices;
        this.currency = currency;
        this.clock = clock;
        this.accounts = accounts;
        this.clouds = clouds;
    }

    @GetMapping
    @Operation(summary = "List cloud accounts, by name")
    Page<CloudAccountView> listCloudAccounts(Caller caller, @ParameterObject Paging paging) {
        Page<RegisteredAccount> page = paging.slice(accounts.all(caller), RegisteredAccount::name);
        Map<FeedId, FeedStatus> feeds =
                prices.statuses(page.items().stream().map(RegisteredAccount::id).toList());
        return page.map(account -> view(account, feeds, null));
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Register a cloud account", description = "The credentials are tried only in a dry run.")
    CloudAccountView createCloudAccount(WriteRequest<CloudAccountView> request) {
        return save(request.name(), request);
    }

    @GetMapping("/{account}")
    @Operation(summary = "Read a cloud account")
    CloudAccountView getCloudAccount(Caller caller, @PathVariable String account, HttpServletResponse response) {
        return view(ETags.send(accounts.get(caller, account), response), null);
    }

    @PutMapping("/{account}")
    @Operation(
            summary = "Register or replace a cloud account",
            description = "New credentials are in use within seconds.")
    CloudAccountView putCloudAccount(@PathVariable String account, WriteRequest<CloudAccountView> request) {
        return save(account, request);
    }

    @PatchMapping("/{account}")
    @Operation(summary = "Change some fields of a cloud account")
    CloudAccountView patchCloudAccount(@PathVariable String account, WriteRequest<CloudAccountView> request) {
        return save(account, request);
    }

    @DeleteMapping("/{account}")
    @Operation(summary = "Remove a cloud account", description = "Answers 409 while a cluster or node group uses it.")
    ResponseEntity<DryRun> deleteCloudAccount(@PathVariable String account, WriteRequest<CloudAccountView> request) {
        return request.remove(accounts, account);
    }

    private CloudAccountView view(RegisteredAccount account, @Nullable DryRun dryRun) {
        return view(account, prices.statuses(List.of(account.id())), dryRun);
    }

    private CloudAccountView view(RegisteredAccount account, Map<FeedId, FeedStatus> feeds, @Nullable DryRun dryRun) {
        return CloudAccountView.of(
                account, PriceFeedView.of(account.withoutSecrets(), feeds, currency, clock.instant()), dryRun);
    }

    private CloudAccountView save(String name, WriteRequest<CloudAccountView> request) {
        return request.save(
                accounts,
                name,
                saved -> view(
                        saved.resource(),
                        request.dryRun() ? DryRun.signingIn(clouds.openTemporary(saved.account())) : null));
    }

    @Schema(
            name = "CloudAccount",
            description = "A registered cloud account: what was written, without defaults or secrets, and its status.")
    record CloudAccountView(
            @Schema(requiredMode = Schema.RequiredMode.NOT_REQUIRED, description = WriteRequest.NAME_RULE)
            String name,

            @JsonUnwrapped CloudAccountSpec spec,

            @Schema(accessMode = Schema.AccessMode.READ_ONLY, description = "Never reused, unlike the name.")
            UUID id,

            @Schema(accessMode = Schema.AccessMode.READ_ONLY, description = "Rises when the spec or a secret changes.")
            long generation,

            Status status) {

        @Schema(
                name = "CloudAccountStatus",
                accessMode = Schema.AccessMode.READ_ONLY,
                description = "What the service knows of a cloud account.")
        record Status(
                @Schema(description = "A keyed hash that tells secrets apart. Absent if there are none.") @Nullable
                String fingerprint,

                @Schema(description = "The lists of prices that it fetches. One appears when a cluster first needs it.")
                List<PriceFeedView> priceFeeds,

                @Schema(
                        description =
                                "Whether a token that may not change the fleet's budgets has adjusted its prices or chosen their address. Budgets then do not rely on them.")
                boolean pricesSetByTeam,

                @Nullable DryRun dryRun) {}

        static CloudAccountView of(RegisteredAccount account, List<PriceFeedView> priceFeeds, @Nullable DryRun dryRun) {
            return new CloudAccountView(
                    account.name(),
                    account.spec(),
                    account.id(),
                    account.generation(),
                    new Status(account.fingerprint(), priceFeeds, account.pricesSetByTeam(), dryRun));
        }
    }
}
