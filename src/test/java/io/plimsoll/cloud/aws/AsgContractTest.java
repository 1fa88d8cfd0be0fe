package io.plimsoll.cloud.aws;

import io.plimsoll.cloud.CloudContract;
import io.plimsoll.cloud.CloudRig;
import io.plimsoll.sandbox.SandboxCluster;
import java.time.Clock;

class AsgContractTest extends CloudContract {
    @Override
    protected CloudRig newRig(Clock clock, SandboxCluster nodes) {
        return new AwsRig(clock, false);
    }
}
