package io.plimsoll.cloud.azure;

import static io.swagger.v3.oas.annotations.media.Schema.AccessMode.WRITE_ONLY;
import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.REQUIRED;
import static java.util.Objects.requireNonNull;

import io.plimsoll.cloud.AccountSettings;
import io.plimsoll.cloud.CloudNetwork;
import io.plimsoll.cloud.SettingsErrors;
import io.plimsoll.cloud.account.Address;
import io.plimsoll.cloud.account.Origins;
import io.plimsoll.cloud.account.Secret;
import io.plimsoll.cloud.price.PriceCatalog;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Schema(description = "An Azure subscription, and a service principal that may scale its scale sets.")
public record AzureAccount(
        @Schema(requiredMode = REQUIRED, description = "The subscription's id.") @Nullable
        String subscriptionId,

        @Schema(
                requiredMode = REQUIRED,
                description = "The id or domain name of the service principal's Microsoft Entra tenant.")
        @Nullable
        String tenantId,

        @Schema(requiredMode = REQUIRED, description = "The service principal's application id.") @Nullable
        String clientId,

        @Schema(
                description = "The value of one of the service principal's client secrets.",
                accessMode = WRITE_ONLY,
                format = "password")
        @Secret(of = {"tenantId", "clientId"})
        @Nullable
        String clientSecret,

        @Schema(description = "The address of Azure Resource Manager, if not `https://management.azure.com`.")
        @Address
        @Nullable
        String endpoint,

        @Schema(description = "The address of Microsoft Entra ID, if not `https://login.microsoftonline.com`.")
        @Address
        @Nullable
        String authorityHost)
        implements AccountSettings {
    private static final String PUBLIC_CLOUD = "https://management.azure.com";
    private static final String PUBLIC_AUTHORITY = "https://login.microsoftonline.com";
    private static final String PUBLIC_PRICES = "https://prices.azure.com";

    @Override
    public void check(SettingsErrors errors) {
        AzureNames.GUID.check(errors, "subscriptionId", subscriptionId);
        AzureNames.TENANT.check(errors, "tenantId", tenantId);
        AzureNames.GUID.check(errors, "clientId", clientId);
        errors.require("clientSecret", clientSecret);
        errors.checkEndpoint("endpoint", endpoint);
        errors.checkEndpoint("authorityHost", authorityHost);
    }

    @Override
    public Map<String, String> cloudLocation() {
        return Map.of("subscription", requireNonNull(subscriptionId).toLowerCase(Locale.ROOT));
    }

    @Override
    public String origin(CloudNetwork network) {
        return Origins.of(resourceManager().equalsIgnoreCase(PUBLIC_CLOUD) ? null : endpoint, network);
    }

    @Override
    public boolean publishesPrices() {
        return true;
    }

    @Override
    public Optional<PriceCatalog> priceCatalog(@Nullable String priceEndpoint, CloudNetwork network) {
        return retailPrices(priceEndpoint)
                .map(root -> new AzurePriceCatalog(Origins.of(root.equals(PUBLIC_PRICES) ? null : root, network)));
    }

    @Override
    public boolean usesHostIdentity() {
        return false;
    }

    @Override
    public String toString() {
        return "AzureAccount[" + subscriptionId + "]";
    }

    String resourceManager() {
        return root(Objects.requireNonNullElse(endpoint, PUBLIC_CLOUD));
    }

    String authority() {
        return root(Objects.requireNonNullElse(authorityHost, PUBLIC_AUTHORITY));
    }

    /** Returns the address of the Retail Prices API. The public one is only for accounts that are wholly in the public cloud. */
    Optional<String> retailPrices(@Nullable String priceEndpoint) {
        if (priceEndpoint != null) {
            return Optional.of(root(priceEndpoint));
        }
        if (!resourceManager().equalsIgnoreCase(PUBLIC_CLOUD)) {
            return Optional.of(resourceManager());
        }
        return authority().equalsIgnoreCase(PUBLIC_AUTHORITY) ? Optional.of(PUBLIC_PRICES) : Optional.empty();
    }

    private static String root(String url) {
        return url.strip().replaceFirst("/+$", "");
    }
}
