package io.plimsoll.cloud.aws.settings;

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
import io.plimsoll.model.AddedLater;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(description = "One AWS account in one region. Give an access key, or set hostIdentity.")
public record AwsAccount(
        @Schema(requiredMode = REQUIRED, description = "The region that the groups are in.", example = "eu-west-1")
        @Nullable
        String region,

        @Schema(description = "The id of an access key.") @Nullable
        String accessKeyId,

        @Secret(of = "accessKeyId")
        @Schema(description = "The access key's secret.", accessMode = WRITE_ONLY, format = "password")
        @Nullable
        String secretAccessKey,

        @Secret(of = "accessKeyId")
        @Schema(
                description = "Needed if the access key is a temporary one.",
                accessMode = WRITE_ONLY,
                format = "password")
        @Nullable
        String sessionToken,

        @Nullable AssumeRole assumeRole,

        @Schema(description = "Sign in as the machine or pod that Plimsoll runs in. The operator must have allowed it.")
        @Nullable
        Boolean hostIdentity,

        @Address
        @Schema(description = "One address to call for all of AWS's services, in place of the region's own.")
        @Nullable
        String endpoint,

        @AddedLater
        @Schema(
                description =
                        "The URL of an SQS queue to which EventBridge sends EC2's interruption events. Plimsoll deletes every message that it reads there. Without one, it only polls.",
                example = "https://sqs.eu-west-1.amazonaws.com/123456789012/plimsoll")
        @Nullable
        String interruptionQueue)
        implements AccountSettings {
    /** The region becomes part of a host name. */
    private static final Pattern REGION = Pattern.compile("[a-z]{2,4}(-[a-z]+)+-\\d{1,2}");

    /** A queue's URL is sent only as a parameter, to the address of SQS in the account's region. */
    private static final Pattern QUEUE = Pattern.compile("https?://([\\w.:-]{1,253})/\\d{12}/[\\w-]{1,80}(\\.fifo)?");

    /** These become parts of request headers. */
    private static final Pattern ONE_WORD = Pattern.compile("\\p{Graph}+");

    @Schema(name = "AwsAssumeRole", description = "A role to assume after signing in, usually in another account.")
    public record AssumeRole(
            @Schema(
                    requiredMode = REQUIRED,
                    description = "The role's ARN.",
                    example = "arn:aws:iam::123456789012:role/plimsoll")
            @Nullable
            String arn,

            @Schema(description = "The external id that the role's trust policy asks for.") @Nullable
            String externalId) {
        private void check(SettingsErrors errors) {
            if (arn == null || !arn.matches("arn:aws[a-z-]*:iam::\\d{12}:role/\\p{Graph}+")) {
                errors.reject("assumeRole.arn", "Give a role's ARN, such as arn:aws:iam::123456789012:role/plimsoll.");
            }
            if (externalId != null && !externalId.matches("[\\w+=,.@:/-]{2,1224}")) {
                errors.reject("assumeRole.externalId", "Use 2 to 1224 letters, digits and characters of _+=,.@:/-.");
            }
        }
    }

    @Override
    public void check(SettingsErrors errors) {
        if (region == null || !REGION.matcher(region).matches()) {
            errors.reject("region", "Give a region, such as eu-west-1.");
        }
        if (usesHostIdentity()) {
            checkHostIdentity(errors);
        } else {
            checkKey(errors);
        }
        if (assumeRole != null) {
            assumeRole.check(errors);
        }
        errors.checkEndpoint("endpoint", endpoint);
        queueAddress().ifPresent(url -> checkQueue(errors, url));
    }

    @Override
    public Optional<String> queueAddress() {
        return Optional.ofNullable(interruptionQueue).map(String::strip);
    }

    @Override
    public Map<String, String> cloudLocation() {
        return assumeRole == null
                ? Map.of("region", requireNonNull(region))
                : Map.of(
                        "region",
                        requireNonNull(region),
                        "AWS account",
                        requireNonNull(assumeRole.arn).split(":", -1)[4]);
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
        // Spot prices come from EC2, so they follow the account's endpoint even if prices have their own.
        String origin =
                (origin(network) + " " + (priceEndpoint == null ? "" : Origins.of(priceEndpoint, network))).strip();
        return Optional.of(new AwsPriceCatalog(requireNonNull(region), origin));
    }

    @Override
    public boolean usesHostIdentity() {
        return Boolean.TRUE.equals(hostIdentity);
    }

    @Override
    public int defaultCallsPerSecond() {
        return 5;
    }

    @Override
    public String toString() {
        return "AwsAccount[" + region + "]";
    }

    private void checkHostIdentity(SettingsErrors errors) {
        if (accessKeyId != null || secretAccessKey != null || sessionToken != null) {
            errors.reject("hostIdentity", "Give an access key or hostIdentity, not both.");
        }
        if (endpoint != null) {
            errors.reject("endpoint", "The host's identity is sent only to AWS's own addresses.");
        }
    }

    private void checkQueue(SettingsErrors errors, String url) {
        Matcher queue = QUEUE.matcher(url);
        if (!queue.matches()) {
            errors.reject(
                    "interruptionQueue",
                    "Give the queue's URL, not its name or ARN, such as https://sqs.eu-west-1.amazonaws.com/123456789012/plimsoll.");
        } else if (endpoint == null
                && Stream.of(queue.group(1).split("\\."))
                        .anyMatch(part -> REGION.matcher(part).matches() && !part.equals(region))) {
            errors.reject("interruptionQueue", "The queue must be in the account's region.");
        }
    }

    private void checkKey(SettingsErrors errors) {
        errors.require("accessKeyId", accessKeyId);
        errors.require("secretAccessKey", secretAccessKey);
        checkWord(errors, "accessKeyId", accessKeyId);
        checkWord(errors, "secretAccessKey", secretAccessKey);
        checkWord(errors, "sessionToken", sessionToken);
    }

    /** Checks a part of a key. Space around it, as a file or a clipboard leaves it, is allowed and dropped on use. */
    private static void checkWord(SettingsErrors errors, String field, @Nullable String value) {
        if (value != null
                && !value.isBlank()
                && !ONE_WORD.matcher(value.strip()).matches()) {
            errors.reject(field, "It has a space or a character that AWS's keys never have.");
        }
    }
}
