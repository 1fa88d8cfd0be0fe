package io.plimsoll.cloud.account;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.gcp.GcpAccount;
import io.plimsoll.cloud.price.PriceSettings;
import io.plimsoll.cloud.transport.CallRateLimiter;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.testing.cloud.ReadOnlyCloud;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CloudsTest {
    private final List<String> log = new ArrayList<>();
    private Runnable duringCall = () -> {};
    private final Clouds clouds = new Clouds(List.of(new HostIdentityPolicy(false), this::open), Clock.systemUTC());

    @Test
    void newCredentialsTakeOverAndTheOldClientClosesAfterItsLastCall() {
        Cloud cloud = clouds.of(account(1, false));
        duringCall = () -> clouds.of(account(2, false));
        cloud.identity();

        clouds.of(account(1, false));
        cloud.identity();

        assertThat(log).containsExactly("called 1", "closed 1", "called 2");
    }

    @Test
    void theHostsIdentityIsNotOpenedOnceItIsNoLongerAllowed() {
        assertThatThrownBy(() -> clouds.of(account(1, true)).identity())
                .hasMessageContaining("PLIMSOLL_ALLOW_HOST_IDENTITY");
        assertThat(log).isEmpty();
    }

    @Test
    void anUnforeseenFailureLeavesTheOutcomeOpenAndQuotesNothing() {
        duringCall = () -> {
            throw new IllegalStateException("secret");
        };

        CloudFailure failure = catchThrowableOfType(
                        CloudException.class, () -> clouds.of(account(1, false)).identity())
                .failure();

        assertThat(failure.kind()).isEqualTo(CloudFailure.Kind.UNKNOWN_OUTCOME);
        assertThat(failure.message()).contains("IllegalStateException").doesNotContain("secret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://169.254.0.7/", "https://[fe80::7]/", "http://2851995655/"})
    void aLinkLocalAddressIsRefusedWithoutAConnection(String url) {
        assertThatThrownBy(() -> Networks.DIRECT.checkAddress(URI.create(url))).hasMessageContaining("link-local");
    }

    private static AccountConfig account(long generation, boolean hostIdentity) {
        return new AccountConfig(
                new UUID(0, 1),
                "main",
                generation,
                new GcpAccount("project-1", null, hostIdentity, null),
                Networks.DIRECT,
                5,
                PriceSettings.DEFAULT);
    }

    private Optional<Cloud> open(AccountConfig account, CallRateLimiter rateLimiter, Clock clock) {
        return Optional.of(new ReadOnlyCloud() {
            @Override
            public String identity() {
                duringCall.run();
                log.add("called " + account.generation());
                return "";
            }

            @Override
            public void close() {
                log.add("closed " + account.generation());
            }
        });
    }
}
