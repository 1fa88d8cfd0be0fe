package io.plimsoll.cloud.azure;

import io.plimsoll.model.group.CloudFailure.Kind;
import io.plimsoll.model.group.Machine;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Fakes a Uniform scale set. Its instances appear as soon as the capacity rises, and start or fail in {@link #settle}.
 */
final class FakeScaleSet {
    static final Map<Kind, List<String>> ERRORS = Map.of(
            Kind.STOCK_OUT,
            List.of(
                    "ZonalAllocationFailed",
                    "We do not have sufficient capacity for the requested VM size in this zone."),
            Kind.QUOTA,
            List.of(
                    "OperationNotAllowed",
                    "Operation could not be completed as it results in exceeding approved standardDSv5Family Cores quota."),
            Kind.REFUSED,
            List.of("SubnetIsFull", "Subnet nodes does not have enough capacity for 2 IP addresses."));

    final String name;
    final ObjectNode model;
    final List<Vm> vms = new ArrayList<>();
    final ObjectNode operation = FakeAzure.json("{}");
    String resourceGroup = FakeAzure.GROUP;
    int capacity;
    int launched;
    int version;

    @Nullable
    Kind launchError;

    boolean failuresVanish;
    boolean scriptFails;
    boolean slowDeletions;
    boolean countsDeletions;
    Runnable beforeWriting = () -> {};

    private final Clock clock;
    private int numbers;

    /**
     * Fakes an instance. {@code state} is its provisioning state, and {@code power} the last part of its PowerState
     * code.
     */
    final class Vm {
        int number = numbers++;
        final UUID vmId = UUID.nameUUIDFromBytes((name + number).getBytes(StandardCharsets.UTF_8));
        Instant created = clock.instant();
        String state = "Creating";

        @Nullable
        String power;

        List<String> error = List.of();
        boolean latest = true;
        final JsonNode sku = model.path("sku").deepCopy();
        final JsonNode storage =
                model.at("/properties/virtualMachineProfile/storageProfile").deepCopy();
        boolean unlisted;
        String protection = "";

        Vm start() {
            state = "Succeeded";
            power = "running";
            launched++;
            return this;
        }

        Vm fail(Kind kind) {
            state = "Failed";
            error = ERRORS.get(kind);
            return this;
        }

        /** It boots, and then one of its extensions fails. */
        Vm failExtension(String extension) {
            start();
            state = "Failed";
            error = List.of(
                    "VMExtensionProvisioningError",
                    "VM has reported a failure when processing extension '%s'. Error message: \"Enable failed: failed to execute command: command terminated with exit status=50\n[stdout]\n+ TOKEN=abcdef.0123456789abcdef\""
                            .formatted(extension));
            return this;
        }

        String machineId() {
            return name + "_" + number + "." + vmId.toString().substring(0, 8);
        }

        /** Compute gives the resource group in upper case here. */
        String resourceId() {
            return id().replace(FakeAzure.GROUP, FakeAzure.GROUP.toUpperCase(Locale.ROOT)) + "/virtualMachines/"
                    + number;
        }

        ObjectNode describe(boolean withView) {
            ObjectNode vm = FakeAzure.json("{}")
                    .put("name", name + "_" + number)
                    .put("id", resourceId())
                    .put("instanceId", "" + number);
            ObjectNode properties = vm.putObject("properties")
                    .put("vmId", vmId.toString())
                    .put("provisioningState", state)
                    .put("latestModelApplied", latest)
                    .put("timeCreated", created.toString());
            vm.set("sku", sku);
            properties.set("storageProfile", storage);
            if (!protection.isEmpty()) {
                properties.putObject("protectionPolicy").put(protection, true);
            }
            if (withView) {
                ArrayNode statuses = properties.putObject("instanceView").putArray("statuses");
                ObjectNode status =
                        statuses.addObject().put("time", clock.instant().toString());
                if (state.equals("Failed")) {
                    status.put("code", "ProvisioningState/failed/" + error.get(0))
                            .put("message", error.get(1));
                } else {
                    status.put("code", "ProvisioningState/" + state.toLowerCase(Locale.ROOT));
                }
                Optional.ofNullable(power)
                        .ifPresent(code -> statuses.addObject().put("code", "PowerState/" + code));
            }
            return vm;
        }
    }

    FakeScaleSet(String name, Clock clock) {
        this.name = name;
        this.clock = clock;
        this.model = FakeAzure.json("""
                {'name': '%s', 'id': '%s', 'location': 'westeurope', 'zones': ['1'], 'tags': {},
                 'sku': {'name': 'Standard_D4s_v5', 'tier': 'Standard'},
                 'properties': {'orchestrationMode': 'Uniform', 'overprovision': false, 'upgradePolicy': {'mode': 'Manual'},
                  'virtualMachineProfile': {'storageProfile': {'osDisk': {'osType': 'Linux', 'diskSizeGB': 128}}}}}
                """.formatted(name, id()));
    }

    String id() {
        return FakeAzure.SUBSCRIPTION_PATH + "/resourceGroups/" + resourceGroup
                + "/providers/Microsoft.Compute/virtualMachineScaleSets/" + name;
    }

    /** Merges these fields into its model. */
    FakeScaleSet with(String fields) {
        FakeAzure.merge(model, fields);
        return this;
    }

    /** Changes its model, which its VMs then lack. */
    void change(String fields) {
        with(fields);
        version++;
        vms.forEach(vm -> vm.latest = false);
    }

    void useImage(String reference) {
        model.withObject("/properties/virtualMachineProfile/storageProfile").remove("imageReference");
        change("{'properties': {'virtualMachineProfile': {'storageProfile': {'imageReference': %s}}}}"
                .formatted(reference));
    }

    Vm add() {
        Vm vm = new Vm();
        vms.add(vm);
        capacity++;
        version++;
        return vm;
    }

    String etag() {
        return "\"" + version + "\"";
    }

    ObjectNode describe() {
        ObjectNode set = model.deepCopy().put("etag", etag()).put("id", id());
        boolean busy = vms.stream().anyMatch(vm -> vm.state.matches("Creating|Deleting"));
        set.withObject("/sku").put("capacity", capacity);
        set.withObject("/properties").put("provisioningState", busy ? "Updating" : "Succeeded");
        return set;
    }

    List<Machine> running() {
        return vms.stream()
                .filter(vm -> vm.state.equals("Succeeded"))
                .map(vm ->
                        new Machine(vm.machineId(), "azure://" + vm.resourceId().toLowerCase(Locale.ROOT), null, false))
                .toList();
    }

    void resize(int wanted) {
        capacity = (int) vms.stream().filter(vm -> !vm.state.equals("Deleting")).count();
        while (capacity < wanted) {
            add();
        }
        operation.removeAll().put("status", "InProgress");
    }

    void delete(int number) {
        vms.stream().filter(vm -> vm.number == number).forEach(vm -> {
            vm.state = "Deleting";
            capacity -= countsDeletions ? 0 : 1;
            version++;
        });
    }

    void settle() {
        for (Vm vm : List.copyOf(vms)) {
            if (vm.state.equals("Creating") && scriptFails) {
                vm.failExtension("vmssCSE");
            } else if (vm.state.equals("Creating") && launchError == null) {
                vm.start();
                operation.put("status", "Succeeded");
            } else if (vm.state.equals("Creating")) {
                vm.fail(launchError);
                operation
                        .put("status", "Failed")
                        .putObject("error")
                        .put("code", vm.error.get(0))
                        .put("message", vm.error.get(1));
                if (failuresVanish) {
                    vms.remove(vm);
                    capacity--;
                }
            } else if (vm.state.equals("Deleting") && !slowDeletions) {
                vms.remove(vm);
                capacity -= countsDeletions ? 1 : 0;
            }
        }
    }
}
