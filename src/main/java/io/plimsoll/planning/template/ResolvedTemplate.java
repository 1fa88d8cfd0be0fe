package io.plimsoll.planning.template;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.memory.SliceMemory;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.node.ZoneLabels;
import io.plimsoll.model.pod.DaemonSet;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.scheduling.ExpectedVolumes;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.NodeFacts;
import io.plimsoll.scheduling.Placement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a slice's next node is expected to be.
 *
 * @param zones where the cloud picks the zone, the labels of each that it may pick; otherwise one empty set
 * @param zoneAliases the labels that the node is expected to get with its zone as their value
 * @param volumes null if it stands for a node that exists
 * @param warnings where real nodes have overruled the registered template
 */
public record ResolvedTemplate(
        NodeTemplate template,
        List<Taint> lastingTaints,
        List<Map<String, String>> zones,
        List<String> zoneAliases,
        List<DaemonSet> daemonSets,
        Resources staticPods,
        Map<String, Integer> attachLimits,
        @Nullable ExpectedVolumes volumes,
        Price price,
        List<Reason> warnings) {
    /** How long what real nodes showed overrules the registered template, once there are no such nodes. */
    public static final Duration LEARNT_TEMPLATE_TTL = Duration.ofHours(24);

    private static final String INSTANCE_TYPE_LABEL = "node.kubernetes.io/instance-type";
    private static final List<Map<String, String>> NO_CHOICE = List.of(Map.of());

    public static ResolvedTemplate of(TemplateSource slice, Snapshot snapshot) {
        GroupSettings settings = slice.settings();
        SliceMemory.LearnedTemplate sample = slice.memory().learned();
        SliceMemory.TemplateCorrection correction = slice.memory().correction();
        List<Reason> warnings = new ArrayList<>();

        NodeTemplate template = slice.listed().definition().template();
        if (sample != null) {
            template = template.overriddenBy(sample.template());
        }
        template = template.overriddenBy(settings.template());
        if (sample != null && snapshot.now().isBefore(sample.seenAt().plus(LEARNT_TEMPLATE_TTL))) {
            template = lowered(template, sample.template().allocatable(), settings, warnings);
        }
        List<Map<String, String>> zones = slice.listed().definition().zones();
        if (correction != null) {
            template = correction.template();
            warnings.add(mismatch(
                    settings,
                    correction.givenUp() && !zones.isEmpty()
                            ? "%d times in a row the cloud put a node of %s where its pods could not use it, so no zone is counted on."
                                    .formatted(correction.failures(), slice.displayName())
                            : "A new node of %s could not take the pods it was bought for, so it stands in for the template."
                                    .formatted(slice.displayName())));
        }
        // That the nodes so far are all in one zone promises nothing about the next.
        Map<String, String> labels = new HashMap<>(template.labels());
        zones.forEach(zone -> labels.keySet().removeAll(zone.keySet()));
        if (zones.stream().anyMatch(zone -> zone.containsKey(Node.ZONE_LABEL))) {
            ZoneLabels.ALIASES.forEach(labels::remove);
        }
        boolean countsOnZones = !zones.isEmpty() && (correction == null || !correction.givenUp());
        return of(new NodeTemplate(template.allocatable(), labels, template.taints()), slice, snapshot)
                .with(countsOnZones ? zones : NO_CHOICE, zoneAliases(slice.memory()), warnings)
                .expecting(new ExpectedVolumes(
                        slice.largestPublishedVolumes(), correction == null ? Map.of() : correction.volumes()));
    }

    /** Resolves a slice whose nodes look exactly like the given template. */
    public static ResolvedTemplate of(NodeTemplate template, TemplateSource slice, Snapshot snapshot) {
        GroupSettings settings = slice.settings();
        SliceMemory.LearnedTemplate sample = slice.memory().learned();
        return new ResolvedTemplate(
                template,
                TransientTaints.without(template.knownTaints(), settings.policy()),
                NO_CHOICE,
                List.of(),
                snapshot.cluster().daemonSets(),
                sample == null ? Resources.NONE : sample.staticPods(),
                attachLimits(template, sample, slice.listed().definition().attachLimits(), snapshot),
                ExpectedVolumes.UNKNOWN,
                slice.rankingPrice(template),
                List.of());
    }

    /** Adds a node of this kind, with further labels, that runs only its DaemonSets and static pods. */
    public Host addTo(Placement placement, String name, Map<String, String> labels) {
        NodeFacts facts = facts(name, labels);
        Host host = placement.add(facts, staticPods);
        PodStatus running = new PodStatus(PodStatus.Phase.READY, name, null, null);
        daemonSetsOn(facts)
                .forEach(set -> placement.place(
                        new Pod(
                                name + "/" + set.namespace() + "/" + set.name(),
                                set.name(),
                                Instant.EPOCH,
                                set.shape(),
                                running),
                        host));
        return host;
    }

    /** Returns what DaemonSets and static pods take of a new node. */
    public Resources overhead() {
        return daemonSetsOn(facts("", zones.get(0)))
                .map(set -> set.demands().requests().with(Resources.PODS, 1))
                .reduce(staticPods, Resources::plus);
    }

    private Stream<DaemonSet> daemonSetsOn(NodeFacts node) {
        return daemonSets.stream().filter(set -> node.accepts(set.demands().nodeConstraints()));
    }

    public NodeFacts facts(String name, Map<String, String> further) {
        Map<String, String> labels = new HashMap<>(template.labels());
        labels.put(Node.HOSTNAME_LABEL, name);
        labels.putAll(further);
        Optional.ofNullable(labels.get(Node.ZONE_LABEL))
                .ifPresent(zone -> zoneAliases.forEach(key -> labels.putIfAbsent(key, zone)));
        return new NodeFacts(name, labels, lastingTaints, template.allocatable(), attachLimits, volumes);
    }

    public ResolvedTemplate expecting(@Nullable ExpectedVolumes others) {
        return new ResolvedTemplate(
                template,
                lastingTaints,
                zones,
                zoneAliases,
                daemonSets,
                staticPods,
                attachLimits,
                others,
                price,
                warnings);
    }

    /** Returns a copy without the static pods that earlier nodes ran. */
    public ResolvedTemplate withoutStaticPods() {
        return new ResolvedTemplate(
                template,
                lastingTaints,
                zones,
                zoneAliases,
                daemonSets,
                Resources.NONE,
                attachLimits,
                volumes,
                price,
                warnings);
    }

    private ResolvedTemplate with(
            List<Map<String, String>> possibleZones, List<String> aliases, List<Reason> itsWarnings) {
        return new ResolvedTemplate(
                template,
                lastingTaints,
                possibleZones,
                aliases,
                daemonSets,
                staticPods,
                attachLimits,
                volumes,
                price,
                itsWarnings);
    }

    /**
     * Expects the zone labels of all CSI drivers, since no provider knows which will run, until a node that was of no
     * use lacks one.
     */
    private static List<String> zoneAliases(SliceMemory memory) {
        SliceMemory.TemplateCorrection correction = memory.correction();
        if (correction == null || !correction.template().labels().containsKey(Node.ZONE_LABEL)) {
            return ZoneLabels.ALIASES;
        }
        SliceMemory.LearnedTemplate sample = memory.learned();
        NodeTemplate seen =
                sample == null ? correction.template() : correction.template().overriddenBy(sample.template());
        return ZoneLabels.ALIASES.stream().filter(seen.labels()::containsKey).toList();
    }

    /**
     * Takes the volume limits from the slice's own nodes, or else from its definition, or else from other nodes of its
     * type.
     */
    private static Map<String, Integer> attachLimits(
            NodeTemplate template,
            SliceMemory.@Nullable LearnedTemplate sample,
            Map<String, Integer> declared,
            Snapshot snapshot) {
        if (sample != null && !sample.attachLimits().isEmpty()) {
            return sample.attachLimits();
        }
        if (!declared.isEmpty()) {
            return declared;
        }
        String type = template.labels().get(INSTANCE_TYPE_LABEL);
        return type == null
                ? Map.of()
                : NodeSamples.attachLimits(snapshot.cluster().nodes().stream()
                        .filter(node -> type.equals(node.labels().get(INSTANCE_TYPE_LABEL))));
    }

    private static NodeTemplate lowered(
            NodeTemplate template, Resources seen, GroupSettings settings, List<Reason> warnings) {
        Resources allocatable = template.allocatable();
        for (String name : settings.template().allocatable().amounts().keySet()) {
            long registered = allocatable.get(name);
            if (seen.amounts().containsKey(name) && seen.get(name) < registered) {
                allocatable = allocatable.with(name, seen.get(name));
                warnings.add(mismatch(
                        settings,
                        "Nodes of group %s offer %s %s, not the registered %s, so the lower figure is used."
                                .formatted(
                                        settings.name(),
                                        Resources.quantity(name, seen.get(name)),
                                        name,
                                        Resources.quantity(name, registered))));
            }
        }
        return new NodeTemplate(allocatable, template.labels(), template.taints());
    }

    private static Reason mismatch(GroupSettings settings, String message) {
        return ReasonCode.TEMPLATE_MISMATCH.about(Subject.nodeGroup(settings.name()), message);
    }
}
