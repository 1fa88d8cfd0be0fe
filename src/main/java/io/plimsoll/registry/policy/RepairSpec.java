package io.plimsoll.registry.policy;

import io.plimsoll.model.node.NodeCondition;
import io.plimsoll.model.policy.Durations;
import io.plimsoll.model.policy.RepairPolicy;
import io.plimsoll.registry.validation.AcceptsNumber;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.registry.validation.NameRule;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "RepairSpec",
        description =
                "Which nodes are replaced as unhealthy, beside those that have been unready for `scaleDown.unreadyFor`.")
public record RepairSpec(
        @Schema(description = "Node conditions that make a node unhealthy, at most 50. By default there are none.")
        @Nullable
        List<BadCondition> conditions) {
    static final int MAX_ENTRIES = 50;
    private static final Duration DEFAULT_WAIT = Duration.ofMinutes(10);
    private static final List<String> STATUSES = List.of("True", "False", "Unknown");

    @Schema(name = "RepairConditionSpec", description = "A node condition that makes a node unhealthy.")
    public record BadCondition(
            @Schema(
                    requiredMode = Schema.RequiredMode.REQUIRED,
                    description = "The condition's type, such as `KernelDeadlock`.")
            @Nullable
            String type,

            @Schema(description = "The status that is bad: `True`, `False` or `Unknown`. Default `True`.") @Nullable
            String status,

            @Schema(description = "How long it must last before the node is replaced. Default `10m`.")
            @AcceptsNumber
            @Nullable
            String after) {

        RepairPolicy.BadCondition resolve(FieldChecks checks) {
            String name = Objects.toString(type, "");
            String bad = Objects.requireNonNullElse(status, NodeCondition.TRUE);
            if (type == null) {
                checks.refuse("type", "Required: the type of a node condition, such as KernelDeadlock.");
            } else {
                checks.name("type", name, NameRule.KEY);
            }
            if (!STATUSES.contains(bad)) {
                checks.refuse("status", "Must be \"True\", \"False\" or \"Unknown\", as Kubernetes writes them.");
            } else if (NodeCondition.isHealthyBuiltIn(name, bad)) {
                checks.refuse(
                        "status", "Every healthy node has %s=%s. Name the status that is bad.".formatted(name, bad));
            }
            return new RepairPolicy.BadCondition(name, bad, checks.duration("after", after, DEFAULT_WAIT));
        }
    }

    static RepairSpec of(RepairPolicy policy) {
        return new RepairSpec(policy.conditions().stream()
                .map(each -> new BadCondition(each.type(), each.status(), Durations.format(each.after())))
                .toList());
    }

    RepairPolicy over(RepairPolicy base, FieldChecks checks) {
        if (conditions == null) {
            return base;
        }
        checks.atMost("conditions", conditions, MAX_ENTRIES);
        return new RepairPolicy(IntStream.range(0, conditions.size())
                .mapToObj(i -> conditions.get(i).resolve(checks.in("conditions[" + i + "]")))
                .toList());
    }
}
