package io.plimsoll.cloud.aws;

import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.services.sts.StsClient;

/** A role's temporary credentials, renewed on the calling thread so that the request counts against the budget. */
final class AssumedRole implements AwsCredentialsProvider {
    /** Longer than a cluster's token lasts, which is void once the credentials that signed it are. */
    private static final Duration RENEWED_BEFORE = Duration.ofMinutes(20);

    private final AwsAccount.AssumeRole role;
    private final StsClient sts;
    private final Calls calls;
    private final Clock clock;
    private volatile @Nullable AwsSessionCredentials current;

    AssumedRole(AwsAccount.AssumeRole role, StsClient sts, Calls calls, Clock clock) {
        this.role = role;
        this.sts = sts;
        this.calls = calls;
        this.clock = clock;
    }

    /** Two threads may both renew, which is better than one waiting out the other's deadline. */
    @Override
    public AwsCredentials resolveCredentials() {
        AwsSessionCredentials known = current;
        if (known == null
                || known.expirationTime().orElseThrow().isBefore(clock.instant().plus(RENEWED_BEFORE))) {
            known = assume();
            current = known;
        }
        return known;
    }

    private AwsSessionCredentials assume() {
        var given = calls.read(
                        "sts:AssumeRole",
                        () -> sts.assumeRole(request -> request.roleArn(role.arn())
                                .externalId(role.externalId())
                                .roleSessionName("plimsoll")))
                .credentials();
        if (given == null) {
            throw Calls.tryAgain("The answer to sts:AssumeRole holds no credential.");
        }
        return AwsSessionCredentials.builder()
                .accessKeyId(given.accessKeyId())
                .secretAccessKey(given.secretAccessKey())
                .sessionToken(given.sessionToken())
                .expirationTime(given.expiration())
                .build();
    }
}
