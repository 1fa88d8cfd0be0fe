package io.plimsoll.cloud.azure;

import com.azure.resourcemanager.compute.fluent.models.VirtualMachineScaleSetVMInner;
import com.azure.resourcemanager.compute.models.ImageReference;
import com.azure.resourcemanager.compute.models.Sku;
import com.azure.resourcemanager.compute.models.StorageProfile;
import com.azure.resourcemanager.compute.models.VirtualMachineScaleSetStorageProfile;
import com.azure.resourcemanager.compute.models.VirtualMachineScaleSetVMProfile;
import io.plimsoll.model.group.Drift;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the parts of a VM's model that show whether it needs replacing. A text is empty if Azure does not give it.
 *
 * @param latest whether Azure says that the VM has its scale set's latest model; null if it does not say
 * @param image in lower case, and without a version where that is {@code latest}
 */
record VmModel(@Nullable Boolean latest, String size, String image) {
    static VmModel of(VirtualMachineScaleSetVMInner vm) {
        return new VmModel(
                vm.latestModelApplied(),
                Optional.ofNullable(vm.sku()).map(Sku::name).orElse(""),
                Optional.ofNullable(vm.storageProfile())
                        .map(StorageProfile::imageReference)
                        .map(VmModel::name)
                        .orElse(""));
    }

    /** Judges the VM. A new tag, identity or load balancer clears Azure's flag too, so that alone proves nothing. */
    Drift driftFrom(ScaleSet set) {
        if (latest == null) {
            return Drift.unknown("Azure does not say whether it has the scale set's latest model.");
        }
        if (latest) {
            return Drift.CURRENT;
        }
        if (!size.isEmpty() && !size.equalsIgnoreCase(set.size())) {
            return Drift.outdated("It has the size %s, and the scale set has %s.".formatted(size, set.size()));
        }
        String wanted = set.profile()
                .map(VirtualMachineScaleSetVMProfile::storageProfile)
                .map(VirtualMachineScaleSetStorageProfile::imageReference)
                .map(VmModel::name)
                .orElse("");
        return mayBeVersionOf(image, wanted) || mayBeVersionOf(wanted, image)
                ? Drift.unknown(
                        "It lacks the scale set's latest model, but neither its size nor its image is seen to differ.")
                : Drift.outdated("It has the image %s, and the scale set has %s.".formatted(image, wanted));
    }

    private static boolean mayBeVersionOf(String versioned, String plain) {
        return plain.isEmpty() || (versioned + "/").startsWith(plain + "/");
    }

    private static String name(ImageReference image) {
        String name = Stream.of(image.id(), image.sharedGalleryImageId(), image.communityGalleryImageId())
                .filter(Objects::nonNull)
                .findFirst()
                .orElseGet(() -> Stream.of(image.publisher(), image.offer(), image.sku(), image.version())
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining("/")));
        return AzureNames.lowerCase(name).replaceFirst("(/versions)?/latest$", "");
    }
}
