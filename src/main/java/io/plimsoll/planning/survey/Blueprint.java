package io.plimsoll.planning.survey;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cluster.DaemonSet;
import io.plimsoll.model.cluster.Node;
import io.plimsoll.model.cluster.Resources;
import io.plimsoll.model.cluster.Taint;
import io.plimsoll.model.decision.SliceMemory;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.NodeFacts;
import io.plimsoll.scheduling.Placement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a slice's next node is expected to be.
 *
 * @param overhead what DaemonSets and static pods will take of it
 * @param warnings where real nodes have overruled the registered template
 */
public record Blueprint(
        NodeTemplate template, List<Taint> lastingTaints, Resources overhead, Price price, List<Reason> warnings) {
    /** How long what real nodes showed overrules the registered template, once there are no such nodes. */
    static final Duration LESSON_LASTS = Duration.ofHours(24);

    static Blueprint of(SliceState slice, Snapshot snapshot) {
        GroupSettings settings = slice.group().settings();
        SliceMemory.Sample sample = slice.memory().sample();
        SliceMemory.Correction correction = slice.memory().correction();
        List<Reason> warnings = new ArrayList<>();

        NodeTemplate template = slice.listed().definition().template();
        if (sample != null) {
            template = template.overriddenBy(sample.template());
        }
        template = template.overriddenBy(settings.template());
        if (sample != null && snapshot.now().isBefore(sample.seenAt().plus(LESSON_LASTS))) {
            template = lowered(template, sample.template().allocatable(), settings, warnings);
        }
        if (correction != null) {
            template = correction.template();
            warnings.add(mismatch(
                    settings,
                    "A new node of group %s could not take the pods it was bought for, so it stands in for the template."
                            .formatted(settings.name())));
        }
        return of(template, slice, snapshot, warnings);
    }

    /** For a slice whose nodes look exactly like this. */
    public static Blueprint of(NodeTemplate template, SliceState slice, Snapshot snapshot, List<Reason> warnings) {
        GroupSettings settings = slice.group().settings();
        List<Taint> taints = PassingTaints.without(template.knownTaints(), settings.policy());
        NodeFacts node = facts(template, taints, "");
        SliceMemory.Sample sample = slice.memory().sample();
        Resources overhead = snapshot.cluster().daemonSets().stream()
                .map(DaemonSet::demands)
                .filter(demands -> node.accepts(demands.nodes()))
                .map(demands -> demands.requests().with(Resources.PODS, 1))
                .reduce(sample == null ? Resources.NONE : sample.staticPods(), Resources::plus);
        Price price = Price.of(settings, template, slice.listed().definition().spot());
        return new Blueprint(template, taints, overhead, price, warnings);
    }

    /** An empty node of this kind. */
    public Host newHost(Placement placement, String name) {
        return placement.newHost(facts(template, lastingTaints, name), overhead);
    }

    private static NodeFacts facts(NodeTemplate template, List<Taint> taints, String name) {
        Map<String, String> labels = new HashMap<>(template.labels());
        labels.put(Node.HOSTNAME_LABEL, name);
        return new NodeFacts(name, labels, taints, template.allocatable());
    }

    private static NodeTemplate lowered(
            NodeTemplate template, Resources seen, GroupSettings settings, List<Reason> warnings) {
        Resources allocatable = template.allocatable();
        for (String name : settings.template().allocatable().amounts().keySet()) {
            long registered = allocatable.get(name);
            if (seen.get(name) < registered) {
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
