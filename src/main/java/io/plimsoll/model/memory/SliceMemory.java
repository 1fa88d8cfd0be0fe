package io.plimsoll.model.memory;

import static java.util.Objects.requireNonNullElse;

import io.plimsoll.model.AddedLater;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.PodShape;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The planner's memory of one slice.
 *
 * @param fingerprint the fingerprint of the registered template and the cloud's definition
 * @param definedAt nodes older than this were made from another definition
 * @param protectedMachines the machines on which we have set scale-in protection, or are about to
 * @param machineIds by node UID; empty for a node that has outlived its machine
 * @param boughtAt for each machine without a node: when the scale-up of ours that made it began, or else the epoch
 * @param launchHistory null if its provider has stated no offering
 */
public record SliceMemory(
        String fingerprint,
        Instant definedAt,
        @Nullable LearnedTemplate learned,
        @Nullable TemplateCorrection correction,
        @Nullable Backoff backoff,
        @Nullable Instant grownAt,
        List<String> protectedMachines,
        @AddedLater Map<String, String> machineIds,
        @AddedLater Map<String, Instant> boughtAt,
        @AddedLater @Nullable LaunchHistory launchHistory) {

    /**
     * The node template learnt from the slice's real nodes, without what any of them showed only briefly.
     *
     * @param evidence null if an earlier release learnt the template, since that kept no evidence
     */
    public record LearnedTemplate(
            NodeTemplate template,
            Resources staticPods,
            Map<String, Integer> attachLimits,
            Instant seenAt,
            @AddedLater @Nullable TemplateEvidence evidence) {}

    /**
     * The observations that tell a lasting change in a slice's nodes from a temporary one.
     *
     * @param newestAt when the newest node was made
     * @param newestTaints the taints that the newest node has had ever since it was first seen
     * @param startupTaints the keys of taints that a new node came with and then lost
     * @param laterLabels the keys of labels that the nodes got after they were first seen
     * @param missingSince since when no node, or no new one, has had a learnt label or resource, by its kind and name
     * @param alternative labels and resources that nodes have been seen with, but that the planner does not rely on
     */
    public record TemplateEvidence(
            Instant newestAt,
            List<Taint> newestTaints,
            List<String> startupTaints,
            List<String> laterLabels,
            Map<String, Instant> missingSince,
            NodeTemplate alternative) {
        public static final TemplateEvidence NONE =
                new TemplateEvidence(Instant.EPOCH, List.of(), List.of(), List.of(), Map.of(), NodeTemplate.UNKNOWN);
    }

    /**
     * What a new node really looked like, when it could not take the pods that it was added for.
     *
     * @param failures how many scale-ups in a row ended that way
     * @param nodesSince when the scale-up began; older nodes say nothing about it
     * @param unplacedPods some of those pods. The correction ends when a node could take them
     * @param volumes the largest volume that the node had published room for, in each class that it could not serve
     */
    public record TemplateCorrection(
            NodeTemplate template,
            UUID operationId,
            int failures,
            Instant at,
            @AddedLater @Nullable Instant nodesSince,
            @AddedLater List<PodShape> unplacedPods,
            @AddedLater Map<String, Long> volumes) {
        private static final int MAX_FAILURES = 3;

        public boolean givenUp() {
            return failures >= MAX_FAILURES;
        }

        public TemplateCorrection with(NodeTemplate other, Map<String, Long> itsVolumes) {
            return new TemplateCorrection(other, operationId, failures, at, nodesSince, unplacedPods, itsVolumes);
        }

        public TemplateCorrection withoutFailures() {
            return new TemplateCorrection(template, operationId, 0, at, nodesSince, unplacedPods, volumes);
        }
    }

    public static SliceMemory blank(String fingerprint) {
        return new SliceMemory(fingerprint, Instant.EPOCH, null, null, null, null, List.of(), Map.of(), Map.of(), null);
    }

    public TemplateEvidence evidence() {
        return learned == null ? TemplateEvidence.NONE : requireNonNullElse(learned.evidence(), TemplateEvidence.NONE);
    }

    /** Starts again under a new definition. Earlier labels and devices stay only as a hint, worth one test node. */
    public SliceMemory redefined(String other, Instant at) {
        LearnedTemplate hint = null;
        if (learned != null) {
            NodeTemplate seen = evidence().alternative().overriddenBy(learned.template());
            Map<String, Long> devices = new TreeMap<>(seen.allocatable().amounts());
            devices.keySet().removeIf(name -> !Resources.isExtended(name));
            NodeTemplate alternative = new NodeTemplate(new Resources(devices), seen.labels(), null);
            TemplateEvidence evidence =
                    new TemplateEvidence(Instant.EPOCH, List.of(), List.of(), List.of(), Map.of(), alternative);
            hint = new LearnedTemplate(NodeTemplate.UNKNOWN, Resources.NONE, Map.of(), at, evidence);
        }
        return new SliceMemory(
                other, at, hint, null, null, grownAt, protectedMachines, machineIds, boughtAt, launchHistory);
    }

    /** Keeps a template that an earlier release learnt, whose fingerprint of the same definition was different. */
    public SliceMemory withMigratedFingerprint(String fingerprint) {
        if (learned == null || learned.evidence() != null) {
            return this;
        }
        LearnedTemplate kept = new LearnedTemplate(
                learned.template, learned.staticPods, learned.attachLimits, learned.seenAt, TemplateEvidence.NONE);
        return new SliceMemory(
                fingerprint,
                definedAt,
                kept,
                correction,
                backoff,
                grownAt,
                protectedMachines,
                machineIds,
                boughtAt,
                launchHistory);
    }

    public SliceMemory withLearned(@Nullable LearnedTemplate other) {
        return new SliceMemory(
                fingerprint,
                definedAt,
                other,
                correction,
                backoff,
                grownAt,
                protectedMachines,
                machineIds,
                boughtAt,
                launchHistory);
    }

    public SliceMemory withCorrection(@Nullable TemplateCorrection other) {
        return new SliceMemory(
                fingerprint,
                definedAt,
                learned,
                other,
                backoff,
                grownAt,
                protectedMachines,
                machineIds,
                boughtAt,
                launchHistory);
    }

    public SliceMemory withBackoff(@Nullable Backoff other) {
        return new SliceMemory(
                fingerprint,
                definedAt,
                learned,
                correction,
                other,
                grownAt,
                protectedMachines,
                machineIds,
                boughtAt,
                launchHistory);
    }

    public SliceMemory withGrowthAt(Instant time) {
        return new SliceMemory(
                fingerprint,
                definedAt,
                learned,
                correction,
                backoff,
                time,
                protectedMachines,
                machineIds,
                boughtAt,
                launchHistory);
    }

    public SliceMemory withProtected(List<String> machines) {
        return new SliceMemory(
                fingerprint,
                definedAt,
                learned,
                correction,
                backoff,
                grownAt,
                machines,
                machineIds,
                boughtAt,
                launchHistory);
    }

    public SliceMemory withMachineIds(Map<String, String> machines) {
        return new SliceMemory(
                fingerprint,
                definedAt,
                learned,
                correction,
                backoff,
                grownAt,
                protectedMachines,
                machines,
                boughtAt,
                launchHistory);
    }

    public SliceMemory withBoughtAt(Map<String, Instant> times) {
        return new SliceMemory(
                fingerprint,
                definedAt,
                learned,
                correction,
                backoff,
                grownAt,
                protectedMachines,
                machineIds,
                times,
                launchHistory);
    }

    public LaunchHistory launches() {
        return requireNonNullElse(launchHistory, LaunchHistory.NONE);
    }

    /** Notes what the listing says that the slice launches. It must come before the pass remembers its machines. */
    public SliceMemory withLaunchesOf(Slice listed) {
        LaunchHistory history =
                launches().followedBy(listed, Stream.concat(machineIds.values().stream(), boughtAt.keySet().stream()));
        return new SliceMemory(
                fingerprint,
                definedAt,
                learned,
                correction,
                backoff,
                grownAt,
                protectedMachines,
                machineIds,
                boughtAt,
                history.equals(LaunchHistory.NONE) ? null : history);
    }
}
