package io.plimsoll.cloud.aws;

import com.google.common.collect.Lists;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.aws.client.AwsClients;
import io.plimsoll.cloud.aws.group.Asg;
import io.plimsoll.cloud.aws.group.AsgReader;
import java.util.List;
import software.amazon.awssdk.services.autoscaling.model.Instance;

/**
 * Changes the size of Auto Scaling groups, each time from a read made just before.
 *
 * <p>AWS must not get to choose a machine to terminate. So a removal names its machine, and lowers the desired
 * capacity in the same call. A trim lowers it only while every member is protected from scale-in, which leaves only a
 * machine launched since the read at risk.
 */
record AsgResizer(AwsClients aws, AsgReader asgReader) {
    private static final int PROTECTION_BATCH_SIZE = 50;

    void raiseTo(Asg group, int size) {
        if (size > group.desired()) {
            setDesired(group, size);
            asgReader.unconfirmedScaleUps().recordRaise(group, size);
        }
    }

    /**
     * Terminates the machine only if it is a live member. AWS's call names no group, and may lower the desired
     * capacity again for a machine that is already terminating.
     */
    void remove(Asg group, String machineId) {
        // The desired capacity of a group above it has already been lowered for this machine.
        terminate(group, machineId, /* decrement= */ group.target() <= group.desired());
    }

    /** Keeps a desired capacity that is at the minimum, since AWS would refuse the whole call. */
    void removeAtMinimum(Asg group, String machineId) {
        terminate(
                group,
                machineId,
                group.target() <= group.desired()
                        && group.desired() > group.described().minSize());
    }

    private void terminate(Asg group, String machineId, boolean decrement) {
        if (group.live().stream().map(Instance::instanceId).noneMatch(machineId::equals)) {
            return;
        }

        try {
            aws.autoScaling()
                    .terminateInstanceInAutoScalingGroup(
                            request -> request.instanceId(machineId).shouldDecrementDesiredCapacity(decrement));
            if (decrement) {
                asgReader.unconfirmedScaleUps().recordDecrement(group);
            }
        } catch (CloudException failure) {
            if (!failure.failure().message().contains("No managed instance found")) {
                throw failure;
            }
        }
    }

    /**
     * Lowers the size if every machine is protected. The planner sets that protection, so that it can lift it later.
     */
    void trimUnfilled(Asg group) {
        if (lowestSafeSize(group) >= group.desired()) {
            return;
        }
        if (asgReader.unconfirmedScaleUps().contains(group)) {
            throw CloudException.tryAgain(
                    "AWS does not show the last growth of %s yet, so it may have machines that are not listed."
                            .formatted(group.name()));
        }
        if (!group.allProtected() || !group.inUnknownStates().isEmpty()) {
            throw CloudException.tryAgain(
                    "%s has a machine that is not protected yet, which AWS could delete if the size were lowered."
                            .formatted(group.name()));
        }
        setDesired(group, lowestSafeSize(group));
        raiseForLateArrivals(group);
    }

    void protect(String group, List<String> machineIds, boolean on) {
        for (List<String> batch : Lists.partition(machineIds, PROTECTION_BATCH_SIZE)) {
            aws.autoScaling()
                    .setInstanceProtection(request -> request.autoScalingGroupName(group)
                            .instanceIds(batch)
                            .protectedFromScaleIn(on));
        }
    }

    /** Raises the size again for machines that came between the read and the write, or AWS would terminate as many. */
    private void raiseForLateArrivals(Asg lowered) {
        try {
            Asg group = reread(lowered);
            raiseTo(group, Math.min(group.live().size(), lowered.desired()));
        } catch (CloudException failure) {
            throw CloudException.unknownOutcome("The size was lowered, and could not be checked. "
                    + failure.failure().message());
        }
    }

    private void setDesired(Asg group, int size) {
        aws.autoScaling()
                .setDesiredCapacity(request -> request.autoScalingGroupName(group.name())
                        .desiredCapacity(size)
                        .honorCooldown(false));
    }

    private Asg reread(Asg group) {
        return asgReader
                .read(group.name())
                .orElseThrow(() -> CloudException.tryAgain("AWS no longer lists " + group.name() + "."));
    }

    private static int lowestSafeSize(Asg group) {
        return Math.max(group.live().size(), group.described().minSize());
    }
}
