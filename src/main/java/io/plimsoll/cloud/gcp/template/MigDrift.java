package io.plimsoll.cloud.gcp.template;

import com.google.cloud.compute.v1.InstanceGroupManagerStatus;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.gcp.client.ComputeRef;
import io.plimsoll.cloud.gcp.mig.Mig;
import io.plimsoll.cloud.gcp.mig.MigMember;
import io.plimsoll.model.group.Drift;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Compares the members of one managed instance group with its instance templates.
 *
 * @param inGke whether the MIG belongs to a node pool
 */
public record MigDrift(Mig mig, boolean inGke, MigDefinitions definitions) {
    public Drift of(MigMember member) {
        if (!member.action().equals("NONE")) {
            // The template that Google shows is then the one that it intends.
            return Drift.unknown("Compute Engine is at work on it: " + member.action() + ".");
        }
        if (member.vmState().template().isEmpty()) {
            return Drift.unknown("Compute Engine does not say which instance template it has.");
        }
        try {
            return of(ComputeRef.of(member.vmState().template()));
        } catch (CloudException failure) {
            return Drift.unknown("Its instance template could not be read. "
                    + failure.failure().message());
        }
    }

    private Drift of(ComputeRef own) {
        InstanceGroupManagerStatus status = mig.manager().getStatus();
        List<ComputeRef> wanted = MigDefinitions.templateRefs(mig.manager());
        // The project is left out, since Google gives it sometimes by its id and sometimes by its number.
        if (wanted.stream()
                .anyMatch(ref -> ref.name().equals(own.name()) && ref.location().equals(own.location()))) {
            return mig.lacksAllInstancesConfig()
                    ? Drift.unknown(
                            "Some VMs lack the group's all-instances configuration, and Compute Engine does not say which.")
                    : Drift.CURRENT;
        }
        String difference = "It has the instance template %s, and the group has %s."
                .formatted(own.name(), wanted.stream().map(ComputeRef::name).collect(Collectors.joining(" and ")));
        if (status.getVersionTarget().getIsReached()) {
            // The group is read before its members, and may have been given the template in between.
            return Drift.unknown(difference + " Yet Compute Engine says that the group is up to date.");
        }
        return inGke && isUpdatedInPlace(own)
                ? Drift.unknown(difference
                        + " They have the same image, type and disks, and GKE may have applied the rest in place.")
                : Drift.outdated(difference);
    }

    /** Detects a template such as GKE writes for new labels or taints, which it gives to running nodes too. */
    private boolean isUpdatedInPlace(ComputeRef own) {
        VmTemplate earlier = definitions.earlierTemplate(own);
        return definitions.templates(mig.manager()).stream()
                .anyMatch(template -> !template.differsInHardwareOrImage(earlier));
    }
}
