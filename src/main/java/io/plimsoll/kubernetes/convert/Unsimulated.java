package io.plimsoll.kubernetes.convert;

import io.fabric8.kubernetes.api.model.Affinity;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodAffinity;
import io.fabric8.kubernetes.api.model.PodAffinityTerm;
import io.fabric8.kubernetes.api.model.PodAntiAffinity;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Volume;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The hard constraints that placement does not model. */
enum Unsimulated {
    HOST_PORT("a host port"),
    POD_AFFINITY("a required pod affinity"),
    POD_ANTI_AFFINITY("a required pod anti-affinity"),
    TOPOLOGY_SPREAD("a topology spread constraint with DoNotSchedule"),
    VOLUME_CLAIM("a persistent volume claim"),
    INLINE_DISK("an attachable disk"),
    DEVICE_CLAIM("a device claim"),
    UNKNOWN_SELECTOR("a node affinity with an unknown operator or field"),
    UNKNOWN_TOLERATION("a toleration with an unknown operator"),
    UNREADABLE_QUANTITY("a resource request that cannot be read"),
    UNREADABLE_FIELD("a field that cannot be read");

    private final String phrase;

    Unsimulated(String phrase) {
        this.phrase = phrase;
    }

    String phrase() {
        return phrase;
    }

    /** Those that a pod's spec declares. The others turn up while it is converted. */
    static Set<Unsimulated> declaredBy(PodSpec spec) {
        return Stream.of(values())
                .filter(constraint -> constraint.in(spec))
                .collect(Collectors.toCollection(() -> EnumSet.noneOf(Unsimulated.class)));
    }

    static List<PodAffinityTerm> antiAffinity(PodSpec spec) {
        return Optional.ofNullable(spec.getAffinity())
                .map(Affinity::getPodAntiAffinity)
                .map(PodAntiAffinity::getRequiredDuringSchedulingIgnoredDuringExecution)
                .orElse(List.of());
    }

    private boolean in(PodSpec spec) {
        List<Volume> volumes = Fields.list(spec.getVolumes());
        return switch (this) {
            case HOST_PORT -> hasHostPort(spec);
            case POD_AFFINITY -> !affinity(spec).isEmpty();
            case POD_ANTI_AFFINITY -> !antiAffinity(spec).isEmpty();
            case TOPOLOGY_SPREAD ->
                Fields.list(spec.getTopologySpreadConstraints()).stream()
                        .anyMatch(spread -> !"ScheduleAnyway".equals(spread.getWhenUnsatisfiable()));
            case VOLUME_CLAIM ->
                volumes.stream()
                        .anyMatch(volume -> volume.getPersistentVolumeClaim() != null || volume.getEphemeral() != null);
            case INLINE_DISK -> volumes.stream().anyMatch(Unsimulated::attachable);
            case DEVICE_CLAIM -> !Fields.list(spec.getResourceClaims()).isEmpty();
            case UNKNOWN_SELECTOR, UNKNOWN_TOLERATION, UNREADABLE_QUANTITY, UNREADABLE_FIELD -> false;
        };
    }

    private static List<PodAffinityTerm> affinity(PodSpec spec) {
        return Optional.ofNullable(spec.getAffinity())
                .map(Affinity::getPodAffinity)
                .map(PodAffinity::getRequiredDuringSchedulingIgnoredDuringExecution)
                .orElse(List.of());
    }

    /** On the host's network, every container port is a host port. */
    private static boolean hasHostPort(PodSpec spec) {
        Stream<Container> sidecars =
                Fields.list(spec.getInitContainers()).stream().filter(Requests::sidecar);
        return Stream.concat(sidecars, Fields.list(spec.getContainers()).stream())
                .flatMap(container -> Fields.list(container.getPorts()).stream())
                .anyMatch(port -> Fields.number(port.getHostPort()) > 0 || Boolean.TRUE.equals(spec.getHostNetwork()));
    }

    private static boolean attachable(Volume volume) {
        return Stream.of(
                        volume.getAwsElasticBlockStore(),
                        volume.getAzureDisk(),
                        volume.getCinder(),
                        volume.getFc(),
                        volume.getGcePersistentDisk(),
                        volume.getIscsi(),
                        volume.getPortworxVolume(),
                        volume.getRbd(),
                        volume.getVsphereVolume())
                .anyMatch(Objects::nonNull);
    }
}
