package io.plimsoll.api.rollouts;

import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutCounts;
import io.plimsoll.model.rollout.RolloutNode;
import io.plimsoll.model.rollout.RolloutProgress;
import io.plimsoll.model.rollout.RolloutRequest;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.model.rollout.RolloutStep;
import io.plimsoll.model.rollout.SurplusNode;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

@Schema(name = "Rollout", description = "The replacement of some of a group's nodes, each by a new one.")
record RolloutView(
        UUID id,
        @Schema(description = "The cluster's name.") String cluster,
        String nodeGroup,

        @Schema(
                description =
                        "Whether `policy.rotation` started it. It then has no `select`, `olderThan` or `maxSurge` of its own.")
        boolean rotation,

        @Schema(description = "Which nodes were asked for.") RolloutRequest.@Nullable Select select,

        @Schema(description = "The least age of those nodes.") @Nullable
        String olderThan,

        @Schema(description = "How many nodes are replaced at a time.") @Nullable
        Integer maxSurge,

        @Schema(description = "Whether it goes on, or how it ended.")
        RolloutState state,

        @Schema(description = "Why it is stopped or paused, or why it stands still as a whole.")
        List<Reason> reasons,

        @Schema(
                description =
                        "Absent until its nodes have been selected, which the next listing of the group brings about.")
        @Nullable
        RolloutCounts counts,

        @Schema(description = "Its nodes, in the order in which they are tried. Absent in a list.") @Nullable
        List<NodeView> nodes,

        @Schema(description = "The names of nodes that it added and is removing again.")
        List<String> surplusNodes,

        @Schema(description = "Oldest first; the last is the current one.")
        List<RolloutStep> steps,

        @Schema(description = "When it was requested.") Instant startedAt,

        @Schema(description = "Absent while it is open.") @Nullable
        Instant endedAt,

        @Schema(description = "What a dry run had to assume. Only in the answer to one.") @Nullable
        List<String> warnings) {

    @Schema(name = "RolloutNode", description = "A node that a rollout is to replace.")
    record NodeView(
            @Schema(description = "Its name in Kubernetes.") String name,

            @Schema(description = "Its zone, if it has one.") @Nullable
            String zone,

            @Schema(description = "How far its replacement has got.")
            RolloutNode.State state,

            @Schema(description = "The node that takes its place, once that has joined.") @Nullable
            String newNode,

            @Schema(description = "The first five things that block or delay it.")
            List<Reason> reasons) {

        static NodeView of(RolloutNode node) {
            RolloutNode.Successor successor = node.successor();
            return new NodeView(
                    node.name(),
                    node.zone().isEmpty() ? null : node.zone(),
                    node.state(),
                    successor == null ? null : successor.node(),
                    node.reasons());
        }
    }

    static RolloutView of(Rollout rollout, String cluster) {
        return of(rollout, cluster, /* withNodes= */ true, null);
    }

    static RolloutView of(Rollout rollout, String cluster, boolean withNodes, @Nullable List<String> warnings) {
        RolloutRequest request = rollout.request();
        RolloutProgress progress = rollout.progress();
        return new RolloutView(
                rollout.id(),
                cluster,
                rollout.nodeGroup(),
                request == null,
                request == null ? null : request.select(),
                request == null ? null : Durations.format(request.olderThan()),
                request == null ? null : request.maxSurge(),
                rollout.state(),
                progress.reasons(),
                progress.selected() ? RolloutCounts.of(progress.nodes()) : null,
                withNodes ? progress.nodes().stream().map(NodeView::of).toList() : null,
                progress.surplus().stream().map(SurplusNode::name).toList(),
                rollout.steps(),
                rollout.startedAt(),
                rollout.state().ended() ? rollout.lastStep().at() : null,
                warnings);
    }
}
