package io.plimsoll.cloud.aws.client;

import static java.util.Objects.requireNonNull;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.CloudNetwork;
import io.plimsoll.cloud.aws.settings.AwsAccount;
import io.plimsoll.cloud.transport.CallRateLimiter;
import io.plimsoll.cloud.transport.CloudHttpClient;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.endpoints.Endpoint;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.autoscaling.AutoScalingClient;
import software.amazon.awssdk.services.autoscaling.endpoints.AutoScalingEndpointProvider;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.endpoints.Ec2EndpointProvider;
import software.amazon.awssdk.services.eks.EksClient;
import software.amazon.awssdk.services.eks.endpoints.EksEndpointProvider;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.endpoints.SqsEndpointProvider;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.endpoints.StsEndpointProvider;

/**
 * Holds the SDK's clients for one account, whose calls throw {@link CloudException}. It sets everything that the SDK
 * would otherwise take from the host's environment.
 */
public final class AwsClients implements AutoCloseable {
    private final Region region;
    private final @Nullable URI endpoint;
    private final AwsHttpAdapter transport;
    private final AwsErrorTranslator errors;
    private final AwsCredentialsProvider credentials;
    private final StsClient sts;
    private final AutoScalingClient autoScaling;
    private final Ec2Client ec2;
    private final EksClient eks;
    private final @Nullable SqsClient sqs;

    public AwsClients(AwsAccount account, CloudNetwork network, CallRateLimiter rateLimiter) {
        region = Region.of(requireNonNull(account.region()));
        endpoint = account.endpoint() == null
                ? null
                : URI.create(account.endpoint().strip());
        transport = new AwsHttpAdapter(new CloudHttpClient(network, rateLimiter));
        errors = new AwsErrorTranslator(rateLimiter, AwsCredentialProviders.secrets(account));
        AwsCredentialsProvider base = AwsCredentialProviders.base(account);
        AwsAccount.AssumeRole role = account.assumeRole();
        credentials = role == null
                ? base
                : AwsCredentialProviders.assumedRole(role, build(StsClient.builder(), stsAddress(), base));
        sts = build(StsClient.builder(), stsAddress(), credentials);
        autoScaling = build(
                AutoScalingClient.builder(),
                address(AutoScalingEndpointProvider.defaultProvider().resolveEndpoint(at -> at.region(region))),
                credentials);
        ec2 = build(
                Ec2Client.builder(),
                address(Ec2EndpointProvider.defaultProvider().resolveEndpoint(at -> at.region(region))),
                credentials);
        eks = build(
                EksClient.builder(),
                address(EksEndpointProvider.defaultProvider().resolveEndpoint(at -> at.region(region))),
                credentials);
        sqs = account.queueAddress().isEmpty()
                ? null
                : build(
                        SqsClient.builder(),
                        address(SqsEndpointProvider.defaultProvider().resolveEndpoint(at -> at.region(region))),
                        credentials);
    }

    public String region() {
        return region.id();
    }

    AwsCredentials credentials() {
        return credentials.resolveCredentials();
    }

    public StsClient sts() {
        return sts;
    }

    public AutoScalingClient autoScaling() {
        return autoScaling;
    }

    public Ec2Client ec2() {
        return ec2;
    }

    public EksClient eks() {
        return eks;
    }

    /** Returns the client for SQS, which only an account with a queue has. */
    public SqsClient sqs() {
        return requireNonNull(sqs);
    }

    /** Returns the Price List API at this address. Null stands for the account's endpoint, or else AWS's own. */
    public PriceListApi priceList(@Nullable String priceEndpoint) {
        return new PriceListApi(
                region(),
                priceEndpoint == null ? endpoint : URI.create(priceEndpoint.strip()),
                credentials,
                transport.http(),
                errors);
    }

    /** Returns AWS's own address for STS, even if the account has another endpoint. */
    URI stsAddress() {
        return address(StsEndpointProvider.defaultProvider().resolveEndpoint(at -> at.region(region)));
    }

    @Override
    public void close() {
        Stream.of(sts, autoScaling, ec2, eks).forEach(client -> client.close());
        Optional.ofNullable(sqs).ifPresent(SqsClient::close);
        transport.close();
    }

    private <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C> C build(
            B builder, URI regional, AwsCredentialsProvider signer) {
        return builder.region(region)
                .endpointOverride(endpoint == null ? regional : endpoint)
                .credentialsProvider(signer)
                .httpClient(transport)
                .defaultsMode(DefaultsMode.STANDARD)
                .dualstackEnabled(false)
                .fipsEnabled(false)
                .overrideConfiguration(settings -> settings.defaultProfileFile(
                                ProfileFile.aggregator().build())
                        .addExecutionInterceptor(errors)
                        // A write is sent once, which rules out the SDK's retries.
                        .retryStrategy(AwsRetryStrategy.doNotRetry()))
                .build();
    }

    private static URI address(CompletableFuture<Endpoint> resolved) {
        return resolved.join().url();
    }
}
