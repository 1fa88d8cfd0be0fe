package io.plimsoll.model.pod;

import io.plimsoll.model.AddedLater;
import java.time.Duration;
import java.util.List;

/**
 * The annotations and settings of a pod that bear on evicting it.
 *
 * @param consentAnnotation the annotation that gave the consent, as {@code key=value}; empty when unstated
 * @param localVolumes names of the hostPath, ephemeral and disk-backed emptyDir volumes that are neither annotated
 *     as disposable nor known to be
 * @param runsToCompletion its {@code restartPolicy} is {@code Never} or {@code OnFailure}, so it is meant to end by
 *     itself
 * @param emptyDirs those of the local volumes that are emptyDirs
 * @param annotatedVolumes the volumes that its annotation lists as disposable
 */
public record EvictionSettings(
        Consent consent,
        String consentAnnotation,
        List<String> localVolumes,
        Duration gracePeriod,
        @AddedLater boolean runsToCompletion,
        @AddedLater List<String> emptyDirs,
        @AddedLater List<String> annotatedVolumes) {

    public EvictionSettings(
            Consent consent, String consentAnnotation, List<String> localVolumes, Duration gracePeriod) {
        this(consent, consentAnnotation, localVolumes, gracePeriod, false, List.of(), List.of());
    }

    public EvictionSettings withConsent(Consent other, String otherMark) {
        return new EvictionSettings(
                other, otherMark, localVolumes, gracePeriod, runsToCompletion, emptyDirs, annotatedVolumes);
    }

    public EvictionSettings withoutLocalVolumes() {
        return new EvictionSettings(
                consent, consentAnnotation, List.of(), gracePeriod, runsToCompletion, List.of(), annotatedVolumes);
    }

    public enum Consent {
        UNSTATED,
        SAFE,
        NEVER,
        ON_COMPLETION,
        /** A DaemonSet pod that wants to be evicted before its machine goes. */
        BEFORE_DELETION
    }
}
