package io.plimsoll.api.simulations;

import io.plimsoll.model.node.Node;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.registry.nodegroup.HeadroomSpec;
import io.plimsoll.registry.nodegroup.NodeGroupSpec;
import io.plimsoll.registry.nodegroup.NodeTemplateSpec;
import io.plimsoll.registry.nodegroup.ProviderSpec;
import io.plimsoll.registry.nodegroup.RegisteredGroup;
import io.plimsoll.registry.nodegroup.ScheduleSpec;
import io.plimsoll.registry.policy.GroupPolicySpec;
import io.plimsoll.registry.policy.PolicySpec;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.registry.validation.SelectorParser;
import io.plimsoll.whatif.simulation.Outage;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "Scenario",
        description = "What to suppose of a registered cluster. With no field, it is simulated as it is.")
record Scenario(
        @Schema(description = "Merged into the cluster's policy.") @Nullable
        PolicySpec policy,

        @Schema(description = "Groups to change or to add. The others stay as they are.") @Nullable
        List<GroupChange> nodeGroups,

        @Schema(description = "Groups that are no longer registered. Their nodes stay, unmanaged.") @Nullable
        List<String> removedNodeGroups,

        @Schema(description = "They run beside all that is there.") @Nullable
        List<AddedWorkload> workloads,

        @Nullable LostNodes lostNodes,

        @Schema(
                description =
                        "Names of nodes that their cloud is about to take away. They are replaced and drained, as at a spot notice.")
        @Nullable
        List<String> interruptedNodes) {

    /** Refuses a name that no node has, because the simulation would misleadingly show no effect. */
    static Set<String> nodeNames(String field, @Nullable List<String> names, List<Node> nodes, FieldChecks checks) {
        List<String> wanted = names == null ? List.of() : names;
        Set<String> known = nodes.stream().map(Node::name).collect(Collectors.toSet());
        for (int i = 0; i < wanted.size(); i++) {
            if (!known.contains(wanted.get(i))) {
                checks.refuse(field + "[" + i + "]", "The latest snapshot has no node of this name.");
            }
        }
        return Set.copyOf(wanted);
    }

    @Schema(
            name = "LostNodes",
            description =
                    "Nodes that vanish with their machines. Their pods wait for a node, if they have a controller.")
    record LostNodes(
            @Nullable List<String> names,

            @Schema(
                    description =
                            "As kubectl takes it: `topology.kubernetes.io/zone=b`. No node that matches can be bought either.")
            @Nullable
            String labelSelector) {
        /** Refuses a name or selector that matches no node, because the simulation would misleadingly show no effect. */
        Outage resolve(List<Node> nodes, FieldChecks checks) {
            return new Outage(nodeNames("names", names, nodes, checks), selector(nodes, checks));
        }

        private LabelSelector selector(List<Node> nodes, FieldChecks checks) {
            if (labelSelector == null) {
                return LabelSelector.NOTHING;
            }
            if (labelSelector.isBlank()) {
                checks.refuse("labelSelector", "Must not be empty.");
                return LabelSelector.NOTHING;
            }
            int faults = checks.errors().size();
            LabelSelector selector =
                    SelectorParser.parse(labelSelector, fault -> checks.refuse("labelSelector", fault));
            if (checks.errors().size() == faults && nodes.stream().noneMatch(node -> selector.matches(node.labels()))) {
                checks.refuse("labelSelector", "It matches no node in the latest snapshot.");
            }
            return selector;
        }
    }

    @Schema(
            name = "NodeGroupChange",
            description =
                    "The fields of a node group that planning reads. A new group needs `maxSize`, and a `template` with `cpu` and `memory`.")
    record GroupChange(
            @Schema(
                    requiredMode = Schema.RequiredMode.REQUIRED,
                    description = "A registered group to merge this into, or else a new one.")
            @Nullable
            String name,

            @Nullable Integer minSize,
            @Nullable Integer maxSize,
            @Nullable Integer priority,
            @Nullable BigDecimal hourlyPrice,
            @Nullable NodeTemplateSpec template,
            @Nullable GroupPolicySpec policy,
            @Nullable HeadroomSpec headroom,
            @Nullable List<ScheduleSpec> schedules,
            @Nullable Integer prepaidNodes) {
        static GroupChange of(RegisteredGroup group) {
            NodeGroupSpec spec = group.spec();
            return new GroupChange(
                    group.name(),
                    spec.minSize(),
                    spec.maxSize(),
                    spec.priority(),
                    spec.hourlyPrice(),
                    spec.template(),
                    spec.policy(),
                    spec.headroom(),
                    spec.schedules(),
                    spec.prepaidNodes());
        }

        NodeGroupSpec spec(@Nullable ProviderSpec provider) {
            return new NodeGroupSpec(
                    provider,
                    null,
                    minSize,
                    maxSize,
                    priority,
                    hourlyPrice,
                    template,
                    policy,
                    headroom,
                    schedules,
                    prepaidNodes);
        }
    }
}
