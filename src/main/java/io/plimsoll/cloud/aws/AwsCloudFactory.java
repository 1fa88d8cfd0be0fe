package io.plimsoll.cloud.aws;

import io.plimsoll.cloud.CallBudget;
import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudAccount;
import io.plimsoll.cloud.CloudFactory;
import java.time.Clock;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Opens AWS accounts. The SDK is loaded with the first. */
@Component
public final class AwsCloudFactory implements CloudFactory {
    @Override
    public Optional<Cloud> open(CloudAccount account, CallBudget budget, Clock clock) {
        return account.settings() instanceof AwsAccount settings
                ? Optional.of(new AwsCloud(account, settings, budget, clock))
                : Optional.empty();
    }
}
