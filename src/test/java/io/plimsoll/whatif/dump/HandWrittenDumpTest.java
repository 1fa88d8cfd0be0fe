package io.plimsoll.whatif.dump;

import static io.plimsoll.whatif.dump.parser.Dumps.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.whatif.recommendations.Recommendation;
import io.plimsoll.whatif.recommendations.Recommendations;
import io.plimsoll.whatif.simulation.SimulationResult;
import java.util.Currency;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HandWrittenDumpTest {
    private static final String CLUSTER = """
            kind: Node
            metadata: {name: a}
            status: {allocatable: {cpu: 4, memory: 16Gi}}
            ---
            kind: Node
            metadata: {name: b}
            status: {capacity: {cpu: 4, memory: 16Gi}}
            ---
            kind: Pod
            metadata: {name: web-1, ownerReferences: [{kind: ReplicaSet, name: web}]}
            spec: {nodeName: a, containers: [{resources: {requests: {cpu: 3500m}}}]}
            ---
            """;
    private static final String WAITING = """
            kind: Pod
            metadata: {name: big%s}
            spec: {containers: [{resources: {requests: {cpu: 4}}}]}
            status: {phase: Pending}
            ---
            kind: Pod
            metadata: {name: small}
            spec: {nodeName: b, containers: [{resources: {requests: {cpu: 1}}}]}
            """;

    @Test
    void nodesAndPodsWithFewFieldsAreTakenToRun() {
        DumpSnapshot dump = snapshot("""
                kind: Pod
                metadata: {name: cart-1, ownerReferences: [{kind: ReplicaSet, name: cart}]}
                spec: {nodeName: b, containers: [{resources: {requests: {cpu: 100m}}}]}
                """);

        assertThat(SimulationResult.of(dump.snapshot()).freed())
                .extracting(NodeVerdict::name)
                .containsExactly("b");
        assertThat(dump.warnings().toString())
                .contains("as ready (Node a and 3 more)", "110 pods (Node a and 1 more)", "namespaces: default.");
    }

    @Test
    void aPodThatItsPdbHoldsIsFreedOnlyIfTheDumpHasItsDeployment() {
        String held = """
                kind: Pod
                metadata:
                  name: cart-abc-1
                  labels: {app: cart, pod-template-hash: abc}
                  ownerReferences: [{kind: ReplicaSet, name: cart-abc}]
                spec: {nodeName: b, containers: [{resources: {requests: {cpu: 100m}}}]}
                ---
                kind: PodDisruptionBudget
                metadata: {name: cart}
                spec: {minAvailable: 1, selector: {matchLabels: {app: cart}}}
                status: {expectedPods: 1, currentHealthy: 1, desiredHealthy: 1}
                """;
        DumpSnapshot withDeployment = snapshot(held + """
                ---
                kind: Deployment
                metadata: {name: cart}
                spec: {selector: {matchLabels: {app: cart}}}
                """);

        assertThat(SimulationResult.of(snapshot(held).snapshot()).freed()).isEmpty();
        assertThat(SimulationResult.of(withDeployment.snapshot()).freed())
                .extracting(NodeVerdict::name)
                .containsExactly("b");
        assertThat(withDeployment.warnings().toString()).contains("no Service objects");
    }

    @Test
    void aRunningSystemPodWithoutConditionsGetsItsRecommendation() {
        Snapshot snapshot = snapshot("""
                kind: Pod
                metadata:
                  name: dns-1
                  namespace: kube-system
                  creationTimestamp: "2025-01-01T00:00:00Z"
                  labels: {app: dns}
                  ownerReferences: [{kind: ReplicaSet, name: dns}]
                spec: {nodeName: b, containers: [{resources: {requests: {cpu: 100m}}}]}
                status: {phase: Running}
                """).snapshot();

        assertThat(Recommendations.of(snapshot, SimulationResult.of(snapshot), Currency.getInstance("USD"))
                        .items())
                .extracting(Recommendation::nodes)
                .containsExactly(List.of("b"));
    }

    @Test
    void aPodWithoutANodeWaitsForOneUnlessARealSchedulerHasYetToTryIt() {
        DumpSnapshot written = snapshot(WAITING.formatted(""));
        DumpSnapshot real = snapshot(WAITING.formatted(", resourceVersion: '7'"));

        assertThat(SimulationResult.of(written.snapshot()).actions())
                .extracting(Action::type)
                .containsExactly(ActionType.GROW);
        assertThat(written.warnings().toString()).contains("as unschedulable (Pod default/big)");
        assertThat(SimulationResult.of(real.snapshot()).actions()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"/tmp, 1", "/data, 0"})
    void anEmptyDirIsJudgedByItsMountAsInALiveCluster(String path, int freed) {
        DumpSnapshot dump = snapshot("""
            kind: Pod
            metadata: {name: gatekeeper-1, ownerReferences: [{kind: ReplicaSet, name: gatekeeper}]}
            spec:
              nodeName: b
              volumes: [{name: tmp-volume, emptyDir: {}}]
              containers: [{volumeMounts: [{name: tmp-volume, mountPath: %s}], resources: {requests: {cpu: 100m}}}]
            """.formatted(path));

        assertThat(SimulationResult.of(dump.snapshot()).freed())
                .filteredOn(node -> node.name().equals("b"))
                .hasSize(freed);
    }

    @Test
    void aBudgetWithoutAStatusIsPointedOut() {
        assertThat(snapshot("""
                kind: PodDisruptionBudget
                metadata: {name: web}
                spec: {maxUnavailable: 1, selector: {}}
                """).warnings().toString()).contains("allow no eviction (PodDisruptionBudget default/web)");
    }

    private static DumpSnapshot snapshot(String more) {
        return DumpSnapshot.of(read(CLUSTER + more), List.of(), null, FieldChecks.ignored());
    }
}
