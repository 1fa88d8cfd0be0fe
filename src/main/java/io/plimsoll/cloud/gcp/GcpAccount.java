package io.plimsoll.cloud.gcp;

import static io.swagger.v3.oas.annotations.media.Schema.AccessMode.WRITE_ONLY;

import io.plimsoll.cloud.AccountSettings;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.CloudNetwork;
import io.plimsoll.cloud.SettingsErrors;
import io.plimsoll.cloud.account.Address;
import io.plimsoll.cloud.account.Origins;
import io.plimsoll.cloud.account.Secret;
import io.plimsoll.cloud.gcp.client.GoogleNameFormat;
import io.plimsoll.cloud.gcp.client.ServiceAccountKey;
import io.plimsoll.cloud.gcp.price.GcpPriceCatalog;
import io.plimsoll.cloud.price.PriceCatalog;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Schema(description = "A Google Cloud project, and how to sign in to it.")
public record GcpAccount(
        @Schema(description = "The project's id. By default, the one that the key belongs to.", example = "shop-prod")
        @Nullable
        String project,

        @Schema(
                description = "The text of a service account's JSON key file.",
                accessMode = WRITE_ONLY,
                format = "password")
        @Secret(of = "hostIdentity")
        @Nullable
        String serviceAccountKey,

        @Schema(
                description =
                        "Sign in as the service account of the machine or pod that Plimsoll runs on, if its operator allows that.")
        @Nullable
        Boolean hostIdentity,

        @Schema(
                description =
                        "An address that serves the Compute Engine, GKE and Cloud Billing APIs, instead of Google's own.")
        @Address
        @Nullable
        String endpoint)
        implements AccountSettings {

    @Override
    public void check(SettingsErrors errors) {
        errors.checkEndpoint("endpoint", endpoint);
        if (project != null) {
            GoogleNameFormat.PROJECT.check(errors, "project", project);
        }
        if (usesHostIdentity()) {
            checkHostIdentity(errors);
        } else if (serviceAccountKey == null || serviceAccountKey.isBlank()) {
            errors.reject("serviceAccountKey", "Required, unless hostIdentity is set.");
        } else {
            checkKey(errors, serviceAccountKey);
        }
    }

    @Override
    public Map<String, String> cloudLocation() {
        return Map.of(
                "project",
                project == null
                        ? ServiceAccountKey.read(Objects.requireNonNull(serviceAccountKey))
                                .project()
                        : project);
    }

    @Override
    public String origin(CloudNetwork network) {
        return Origins.of(endpoint, network);
    }

    @Override
    public boolean publishesPrices() {
        return true;
    }

    @Override
    public Optional<PriceCatalog> priceCatalog(@Nullable String priceEndpoint, CloudNetwork network) {
        // The machine types come from Compute Engine, so they follow the account's endpoint even if prices have their
        // own.
        return Optional.of(new GcpPriceCatalog(
                (origin(network) + " " + (priceEndpoint == null ? "" : Origins.of(priceEndpoint, network))).strip()));
    }

    @Override
    public boolean usesHostIdentity() {
        return Boolean.TRUE.equals(hostIdentity);
    }

    @Override
    public String toString() {
        return "GcpAccount[" + Objects.requireNonNullElse(project, "the key's project") + "]";
    }

    private void checkHostIdentity(SettingsErrors errors) {
        if (serviceAccountKey != null) {
            errors.reject("serviceAccountKey", "Give either a key or hostIdentity, not both.");
        }
        if (endpoint != null) {
            errors.reject("endpoint", "The host's identity is only ever sent to Google's own addresses.");
        }
        if (project == null) {
            errors.reject("project", "Required with hostIdentity.");
        }
    }

    private void checkKey(SettingsErrors errors, String text) {
        try {
            ServiceAccountKey key = ServiceAccountKey.read(text);
            if (project == null && !GoogleNameFormat.PROJECT.accepts(key.project())) {
                errors.reject("project", "Required, because the key names no project.");
            }
        } catch (CloudException unusable) {
            errors.reject("serviceAccountKey", unusable.failure().message());
        }
    }
}
