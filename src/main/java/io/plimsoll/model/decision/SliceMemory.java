package io.plimsoll.model.decision;

import io.plimsoll.model.cluster.Resources;
import io.plimsoll.model.group.NodeTemplate;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of one slice.
 *
 * @param definition the fingerprint of the registered template and the cloud's definition
 * @param definedAt nodes older than this were made from another definition
 * @param protectedMachines those that we have protected from the cloud's own choice, or are about to
 */
public record SliceMemory(
        String definition,
        Instant definedAt,
        @Nullable Sample sample,
        @Nullable Correction correction,
        @Nullable Backoff backoff,
        @Nullable Instant grownAt,
        List<String> protectedMachines) {

    /** What the slice's usable nodes had in common when there last were any. */
    public record Sample(
            NodeTemplate template, Resources staticPods, Map<String, Integer> attachLimits, Instant seenAt) {}

    /**
     * What a bought node really looked like, when it could not take the pods it was bought for.
     *
     * @param failures how many purchases in a row ended so
     */
    public record Correction(NodeTemplate template, UUID operationId, int failures, Instant at) {
        private static final int MOST_FAILURES = 3;

        public boolean givenUp() {
            return failures >= MOST_FAILURES;
        }
    }

    public SliceMemory withSample(@Nullable Sample other) {
        return new SliceMemory(definition, definedAt, other, correction, backoff, grownAt, protectedMachines);
    }

    public SliceMemory withCorrection(@Nullable Correction other) {
        return new SliceMemory(definition, definedAt, sample, other, backoff, grownAt, protectedMachines);
    }

    public SliceMemory withBackoff(@Nullable Backoff other) {
        return new SliceMemory(definition, definedAt, sample, correction, other, grownAt, protectedMachines);
    }

    public SliceMemory withGrowthAt(Instant time) {
        return new SliceMemory(definition, definedAt, sample, correction, backoff, time, protectedMachines);
    }

    public SliceMemory withProtected(List<String> machines) {
        return new SliceMemory(definition, definedAt, sample, correction, backoff, grownAt, machines);
    }
}
