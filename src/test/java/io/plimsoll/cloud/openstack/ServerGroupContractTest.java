package io.plimsoll.cloud.openstack;

import io.plimsoll.cloud.CloudContract;
import io.plimsoll.cloud.CloudRig;
import io.plimsoll.sandbox.SandboxCluster;
import java.time.Clock;

class ServerGroupContractTest extends CloudContract {
    @Override
    protected CloudRig newRig(Clock clock, SandboxCluster nodes) {
        return new OpenstackRig(clock, false);
    }
}
