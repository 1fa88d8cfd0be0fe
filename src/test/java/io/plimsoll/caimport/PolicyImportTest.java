package io.plimsoll.caimport;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.caimport.AutoscalerImport.Outcome;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.Planner;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PassResult;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class PolicyImportTest {
    @Test
    void nodesThatClusterAutoscalerKeptAreDrainedByOurDefaultsAndNotByTheImportedPolicy() {
        Policy imported = Imports.of("./cluster-autoscaler").policy().over(Policy.DEFAULT, FieldChecks.ignored());

        assertThat(drainedInAnHourAndAHalf(Policy.DEFAULT)).containsExactlyInAnyOrder("g-1", "g-2", "g-3", "g-4");
        assertThat(drainedInAnHourAndAHalf(imported)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --v=1                                               | /scaleDown/utilizationThreshold   | 0.5
            --v=1                                               | /scaleDown/maxParallelDrains      | 1
            --v=1                                               | /scaleDown/drainTimeout           | 12m
            --scan-interval=30s                                 | /scanInterval                     | 30s
            --max-node-provision-time=5m                        | /scaleUp/provisionTimeout         | 5m
            --max-node-startup-time=25m                         | /scaleUp/provisionTimeout         | 25m
            --startup-taint=a --ignore-taint=x.io/b             | /scaleUp/startupTaints/1          | x.io/b
            --initial-node-group-backoff-duration=1h            | /scaleUp/maxBackoff               | 1h
            --initial-node-group-backoff-duration=1m            | /scaleUp/initialBackoff           | 1m
            --max-node-group-backoff-duration=2h                | /scaleUp/maxBackoff               | 2h
            --scale-down-utilization-threshold=.65              | /scaleDown/utilizationThreshold   | 0.65
            --scale-down-unneeded-time=0                        | /scaleDown/unneededFor            | 0s
            --scale-down-unready-time=90m                       | /scaleDown/unreadyFor             | 1h30m
            --scale-down-unready-enabled=false                  | /scaleDown/unreadyFor             | 876000h
            --scale-down-delay-after-add=2m                     | /scaleDown/delayAfterScaleUp      | 2m
            --max-drain-parallelism=20                          | /scaleDown/maxParallelDrains      | 10
            --max-drain-parallelism=9 --max-empty-bulk-delete=3 | /scaleDown/maxParallelDrains      | 3
            --max-graceful-termination-sec=60                   | /scaleDown/drainTimeout           | 3m
            --skip-nodes-with-system-pods=false                 | /scaleDown/systemPodsMovableAfter | 0s
            --blocking-system-pod-distruption-timeout=2h        | /scaleDown/systemPodsMovableAfter | 2h
            --skip-nodes-with-local-storage=false               | /scaleDown/evictLocalStorage      | true
            --max-nodes-total=40                                | /limits/maxNodes                  | 40
            --max-nodes-total=0                                 | /limits/maxNodes                  | ''
            --cores-total=0:640                                 | /limits/maxResources/cpu          | 640
            --memory-total=0:2048                               | /limits/maxResources/memory       | 2048Gi
            """)
    void aFlagOrItsDefaultReachesItsField(String flags, String field, String value) {
        assertThat(JsonMapper.shared()
                        .valueToTree(Imports.of(flags).policy())
                        .at(field)
                        .asString(""))
                .isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource({"v1.32.7, 876000h", "v1.33.0, 1h", "latest, 876000h"})
    void systemPodsMoveOnlyIfThatVersionMovedThem(String tag, String after) {
        AutoscalerImport result =
                Imports.of(AutoscalerDeploymentTest.deployment("image: 'x/cluster-autoscaler:" + tag + "'"));

        assertThat(result.policy().scaleDown().systemPodsMovableAfter()).isEqualTo(after);
    }

    @ParameterizedTest
    @CsvSource({
        "scan-interval, 5m, PARTLY_CARRIED",
        "cores-total, 8:64, PARTLY_CARRIED",
        "scale-down-unneeded-time, 10, NOT_CARRIED",
        "scale-down-gpu-utilization-threshold, 0.5, CARRIED",
        "scale-down-gpu-utilization-threshold, 0.2, NOT_CARRIED",
        "namespace, kube-system, NEEDLESS",
        "namespace, autoscaler, NOT_CARRIED",
        "ignore-daemonsets-utilization, False, NEEDLESS",
        "ignore-daemonsets-utilization, true, NOT_CARRIED",
        "node-deletion-delay-timeout, 120s, NEEDLESS",
        "cloud-provider, magnum, NOT_CARRIED"
    })
    void whatBecomesOfAFlagMayTurnOnItsValue(String flag, String value, Outcome outcome) {
        assertThat(Imports.outcome(Imports.of("--" + flag + "=" + value), flag)).isEqualTo(outcome);
    }

    @Test
    void aBolderThresholdWarnsOfGpuNodes() {
        assertThat(Imports.of("--scale-down-utilization-threshold=0.7").warnings())
                .anyMatch(warning -> warning.startsWith("GPU nodes"));
    }

    /** A flag that nothing read would be called carried whatever its value. */
    @Test
    void everyFlagThatIsCalledCarriedIsRead() {
        assertThat(KnownFlag.ALL.values())
                .filteredOn(flag -> flag.outcome() == Outcome.CARRIED)
                .allSatisfy(flag -> assertThat(Imports.outcome(Imports.of("--" + flag.name() + "=$UNSET"), flag.name()))
                        .as(flag.name())
                        .isEqualTo(Outcome.NOT_CARRIED));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "-1", "1ns", "7", "999999", "99999999999", "2000000h", "0:999999999", "a b"})
    void noValueMakesAPolicyThatWouldBeRefused(String value) {
        String all = KnownFlag.ALL.keySet().stream()
                .map(name -> "'--" + name + "=" + value + "'")
                .collect(Collectors.joining(" "));

        assertThat(Imports.of(all).flags())
                .hasSameSizeAs(KnownFlag.ALL.values())
                .noneMatch(flag -> flag.outcome() == Outcome.UNKNOWN);
    }

    /** Three nodes at 62% and one with a kube-system pod, all of whose pods fit elsewhere. */
    private static Set<String> drainedInAnHourAndAHalf(Policy policy) {
        Simulation world = new Simulation();
        ClusterFixture cluster = world.cluster("prod").mode(Mode.OBSERVE);
        cluster.group("g", 0, 9).size(4);
        cluster.sandbox().nodes().add("roomy", "", GroupFixture.node(64, 256), Duration.ZERO);
        cluster.run(app("web").cpu(2.5), "g-1", "g-2", "g-3");
        cluster.run(app("dns").in("kube-system"), "g-4");
        Snapshot start = cluster.snapshot();
        ClusterSettings settings = start.settings().with(Mode.ACTIVE, policy);

        Set<String> drained = new HashSet<>();
        PlannerMemory memory = PlannerMemory.EMPTY;
        for (int minute = 0; minute <= 90; minute += 5) {
            Instant now = start.now().plusSeconds(minute * 60L);
            List<NodeGroup> groups = start.groups().stream()
                    .map(group -> new NodeGroup(
                            group.settings().with(Mode.ACTIVE, policy),
                            new CloudView(group.cloud().listing(), now, null)))
                    .toList();
            Decision decision = Planner.plan(new Snapshot(
                    now,
                    settings,
                    start.cluster().withHeardAt(now),
                    List.of(),
                    groups,
                    List.of(),
                    memory,
                    now,
                    List.of(),
                    List.of(),
                    List.of()));
            decision.report().nodes().stream()
                    .filter(node -> node.verdict() == Verdict.DRAINING
                            || PassResult.codes(node.reasons()).contains(ReasonCode.DRAIN_LIMIT_REACHED))
                    .forEach(node -> drained.add(node.name()));
            memory = decision.memory();
        }
        return drained;
    }

    @Test
    void runningJobsAreStillWaitedForAndTheImportSaysThatThisDiffers() {
        AutoscalerImport result = Imports.of("--cloud-provider=aws --nodes=1:5:web");

        assertThat(result.policy().scaleDown().waitForJobs()).isNull();
        assertThat(result.warnings())
                .anyMatch(warning ->
                        warning.matches("Cluster Autoscaler evicted the pods of running Jobs.*waitForJobs \\(1h\\).*"));
    }
}
