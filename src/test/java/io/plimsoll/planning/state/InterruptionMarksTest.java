package io.plimsoll.planning.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeCondition;
import io.plimsoll.model.node.NodeMarks;
import io.plimsoll.model.node.NodeStatus;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.policy.InterruptionPolicy;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterruptionMarksTest {
    private static final String AKS_TAINT = "remediator.kubernetes.azure.com/unschedulable";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            VMEventScheduled    | True  | Preempt Scheduled: Mon, 02 Mar 2026 19:01:45 GMT                          | SPOT_INTERRUPTION | 2026-03-02T19:01:45Z
            VMEventScheduled    | True  | Redeploy Scheduled: Thu, 29 Oct 2026 14:34:26 GMT. DurationInSeconds: -1. | SCHEDULED_EVENT   | 2026-10-29T14:34:26Z
            VMEventScheduled    | True  | Terminate Started: .                                                      | SHUTDOWN          |
            VMEventScheduled    | True  | Preempt Scheduled: Mon, 99 Mar 2026 19:01:45 GMT                          | SPOT_INTERRUPTION |
            VMEventScheduled    | True  | Freeze Scheduled: Thu, 29 Oct 2026 14:34:26 GMT                           |                   |
            VMEventScheduled    | True  | Reboot Scheduled: Thu, 29 Oct 2026 14:34:26 GMT                           |                   |
            VMEventScheduled    | True  | ''                                                                        |                   |
            VMEventScheduled    | False | Preempt Scheduled: Mon, 02 Mar 2026 19:01:45 GMT                          |                   |
            PreemptionScheduled | True  | ''                                                                        | SPOT_INTERRUPTION |
            PreemptionScheduled | False | ''                                                                        |                   |
            FreezeScheduled     | True  | ''                                                                        |                   |
            OurOwnDoom          | True  | ''                                                                        | SHUTDOWN          |
            """)
    void readsAConditionsKindAndTime(
            String type, String status, String message, InterruptionNotice.Kind kind, Instant goesAt) {
        Optional<InterruptionNotice> notice = noticeOn(List.of(), new NodeCondition(type, status, message));

        assertThat(notice.map(InterruptionNotice::kind)).isEqualTo(Optional.ofNullable(kind));
        assertThat(notice.map(InterruptionNotice::goesAt)).isEqualTo(Optional.ofNullable(goesAt));
    }

    @ParameterizedTest
    @CsvSource({
        "aws-node-termination-handler/spot-itn, true",
        "aws-node-termination-handler/scheduled-maintenance, true",
        "aws-node-termination-handler/asg-lifecycle-termination, true",
        "aws-node-termination-handler/rebalance-recommendation, false",
        "cloud.google.com/impending-node-termination, true",
        AKS_TAINT + ", true",
        "kubernetes.azure.com/scalesetpriority, false"
    })
    void knowsTheCloudsTaints(String key, boolean dooms) {
        assertThat(noticeOn(List.of(key)).isPresent()).isEqualTo(dooms);
    }

    @Test
    void aksTaintIsNoNoticeDuringAFreeze() {
        assertThat(noticeOn(List.of(AKS_TAINT), new NodeCondition("VMEventScheduled", "True", "Freeze Started: .")))
                .isEmpty();
    }

    private static Optional<InterruptionNotice> noticeOn(List<String> taints, NodeCondition... conditions) {
        Node node = new Node(
                "uid",
                "n",
                "",
                Instant.EPOCH,
                Map.of(),
                new NodeMarks(
                        taints.stream()
                                .map(key -> new Taint(key, "", Taint.NO_SCHEDULE))
                                .toList(),
                        false,
                        null,
                        null),
                new NodeStatus(Resources.NONE, true, Instant.EPOCH).withConditions(List.of(conditions)));
        return InterruptionMarks.on(node, new InterruptionPolicy(true, List.of(), List.of("OurOwnDoom")));
    }
}
