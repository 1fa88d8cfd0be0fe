package io.plimsoll.cloud.gcp.mig;

import com.google.cloud.compute.v1.InstanceGroupManager;
import com.google.cloud.compute.v1.ManagedInstance;
import io.plimsoll.cloud.gcp.client.ComputeRef;
import io.plimsoll.cloud.gcp.client.GoogleErrors;
import io.plimsoll.cloud.gcp.client.GoogleNameFormat;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.Machine;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One managed instance of a MIG. It gets its name before its VM exists.
 *
 * @param vm null while no zone has been chosen for it
 * @param vmId 0 while there is no VM
 * @param failure why the last attempt to create its VM failed
 */
public record MigMember(
        String name,
        @Nullable ComputeRef vm,
        long vmId,
        State state,
        String action,
        @Nullable CloudFailure failure,
        VmState vmState) {
    /**
     * Describes the member's VM.
     *
     * @param template the URL of the instance template that it has, or is being given; empty if Google does not say
     */
    public record VmState(String template, boolean shuttingDown) {}

    private static final Set<String> CREATING = Set.of("CREATING", "CREATING_WITHOUT_RETRIES");
    private static final Set<String> LEAVING = Set.of("DELETING", "ABANDONING");
    private static final Set<String> STAYING = Set.of(
            "NONE",
            "RECREATING",
            "REFRESHING",
            "RESTARTING",
            "RESUMING",
            "STARTING",
            "STOPPING",
            "SUSPENDING",
            "VERIFYING");
    private static final Set<String> HALTED = Set.of("STOPPED", "STOPPING", "SUSPENDED", "SUSPENDING", "TERMINATED");

    /** A failing attempt to create a VM passes briefly through these statuses, and then through the next set. */
    private static final Set<String> STARTING_UP = Set.of("", "PENDING", "PROVISIONING", "STAGING");

    private static final Set<String> SHUTTING_DOWN = Set.of("STOPPING", "STOPPED", "TERMINATED", "DEPROVISIONING");

    public enum State {
        /** The member counts towards the target, but has no running VM. */
        UNFILLED,
        LIVE,
        LEAVING,
        /** The VM was stopped or suspended on purpose, and does not count towards the target. */
        STANDBY,
        UNKNOWN
    }

    static MigMember of(ManagedInstance entry, InstanceGroupManager mig) {
        ComputeRef vm = entry.getInstance().contains("/zones/") ? ComputeRef.of(entry.getInstance()) : null;
        CloudFailure failure = entry.getLastAttempt().getErrors().getErrorsList().stream()
                .flatMap(error -> GoogleErrors.ofLaunch(error.getCode(), error.getMessage()).stream())
                .min(Comparator.comparing(CloudFailure::kind))
                .orElse(null);
        String name = vm == null ? GoogleNameFormat.RESOURCE.require(entry.getName()) : vm.name();
        return new MigMember(
                name,
                vm,
                entry.getId(),
                state(entry, mig, failure),
                entry.getCurrentAction(),
                failure,
                new VmState(
                        entry.getVersion().getInstanceTemplate(), SHUTTING_DOWN.contains(entry.getInstanceStatus())));
    }

    boolean countsInTarget() {
        return state != State.LEAVING && state != State.STANDBY;
    }

    public Optional<Machine> machine(String project) {
        if (vm == null || state == State.UNFILLED || state == State.STANDBY) {
            return Optional.empty();
        }
        String providerId = "gce://" + project + "/" + vm.location() + "/" + name;
        return Optional.of(new Machine(name, providerId, null, state == State.LEAVING));
    }

    /** Names the member for a deletion: by URL, as a regional MIG requires, or by name while it has no zone. */
    String urlOrName() {
        return vm == null ? name : "zones/" + vm.location() + "/instances/" + name;
    }

    private static State state(ManagedInstance entry, InstanceGroupManager mig, @Nullable CloudFailure failure) {
        String action = entry.getCurrentAction();
        if (LEAVING.contains(action)) {
            return State.LEAVING;
        }
        if (!CREATING.contains(action) && !STAYING.contains(action)) {
            return State.UNKNOWN;
        }
        if (unfilled(entry, failure)) {
            return State.UNFILLED;
        }
        boolean hasStandby = mig.getTargetStoppedSize() + mig.getTargetSuspendedSize() > 0;
        return hasStandby && HALTED.contains(entry.getInstanceStatus()) ? State.STANDBY : State.LIVE;
    }

    private static boolean unfilled(ManagedInstance entry, @Nullable CloudFailure failure) {
        String status = entry.getInstanceStatus();
        if (CREATING.contains(entry.getCurrentAction())) {
            return status.isEmpty()
                    || status.equals("PENDING")
                    || (failure != null && (STARTING_UP.contains(status) || SHUTTING_DOWN.contains(status)));
        }
        // A preempted VM that cannot be recreated counts as unfilled, unless deleting it would lose preserved disks.
        boolean stateful = entry.getPreservedStateFromConfig().getDisksCount()
                        + entry.getPreservedStateFromPolicy().getDisksCount()
                > 0;
        if (!entry.getCurrentAction().equals("RECREATING") || failure == null || stateful) {
            return false;
        }
        // An error other than a quota or a stock-out may be about deleting the old VM, which may then still exist.
        return STARTING_UP.contains(status)
                || (SHUTTING_DOWN.contains(status) && failure.kind() != CloudFailure.Kind.REFUSED);
    }
}
