package io.plimsoll.cloud.gcp;

import com.google.cloud.compute.v1.InstanceGroupManager;
import com.google.cloud.compute.v1.InstanceGroupManagerStatusVersionTarget;
import io.plimsoll.cloud.gcp.client.ComputeRef;
import io.plimsoll.cloud.gcp.mig.Mig;
import io.plimsoll.cloud.gcp.mig.MigMember;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.Hazard.Stops;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the settings and states of a managed instance group that make scaling it unsafe or impossible. */
final class MigHazards {
    private MigHazards() {}

    static List<Hazard> of(Mig mig) {
        List<Hazard> hazards = new ArrayList<>();
        InstanceGroupManager manager = mig.manager();
        String name = mig.ref().name();
        String update =
                "gcloud compute instance-groups managed update " + mig.ref().gcloudArguments();
        if (redistributes(mig)) {
            hazards.add(new Hazard(
                    ReasonCode.ZONE_REBALANCING,
                    Stops.EVERYTHING,
                    name + " has proactive instance redistribution, which deletes VMs to even out its zones."
                            + " Compute Engine also refuses to create VMs by name in it.",
                    Remedy.of("Turn proactive instance redistribution off.")
                            .withCommand(update + " --instance-redistribution-type=none")));
        }
        if (isRollingUpdate(mig)) {
            hazards.add(Hazard.of(
                    ReasonCode.UPGRADE_IN_PROGRESS,
                    Stops.REMOVAL,
                    "A rolling update is replacing the VMs of " + name + "."));
        }
        if (manager.getTargetSizePolicy().getMode().equals("BULK")) {
            hazards.add(Hazard.ofSetting(
                    Stops.GROWTH,
                    name + " has the target size policy BULK, so it waits until it can create all VMs at once.",
                    "Use a group whose target size policy is INDIVIDUAL."));
        }
        if (manager.getStandbyPolicy().getMode().equals("SCALE_OUT_POOL")
                && manager.getTargetStoppedSize() + manager.getTargetSuspendedSize() > 0) {
            hazards.add(Hazard.ofSetting(
                            Stops.NOTHING,
                            name + " keeps a standby pool, whose VMs may join as nodes and then be stopped undrained.",
                            "Empty the standby pool.")
                    .withCommand(update + " --stopped-size=0 --suspended-size=0"));
        }
        List<MigMember> unknown = mig.members(MigMember.State.UNKNOWN);
        if (!unknown.isEmpty()) {
            MigMember member = unknown.get(0);
            hazards.add(Hazard.ofSetting(
                    Stops.REMOVAL,
                    "%s of %s is in the unknown state '%s'.".formatted(member.name(), name, member.action()),
                    "Wait for that state to pass, or upgrade Plimsoll."));
        }
        return hazards;
    }

    /** Stops a pool's MIG from being scaled on its own, as it does not show when GKE is scaling or upgrading it. */
    static Hazard belongsToGkePool(ComputeRef mig, String pool) {
        return Hazard.ofSetting(
                Stops.EVERYTHING,
                "%s belongs to the GKE node pool %s.".formatted(mig.name(), pool),
                "Register the pool with the provider gkeNodePool instead.");
    }

    /**
     * Detects proactive redistribution. Such a MIG cannot be grown by name, so a removal could not be undone. Growing
     * it by size would let Compute Engine choose VMs to delete: after a stale read, or once a cancelled launch has
     * left its zones uneven.
     */
    private static boolean redistributes(Mig mig) {
        InstanceGroupManager manager = mig.manager();
        // By default, redistribution is proactive and the shape is even.
        return !mig.ref().zonal()
                && !manager.getUpdatePolicy().getInstanceRedistributionType().equals("NONE")
                && Set.of("", "EVEN").contains(manager.getDistributionPolicy().getTargetShape());
    }

    static boolean isRollingUpdate(Mig mig) {
        InstanceGroupManagerStatusVersionTarget version =
                mig.manager().getStatus().getVersionTarget();
        return mig.manager().getUpdatePolicy().getType().equals("PROACTIVE")
                && (mig.lacksAllInstancesConfig() || (version.hasIsReached() && !version.getIsReached()));
    }
}
