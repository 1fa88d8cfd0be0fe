package io.plimsoll.model.policy;

import io.plimsoll.model.AddedLater;
import java.time.Duration;

/** The settings for how nodes are drained, and which pods a drain may evict. */
public record DrainPolicy(
        CountOrPercent maxParallel,
        Duration timeout,
        Duration systemPodsMovableAfter,
        boolean evictLocalStorage,
        boolean strandPods,
        @AddedLater PodPolicy pods,
        @AddedLater boolean startFirst) {
    public static final DrainPolicy DEFAULT = new DrainPolicy(
            new CountOrPercent(10, true),
            Duration.ofMinutes(15),
            Duration.ofHours(1),
            false,
            false,
            PodPolicy.DEFAULT,
            true);

    public DrainPolicy with(PodPolicy other) {
        return new DrainPolicy(
                maxParallel, timeout, systemPodsMovableAfter, evictLocalStorage, strandPods, other, startFirst);
    }
}
