package io.plimsoll.cloud.aws;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;

/** The credentials that an account starts from. */
final class SignIn {
    private SignIn() {}

    static AwsCredentialsProvider own(AwsAccount account) {
        if (account.usesHostIdentity()) {
            return Host::credentials;
        }
        String id = requireNonNull(account.accessKeyId()).strip();
        String secret = requireNonNull(account.secretAccessKey()).strip();
        String token = Objects.requireNonNullElse(account.sessionToken(), "").strip();
        return StaticCredentialsProvider.create(
                token.isEmpty()
                        ? AwsBasicCredentials.create(id, secret)
                        : AwsSessionCredentials.create(id, secret, token));
    }

    static List<String> secrets(AwsAccount account) {
        return Stream.concat(Stream.ofNullable(account.secretAccessKey()), Stream.ofNullable(account.sessionToken()))
                .map(String::strip)
                .filter(secret -> !secret.isEmpty())
                .toList();
    }

    /** One for the process, made only when an account asks for it. */
    private static final class Host {
        private static final AwsCredentialsProvider CHAIN =
                DefaultCredentialsProvider.builder().build();

        static AwsCredentials credentials() {
            try {
                return CHAIN.resolveCredentials();
            } catch (SdkException none) {
                throw Calls.tryAgain("The host has no AWS credential: none was found in its environment, "
                        + "web identity, profile, container or instance role.");
            }
        }
    }
}
