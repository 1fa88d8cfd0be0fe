package io.plimsoll.cloud.azure;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.account.CloudFactory;
import io.plimsoll.cloud.transport.CallRateLimiter;
import io.plimsoll.cloud.transport.CloudHttpClient;
import java.time.Clock;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Opens Azure accounts. The SDK is loaded only when there is one. */
@Component
public final class AzureCloudFactory implements CloudFactory {
    @Override
    public Optional<Cloud> open(AccountConfig account, CallRateLimiter rateLimiter, Clock clock) {
        return account.settings() instanceof AzureAccount settings
                ? Optional.of(new AzureCloud(
                        account.name(),
                        settings,
                        account.prices().endpoint(),
                        new CloudHttpClient(account.network(), rateLimiter),
                        clock))
                : Optional.empty();
    }
}
