package io.plimsoll.cloud.azure;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.azure.resourcemanager.compute.fluent.models.VirtualMachineScaleSetVMInner;
import com.azure.resourcemanager.compute.fluent.models.VirtualMachineScaleSetVMInstanceViewInner;
import com.azure.resourcemanager.compute.models.InstanceViewStatus;
import com.azure.resourcemanager.compute.models.VirtualMachineScaleSetVMProtectionPolicy;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.Machine;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Describes one instance of a scale set, which may have failed to become a machine.
 *
 * @param provisioned whether its last operation has succeeded
 * @param failure set if it never started, and never will
 */
record ScaleSetInstance(
        Machine machine,
        String instanceId,
        VmModel model,
        boolean provisioned,
        @Nullable Instant created,
        @Nullable CloudFailure failure) {
    private static final String FAILED = "ProvisioningState/failed";

    /** A failure after this is that of a later start or update, of a VM that may have been a node. */
    private static final Duration MAX_LAUNCH_TIME = Duration.ofMinutes(30);

    /** A VM does not join if one of these steps fails. Others, such as monitoring agents, may fail harmlessly. */
    private static final Pattern SETUP = Pattern.compile("(?i)^OSProvisioning|vmssCSE|CustomScript");

    static ScaleSetInstance of(VirtualMachineScaleSetVMInner vm) {
        // The id has part of the VM's unique id, since Azure may give a deleted instance's number and name to a new
        // one.
        String id = AzureNames.lowerCase(
                vm.name() + (vm.vmId() == null ? "" : "." + vm.vmId().replaceFirst("-.*", "")));
        // Failed is only the outcome of the last operation: a VM that serves pods can be Failed too.
        boolean started =
                statuses(vm).stream().anyMatch(status -> status.code().matches("PowerState/(?!deallocated).*"));
        Optional<CloudFailure> failure = failureAtLaunch(vm);
        CloudFailure setupFailure = failure.filter(
                        found -> started && SETUP.matcher(found.message()).find())
                .map(found -> CloudFailure.of(
                        CloudFailure.Kind.REFUSED, "Azure could not set up " + vm.name() + ". " + found.message()))
                .orElse(null);
        return new ScaleSetInstance(
                new Machine(
                        id,
                        "azure://" + AzureNames.lowerCase(vm.id()),
                        null,
                        "Deleting".equalsIgnoreCase(vm.provisioningState()),
                        false,
                        setupFailure,
                        protection(vm.protectionPolicy()),
                        null,
                        null),
                requireNonNull(vm.instanceId()),
                VmModel.of(vm),
                "Succeeded".equalsIgnoreCase(vm.provisioningState()),
                Optional.ofNullable(vm.timeCreated())
                        .map(OffsetDateTime::toInstant)
                        .orElse(null),
                started ? null : failure.orElse(null));
    }

    String id() {
        return machine.id();
    }

    boolean lacksLatestModel() {
        return Boolean.FALSE.equals(model.latest());
    }

    boolean deleting() {
        return machine.deleting();
    }

    private static @Nullable String protection(@Nullable VirtualMachineScaleSetVMProtectionPolicy policy) {
        if (policy != null && Boolean.TRUE.equals(policy.protectFromScaleSetActions())) {
            return "the instance protection protectFromScaleSetActions";
        }
        return policy != null && Boolean.TRUE.equals(policy.protectFromScaleIn())
                ? "the instance protection protectFromScaleIn"
                : null;
    }

    private static Optional<CloudFailure> failureAtLaunch(VirtualMachineScaleSetVMInner vm) {
        OffsetDateTime created = vm.timeCreated();
        if (created == null || !"Failed".equalsIgnoreCase(vm.provisioningState())) {
            return Optional.empty();
        }
        return statuses(vm).stream()
                .filter(status -> status.code().startsWith(FAILED))
                .filter(status -> status.time() != null && status.time().isBefore(created.plus(MAX_LAUNCH_TIME)))
                .findFirst()
                .map(status -> AzureErrors.of(
                        status.code().substring(status.code().lastIndexOf('/') + 1),
                        requireNonNullElse(status.message(), "")));
    }

    private static List<InstanceViewStatus> statuses(VirtualMachineScaleSetVMInner vm) {
        return Optional.ofNullable(vm.instanceView())
                .map(VirtualMachineScaleSetVMInstanceViewInner::statuses)
                .orElse(List.of());
    }
}
