package io.plimsoll.cloud.gcp;

import com.google.cloud.compute.v1.AttachedDisk;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.CloudFailure.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names Compute Engine's quotas, alike for a VM that counts against one and for an error that says it is used up. */
final class Quotas {
    private static final Pattern EXCEEDED = Pattern.compile("Quota '(\\w+)' exceeded");
    private static final Set<String> GLOBAL = Set.of("CPUS_ALL_REGIONS", "GPUS_ALL_REGIONS");

    /** The other families have a quota each. */
    private static final Set<String> PLAIN_CPUS = Set.of("n1", "e2", "f1", "g1");

    private Quotas() {}

    static Stream<String> of(Link mig, Vm vm) {
        VmTemplate template = vm.template();
        String spot = template.spot() ? "PREEMPTIBLE_" : "";
        List<String> metrics = new ArrayList<>(List.of("CPUS_ALL_REGIONS", "INSTANCES"));
        metrics.add(template.spot() ? "PREEMPTIBLE_CPUS" : cpus(vm));
        for (String gpu : template.gpus(vm.type()).keySet()) {
            metrics.add(spot + gpu.replace("tesla-", "").replace('-', '_').toUpperCase(Locale.ROOT) + "_GPUS");
            metrics.add("GPUS_ALL_REGIONS");
        }
        for (AttachedDisk disk : template.properties().getDisksList()) {
            switch (Link.lastPart(disk.getInitializeParams().getDiskType())) {
                case "pd-standard" -> metrics.add("DISKS_TOTAL_GB");
                case "pd-ssd", "pd-balanced" -> metrics.add("SSD_TOTAL_GB");
                default -> {}
            }
        }
        if (template.properties().getNetworkInterfacesList().stream()
                .anyMatch(nic -> nic.getAccessConfigsCount() > 0)) {
            metrics.add("IN_USE_ADDRESSES");
        }
        return metrics.stream().map(metric -> name(mig, metric));
    }

    /** Fills in which quota it is, where the message says. */
    static CloudFailure named(Link mig, CloudFailure failure) {
        Matcher metric = EXCEEDED.matcher(failure.message());
        return failure.kind() == Kind.QUOTA && metric.find()
                ? new CloudFailure(Kind.QUOTA, failure.message(), name(mig, metric.group(1)))
                : failure;
    }

    private static String cpus(Vm vm) {
        return PLAIN_CPUS.contains(vm.family()) ? "CPUS" : vm.family().toUpperCase(Locale.ROOT) + "_CPUS";
    }

    private static String name(Link mig, String metric) {
        return String.join(
                "/", mig.project(), GLOBAL.contains(metric) ? Link.GLOBAL : Link.regionOf(mig.location()), metric);
    }
}
