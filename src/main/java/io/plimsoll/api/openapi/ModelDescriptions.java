package io.plimsoll.api.openapi;

import static java.util.Map.entry;

import io.plimsoll.api.Page;
import io.plimsoll.cloud.kwok.KwokSettings;
import io.plimsoll.model.cluster.Taint;
import io.plimsoll.model.decision.Backoff;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.PendingPods;
import io.plimsoll.model.decision.Sizes;
import io.plimsoll.model.decision.SliceStatus;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.operation.StepRecord;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.Remedy;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.registry.spec.BadField;
import io.plimsoll.whatif.recommendations.Recommendation;
import io.plimsoll.whatif.recommendations.Savings;
import java.util.Map;
import java.util.Optional;

/** Descriptions of the records that cannot carry annotations, because their packages see only the JDK. */
final class ModelDescriptions {
    private static final Map<Class<?>, String> DESCRIPTIONS = Map.ofEntries(
            entry(
                    Backoff.class,
                    "A slice's rest after `failures` failed grows in a row. Without `until`, it lasts until the group"
                            + " is changed or its back-off is cleared."),
            entry(
                    BadField.class,
                    "One fault. `field` is a parameter, or a path such as `template.taints[0].effect`; it is empty for"
                            + " the body as a whole."),
            entry(Bounds.class, "The fewest and the most nodes of a whole group."),
            entry(
                    Condition.class,
                    "A statement whose `status` is `True`, `False` or `Unknown`. `True` is always the good state."),
            entry(KwokSettings.class, "The kwok provider has no settings. Send `{}`."),
            entry(NodeTemplate.class, "What a new node is expected to look like."),
            entry(
                    NodeVerdict.class,
                    "Whether a node stays, with all the reasons. `operationId` is the drain that is removing it."),
            entry(Page.class, "One page of a list."),
            entry(
                    PendingPods.class,
                    "Unschedulable pods of one workload and shape. `pods` names some of them, and `unplaced` counts"
                            + " those with no node in sight."),
            entry(
                    Reason.class,
                    "One cause of a verdict or an action, with the actual names and figures. `since` is when its code"
                            + " and subject first held for the node, pods or group without a break. An action's are"
                            + " dated by its decision, and those that only a simulation finds by its snapshot."),
            entry(
                    Remedy.class,
                    "What would change the outcome. `manifest` is YAML for `kubectl apply`, and `command` is one line"
                            + " for a POSIX shell."),
            entry(
                    Recommendation.class,
                    "Changes that together free `nodeCount` more nodes than would go anyway: `nodes` go, and"
                            + " those in `insteadOf` stay to take their pods. `manifest` is for `kubectl apply`, and"
                            + " `commands` are for a POSIX shell, in order."),
            entry(Recommendation.Change.class, "One change, with the codes of the reasons that it mends."),
            entry(
                    Savings.class,
                    "What the freed nodes cost. A month is 730 hours. It is `estimated` if one of their groups"
                            + " has no `hourlyPrice`."),
            entry(Sizes.class, "A group's machines, counted. `target` is what the cloud keeps or has been asked for."),
            entry(
                    SliceStatus.class,
                    "A part of a group that is sized on its own. `overhead` is what DaemonSets and static pods take"
                            + " of each new node, and `hourlyPrice` is of one node."),
            entry(StepRecord.class, "When an operation reached a step, and a sentence on what happened."),
            entry(Subject.class, "The object that a reason is about."),
            entry(Taint.class, "A node's taint. One without a value has the empty one."));

    private ModelDescriptions() {}

    static Optional<String> of(Class<?> kind) {
        return Optional.ofNullable(DESCRIPTIONS.get(kind));
    }
}
