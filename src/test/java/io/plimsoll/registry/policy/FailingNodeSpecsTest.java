package io.plimsoll.registry.policy;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.policy.RepairPolicy;
import io.plimsoll.registry.validation.BadField;
import io.plimsoll.registry.validation.FieldChecks;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class FailingNodeSpecsTest {
    private final FieldChecks checks = new FieldChecks(List.of());

    @Test
    void aConditionIsBadWhenTrueForTenMinutesUnlessToldOtherwise() {
        Policy policy = resolve("""
                {"repair": {"conditions": [{"type": "KernelDeadlock"}, {"type": "KernelReady", "status": "False", "after": "30m"}]}}""");

        assertThat(checks.errors()).isEmpty();
        assertThat(policy.repair().conditions())
                .containsExactly(
                        new RepairPolicy.BadCondition("KernelDeadlock", "True", Duration.ofMinutes(10)),
                        new RepairPolicy.BadCondition("KernelReady", "False", Duration.ofMinutes(30)));
        assertThat(PolicySpec.of(policy).over(Policy.DEFAULT, checks)).isEqualTo(policy);
    }

    @Test
    void whatEveryHealthyOrDrainingNodeHasIsRefusedAndEveryBadFieldIsNamed() {
        resolve("""
                {"repair": {"conditions": [{}, {"type": "Ready"}, {"type": "a b", "status": "true", "after": "soon"}]},
                 "interruptions": {"taints": ["ok", "node.kubernetes.io/unschedulable", "a=b:NoSchedule", "node.kubernetes.io/unreachable"], "conditions": ["Ready"]}}""");

        assertThat(checks.errors())
                .extracting(BadField::field)
                .containsExactlyInAnyOrder(
                        "repair.conditions[0].type",
                        "repair.conditions[1].status",
                        "repair.conditions[2].type",
                        "repair.conditions[2].status",
                        "repair.conditions[2].after",
                        "interruptions.taints[1]",
                        "interruptions.taints[2]",
                        "interruptions.taints[3]",
                        "interruptions.conditions[0]");
    }

    private Policy resolve(String json) {
        return JsonMapper.shared().readValue(json, PolicySpec.class).over(Policy.DEFAULT, checks);
    }
}
