package io.plimsoll.cloud.gcp;

import com.google.cloud.compute.v1.InstanceGroupManager;
import com.google.cloud.compute.v1.ManagedInstance;
import com.google.cloud.compute.v1.Operation;
import com.google.cloud.compute.v1.PerInstanceConfig;
import java.util.List;
import java.util.UUID;

/** The calls about managed instance groups, of which Compute Engine has one set for zones and another for regions. */
interface MigCalls {
    List<InstanceGroupManager> list(String project, String location);

    InstanceGroupManager get(Link mig);

    List<ManagedInstance> members(Link mig);

    Operation create(Link mig, List<PerInstanceConfig> vms, UUID requestId);

    /** Takes either URLs or names. Those that are no members, or are leaving, are skipped. */
    Operation delete(Link mig, List<String> vms, UUID requestId);

    /** May return before the operation is done. */
    Operation await(Link mig, String operation);
}
