package io.plimsoll.registry.account;

import io.plimsoll.access.Caller;
import io.plimsoll.access.Scopes;
import io.plimsoll.cloud.AccountSettings;
import io.plimsoll.cloud.CloudNetwork;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.account.Address;
import io.plimsoll.cloud.aws.settings.AwsAccount;
import io.plimsoll.cloud.azure.AzureAccount;
import io.plimsoll.cloud.clusterapi.ClusterApiAccount;
import io.plimsoll.cloud.gcp.GcpAccount;
import io.plimsoll.cloud.openstack.settings.OpenstackAccount;
import io.plimsoll.kubernetes.Pem;
import io.plimsoll.model.selector.Requirement;
import io.plimsoll.registry.validation.ChosenField;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.registry.validation.LongText;
import io.plimsoll.registry.validation.OneOf;
import io.plimsoll.registry.validation.ProxyUrls;
import io.plimsoll.registry.validation.SecretFields;
import io.swagger.v3.oas.annotations.media.Schema;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A cloud account as its user wrote it. Exactly one of the clouds is set. */
public record CloudAccountSpec(
        @Nullable AwsAccount aws,
        @Nullable GcpAccount gcp,
        @Nullable AzureAccount azure,

        @Nullable OpenstackAccount openstack,
        @Nullable ClusterApiAccount clusterApi,

        @Schema(
                description =
                        "An HTTP proxy for private endpoints. A password in it is never returned, and stays if the URL is sent back as it was returned.")
        @Address
        @Nullable
        String proxyUrl,

        @Schema(description = "PEM certificates to trust in place of the public authorities.")
        @Address
        @LongText
        @Nullable
        String certificateAuthority,

        @Schema(
                description =
                        "How many requests one replica may send in a second, for all clusters together. The default depends on the cloud.")
        @Nullable
        Integer callsPerSecond,

        @Schema(
                description =
                        "Whose it is: a token whose scope matches these sees the account, and may use all that is in it.")
        @Nullable
        Map<String, String> labels,

        @Schema(description = "What other teams may use of it.") @Nullable
        List<AccountShareSpec> sharedWith,

        @Nullable PricesSpec prices) {

    private static final int MAX_CALLS_PER_SECOND = 10_000;

    public Optional<ChosenField<AccountSettings>> cloud() {
        return OneOf.of(this, AccountSettings.class);
    }

    PricesSpec ownPrices() {
        return prices == null ? PricesSpec.UNSTATED : prices;
    }

    public Map<String, String> ownLabels() {
        return labels == null ? Map.of() : labels;
    }

    /** Returns the name of the field that holds an account of this kind. */
    public static String cloudName(Class<? extends AccountSettings> kind) {
        return OneOf.names(CloudAccountSpec.class, kind);
    }

    public CloudAccountSpec withoutSecrets() {
        return SecretFields.without(this).withProxy(ProxyUrls.withoutPassword(proxyUrl));
    }

    public CloudAccountSpec withSecretsOf(CloudAccountSpec stored, Set<String> removed, FieldChecks checks) {
        return SecretFields.withStoredSecrets(
                withProxy(ProxyUrls.withStoredPassword(proxyUrl, stored.proxyUrl)), stored, removed, checks);
    }

    /** Validates the spec and fills in the defaults. Returns empty unless exactly one cloud is chosen. */
    public Optional<AccountConfig> resolve(UUID id, String name, long generation, FieldChecks checks) {
        CloudNetwork network = network(checks);
        checks.between("callsPerSecond", callsPerSecond, 1, MAX_CALLS_PER_SECOND);
        checks.labels("labels", labels);
        for (int i = 0; sharedWith != null && i < sharedWith.size(); i++) {
            sharedWith.get(i).check(checks.in("sharedWith[" + i + "]"));
        }
        if (cloud().isEmpty()) {
            checks.refuse(
                    "",
                    "Exactly one of these fields must be set, as an object: " + cloudName(AccountSettings.class) + ".");
        }
        return cloud().map(cloud -> {
            AccountSettings settings = cloud.value();
            settings.check(checks.in(cloud.field())::refuse);
            if (settings.usesHostIdentity() && certificateAuthority != null) {
                checks.refuse(
                        "certificateAuthority",
                        "Cannot be used with the host's identity, whose tokens it could expose.");
            }
            return new AccountConfig(
                    id,
                    name,
                    generation,
                    settings,
                    network,
                    Objects.requireNonNullElse(callsPerSecond, settings.defaultCallsPerSecond()),
                    ownPrices().resolve(settings, checks.in("prices")));
        });
    }

    @Override
    public String toString() {
        return "CloudAccountSpec[hidden]";
    }

    private CloudNetwork network(FieldChecks checks) {
        boolean http = proxyUrl == null || proxyUrl.strip().regionMatches(true, 0, "http://", 0, "http://".length());
        URI proxy = http ? ProxyUrls.parse(proxyUrl, checks) : null;
        if (!http) {
            checks.refuse("proxyUrl", "The address must start with http://.");
        }
        if (certificateAuthority != null
                && Pem.certificates(certificateAuthority).isEmpty()) {
            checks.refuse("certificateAuthority", "Must be PEM text with at least one certificate.");
        }
        return new CloudNetwork(proxy, certificateAuthority);
    }

    private CloudAccountSpec withProxy(@Nullable String url) {
        return new CloudAccountSpec(
                aws,
                gcp,
                azure,
                openstack,
                clusterApi,
                url,
                certificateAuthority,
                callsPerSecond,
                labels,
                sharedWith,
                prices);
    }

    @Schema(
            name = "CloudAccountShareSpec",
            description = "Lets another team use some of what is in an account, without seeing the account.")
    public record AccountShareSpec(
            @Schema(
                    requiredMode = Schema.RequiredMode.REQUIRED,
                    description = "The team's clusters, written as its tokens' scope is: `team=a`.")
            @Nullable
            String scope,

            @Schema(
                    requiredMode = Schema.RequiredMode.REQUIRED,
                    description =
                            "The groups and managed clusters that it may use, by their names in the cloud. `*` stands for any text.")
            @Nullable
            List<String> names) {
        /**
         * Returns whether the share covers the cluster. Only labels that the caller's scope fixes count, because the
         * caller could have set any others itself.
         */
        boolean isFor(Caller caller, Map<String, String> clusterLabels) {
            Map<String, String> fixed = new HashMap<>(clusterLabels);
            fixed.keySet()
                    .retainAll(caller.scope().requirements().stream()
                            .map(Requirement::key)
                            .toList());
            return Optional.ofNullable(scope)
                    .flatMap(Scopes::parse)
                    .filter(team -> team.matches(fixed))
                    .isPresent();
        }

        void check(FieldChecks checks) {
            if (Optional.ofNullable(scope).flatMap(Scopes::parse).isEmpty()) {
                checks.refuse("scope", Scopes.RULE);
            }
            if (names == null || names.isEmpty() || names.stream().anyMatch(String::isBlank)) {
                checks.refuse("names", "Required: names in the cloud, such as team-a-*, and none of them blank.");
            }
        }
    }
}
