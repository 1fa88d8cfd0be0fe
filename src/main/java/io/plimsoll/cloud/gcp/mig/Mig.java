package io.plimsoll.cloud.gcp.mig;

import com.google.cloud.compute.v1.InstanceGroupManager;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.gcp.client.ComputeApi;
import io.plimsoll.cloud.gcp.client.ComputeRef;
import io.plimsoll.model.group.CloudFailure;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A managed instance group (MIG) with all its members, as read at one time. */
public record Mig(ComputeRef ref, InstanceGroupManager manager, List<MigMember> members) {

    public static Mig read(ComputeApi compute, ComputeRef ref) {
        return read(compute, ref, compute.mig(ref));
    }

    /** Reads the members of a MIG that has just been listed. Throws if a stable MIG shows fewer members than its target. */
    static Mig read(ComputeApi compute, ComputeRef ref, InstanceGroupManager manager) {
        Mig mig = withMembers(compute, ref, manager);
        if (mig.hasAllMembers()) {
            return mig;
        }
        // The MIG may have shrunk between the two reads.
        Mig again = withMembers(compute, ref, compute.mig(ref));
        if (again.hasAllMembers()) {
            return again;
        }
        throw CloudException.tryAgain("Compute Engine lists %d of the %d members of %s."
                .formatted(again.members.size(), again.manager.getTargetSize(), ref.name()));
    }

    public List<MigMember> members(MigMember.State state) {
        return members.stream().filter(member -> member.state() == state).toList();
    }

    /** Returns the zones in which it creates VMs. There is at least one. */
    public List<String> zones() {
        List<String> zones = ref.zonal()
                ? List.of(ref.location())
                : manager.getDistributionPolicy().getZonesList().stream()
                        .map(zone -> ComputeRef.lastPart(zone.getZone()))
                        .sorted()
                        .toList();
        if (zones.isEmpty()) {
            throw CloudException.refused("Compute Engine names no zone for " + ref.name() + ".");
        }
        return zones;
    }

    /** Returns whether some VM has yet to get the labels and metadata that the MIG sets for all. */
    public boolean lacksAllInstancesConfig() {
        var config = manager.getStatus().getAllInstancesConfig();
        return config.hasEffective() && !config.getEffective();
    }

    /** Returns how its VMs' names start. A base name may end in a numbering pattern, such as {@code -###[1]}, which is dropped. */
    String vmNamePrefix() {
        return manager.getBaseInstanceName().replaceFirst("-?#.*", "") + "-";
    }

    /** Returns a failure only once every unfilled member has one, so that an old failure is not blamed on a new request. */
    public Optional<CloudFailure> launchFailure() {
        List<MigMember> unfilled = members(MigMember.State.UNFILLED);
        return unfilled.stream().anyMatch(member -> member.failure() == null)
                ? Optional.empty()
                : unfilled.stream()
                        .flatMap(member -> Stream.ofNullable(member.failure()))
                        .findFirst();
    }

    private boolean hasAllMembers() {
        int staying = members.size() - members(MigMember.State.LEAVING).size();
        return !manager.getStatus().getIsStable() || staying >= manager.getTargetSize();
    }

    private static Mig withMembers(ComputeApi compute, ComputeRef ref, InstanceGroupManager manager) {
        List<MigMember> members = compute.members(ref).stream()
                .map(entry -> MigMember.of(entry, manager))
                .toList();
        return new Mig(ref, manager, members);
    }
}
