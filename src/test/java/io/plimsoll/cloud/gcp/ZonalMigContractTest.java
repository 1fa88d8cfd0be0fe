package io.plimsoll.cloud.gcp;

import io.plimsoll.cloud.CloudContract;
import io.plimsoll.cloud.CloudRig;
import io.plimsoll.sandbox.SandboxCluster;
import java.time.Clock;

class ZonalMigContractTest extends CloudContract {
    @Override
    protected CloudRig newRig(Clock clock, SandboxCluster nodes) {
        return new GoogleRig(clock, GoogleRig.Shape.ZONAL);
    }
}
