package io.plimsoll.kubernetes.convert;

import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Volume;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.EvictionSettings.Consent;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads what a pod says about being evicted. */
final class EvictionTermsConverter {

    private static final String SAFE_TO_EVICT = ApiFields.AUTOSCALER + "safe-to-evict";
    private static final String DISPOSABLE = ApiFields.AUTOSCALER + "safe-to-evict-local-volumes";
    private static final String EVICT_DAEMON = ApiFields.AUTOSCALER + "enable-ds-eviction";
    private static final long DEFAULT_GRACE_SECONDS = 30;

    /** The field takes any 64-bit number, which no clock could add. */
    private static final long MAX_GRACE_SECONDS = Integer.MAX_VALUE;

    private EvictionTermsConverter() {}

    static boolean forbidsEviction(Map<String, String> annotations) {
        Consent consent = consent(ApiFields.text(annotations.get(SAFE_TO_EVICT)));
        return consent == Consent.NEVER || consent == Consent.ON_COMPLETION;
    }

    static EvictionSettings terms(Map<String, String> annotations, PodSpec spec, boolean daemon) {
        List<String> annotated = Stream.of(
                        ApiFields.text(annotations.get(DISPOSABLE)).split(",", -1))
                .filter(name -> !name.isEmpty())
                .toList();
        Set<String> listed = Set.copyOf(annotated);
        DisposableEmptyDirs disposable = new DisposableEmptyDirs(spec);
        List<Volume> local = ApiFields.list(spec.getVolumes()).stream()
                .filter(volume -> local(volume) && !listed.contains(name(volume)))
                .filter(volume -> volume.getEmptyDir() == null || !disposable.contains(name(volume)))
                .toList();
        long seconds = Objects.requireNonNullElse(spec.getTerminationGracePeriodSeconds(), DEFAULT_GRACE_SECONDS);
        EvictionSettings unstated = new EvictionSettings(
                Consent.UNSTATED,
                "",
                local.stream().map(EvictionTermsConverter::name).toList(),
                Duration.ofSeconds(Math.max(0, Math.min(seconds, MAX_GRACE_SECONDS))),
                "Never".equals(spec.getRestartPolicy()) || "OnFailure".equals(spec.getRestartPolicy()),
                local.stream()
                        .filter(volume -> volume.getEmptyDir() != null)
                        .map(EvictionTermsConverter::name)
                        .toList(),
                annotated);
        Optional<String> doNotDisrupt = ApiFields.doNotDisrupt(annotations);
        if (doNotDisrupt.isPresent()) {
            return unstated.withConsent(Consent.NEVER, doNotDisrupt.get());
        }
        if (daemon && "true".equals(annotations.get(EVICT_DAEMON)) && !forbidsEviction(annotations)) {
            return unstated.withConsent(Consent.BEFORE_DELETION, EVICT_DAEMON + "=true");
        }
        String value = ApiFields.text(annotations.get(SAFE_TO_EVICT));
        Consent consent = consent(value);
        return consent == Consent.UNSTATED ? unstated : unstated.withConsent(consent, SAFE_TO_EVICT + "=" + value);
    }

    private static String name(Volume volume) {
        return ApiFields.text(volume.getName());
    }

    private static Consent consent(String value) {
        return switch (value) {
            case "true" -> Consent.SAFE;
            case "false" -> Consent.NEVER;
            case "on-completion" -> Consent.ON_COMPLETION;
            default -> Consent.UNSTATED;
        };
    }

    private static boolean local(Volume volume) {
        return volume.getHostPath() != null
                || volume.getEphemeral() != null
                || (volume.getEmptyDir() != null
                        && !"Memory".equals(volume.getEmptyDir().getMedium()));
    }
}
