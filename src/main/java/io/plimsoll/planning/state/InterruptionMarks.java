package io.plimsoll.planning.state;

import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.InterruptionNotice.Kind;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeCondition;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.policy.InterruptionPolicy;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the taints, conditions and labels by which a node says that its cloud is about to take it away. */
public final class InterruptionMarks {
    private static final String AKS_EVENT = "VMEventScheduled";
    private static final String AKS_TAINT = "remediator.kubernetes.azure.com/unschedulable";

    private static final String GKE_MAINTENANCE = "cloud.google.com/active-node-maintenance";
    private static final String GKE_MAINTENANCE_TIME = "cloud.google.com/scheduled-maintenance-time";
    private static final Pattern EPOCH_SECONDS = Pattern.compile("\\d{10}");

    /** The termination handler's taint for a rebalance recommendation is not here: such a node may run for days. */
    private static final Map<String, Kind> TAINTS = Map.of(
            "aws-node-termination-handler/spot-itn",
            Kind.SPOT_INTERRUPTION,
            "aws-node-termination-handler/scheduled-maintenance",
            Kind.SCHEDULED_EVENT,
            "aws-node-termination-handler/asg-lifecycle-termination",
            Kind.SHUTDOWN,
            "cloud.google.com/impending-node-termination",
            Kind.SHUTDOWN,
            AKS_TAINT,
            Kind.SCHEDULED_EVENT);

    private static final Map<String, Kind> CONDITIONS = Map.of(
            "PreemptionScheduled", Kind.SPOT_INTERRUPTION,
            "PreemptScheduled", Kind.SPOT_INTERRUPTION,
            "TerminateScheduled", Kind.SHUTDOWN,
            "RedeployScheduled", Kind.SCHEDULED_EVENT);

    /** Azure's events by their names in a message. A machine outlasts Freeze and Reboot, with its disks. */
    private static final Map<String, Kind> AKS_EVENTS =
            Map.of("Preempt", Kind.SPOT_INTERRUPTION, "Terminate", Kind.SHUTDOWN, "Redeploy", Kind.SCHEDULED_EVENT);

    private static final Pattern AKS_EVENT_NAME =
            Pattern.compile("\\b(Preempt|Terminate|Redeploy) ?(Scheduled|Started)");
    private static final Pattern HTTP_DATE = Pattern.compile("\\d{1,2} [A-Z][a-z]{2} \\d{4} \\d{2}:\\d{2}:\\d{2} GMT");

    private InterruptionMarks() {}

    public static Optional<InterruptionNotice> on(Node node, InterruptionPolicy policy) {
        return on(node, policy, List.of());
    }

    /** @param groupTaints the taints that every node of its group is launched with, which announce nothing */
    static Optional<InterruptionNotice> on(Node node, InterruptionPolicy policy, List<Taint> groupTaints) {
        if (!policy.enabled()) {
            return Optional.empty();
        }
        List<InterruptionNotice> notices = new ArrayList<>();
        // AKS also sets its taint for events that the machine outlasts, and only the condition tells which it is.
        boolean aksNamesEvent =
                node.status().condition(AKS_EVENT).filter(NodeCondition::isTrue).isPresent();
        for (Taint taint : node.marks().taints()) {
            Kind known = aksNamesEvent && taint.key().equals(AKS_TAINT) ? null : TAINTS.get(taint.key());
            if ((known != null || policy.taints().contains(taint.key())) && !groupTaints.contains(taint)) {
                notices.add(notice(known, "It has the taint " + taint.key() + ".", null));
            }
        }
        for (NodeCondition condition : node.status().conditions()) {
            Kind known = condition.type().equals(AKS_EVENT)
                    ? aksEvent(condition.message())
                    : CONDITIONS.get(condition.type());
            if (condition.isTrue() && (known != null || policy.conditions().contains(condition.type()))) {
                notices.add(
                        notice(known, "It has the condition " + condition.type() + ".", timeIn(condition.message())));
            }
        }
        notices.addAll(inLabels(node.labels()));
        return notices.stream().min(InterruptionNotice.MOST_URGENT_FIRST);
    }

    /** GKE labels the nodes that cannot migrate live, such as those with GPUs, before their host's maintenance. */
    private static List<InterruptionNotice> inLabels(Map<String, String> labels) {
        if ("ONGOING".equals(labels.get(GKE_MAINTENANCE))) {
            return List.of(notice(Kind.SCHEDULED_EVENT, "It has the label " + GKE_MAINTENANCE + ".", null));
        }
        String time = labels.get(GKE_MAINTENANCE_TIME);
        return time != null && EPOCH_SECONDS.matcher(time).matches()
                ? List.of(notice(
                        Kind.SCHEDULED_EVENT,
                        "It has the label " + GKE_MAINTENANCE_TIME + ".",
                        Instant.ofEpochSecond(Long.parseLong(time))))
                : List.of();
    }

    /** A mark does not say what the group will do. Most groups launch a machine for one that they lose. */
    private static InterruptionNotice notice(@Nullable Kind kind, String message, @Nullable Instant goesAt) {
        return new InterruptionNotice(
                Objects.requireNonNullElse(kind, Kind.SHUTDOWN),
                message,
                goesAt,
                InterruptionNotice.GroupReplacement.AFTERWARDS);
    }

    private static @Nullable Kind aksEvent(String message) {
        Matcher name = AKS_EVENT_NAME.matcher(message);
        return name.find() ? AKS_EVENTS.get(name.group(1)) : null;
    }

    /** Finds the time in a message such as {@code Redeploy Scheduled: Thu, 29 Oct 2026 14:34:26 GMT}. */
    private static @Nullable Instant timeIn(String message) {
        Matcher date = HTTP_DATE.matcher(message);
        try {
            return date.find() ? DateTimeFormatter.RFC_1123_DATE_TIME.parse(date.group(), Instant::from) : null;
        } catch (DateTimeParseException noSuchDate) {
            return null;
        }
    }
}
