package io.plimsoll.kubernetes.convert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.plimsoll.kubernetes.InstallationId;
import io.plimsoll.model.cluster.OtherAutoscaler;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeMarks;
import io.plimsoll.model.node.NodeStatus;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.EvictionSettings;
import io.plimsoll.model.pod.EvictionSettings.Consent;
import io.plimsoll.model.pod.HostPort;
import io.plimsoll.model.pod.InterPodConstraints;
import io.plimsoll.model.pod.NodeConstraints;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodAffinityTerm;
import io.plimsoll.model.pod.PodShape;
import io.plimsoll.model.pod.PodStatus;
import io.plimsoll.model.pod.SchedulingDemands;
import io.plimsoll.model.pod.SpreadConstraint;
import io.plimsoll.model.pod.Toleration;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.model.selector.NodeSelectorTerm;
import io.plimsoll.model.selector.Requirement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.dataformat.yaml.YAMLMapper;

class ObjectConverterTest {

    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();

    private final ObjectConverter converter = new ObjectConverter();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3000 | containers: [{$1}, {$2}]
            5000 | containers: [{$1}], initContainers: [{$5}, {$2}]
            3000 | containers: [{$1}], initContainers: [{$2, restartPolicy: Always}]
            7000 | containers: [{$1}], initContainers: [{$2, restartPolicy: Always}, {$5}]
            5000 | containers: [{$1}], initContainers: [{$5}, {$2, restartPolicy: Always}]
            4250 | containers: [{$1}], $4, overhead: {cpu: 250m}
            1000 | containers: [{$1}], resources: {limits: {cpu: 8}}
            """)
    void addsUpRequestsAsTheSchedulerDoes(long millicores, String spec) {
        assertThat(pod("", spec, "").demands().requests().get("cpu")).isEqualTo(millicores);
    }

    @ParameterizedTest
    @CsvSource({"1, 2, Deferred, 2000", "4, 2, Deferred, 4000", "4, 2, Infeasible, 2000"})
    void chargesAResizingPodWhatItMayHold(int asked, int has, String reason, long millicores) {
        Pod pod = pod(
                "",
                "containers: [{name: c, $" + asked + "}]",
                "containerStatuses: [{name: c, $" + has + "}], conditions: [{type: PodResizePending, reason: " + reason
                        + "}]");

        assertThat(pod.demands().requests().get("cpu")).isEqualTo(millicores);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            attachable disk   | volumes: [{gcePersistentDisk: {pdName: d}}]
            device claim      | resourceClaims: [{name: gpu}]
            unknown operator  | tolerations: [{key: sla, operator: Gt, value: '9'}]
            unknown operator  | affinity: {nodeAffinity: {REQUIRED: {nodeSelectorTerms: [{matchExpressions: [{key: k, operator: Near}]}]}}}
            cannot be read    | overhead: {cpu: '1e30'}
            """)
    void namesWhatItCannotSimulate(String phrase, String spec) {
        assertThat(pod("", spec, "").demands().unsimulated())
                .singleElement()
                .asString()
                .contains(phrase);
    }

    @Test
    void simulatesAPodWhoseOtherWishesAreSoft() {
        SchedulingDemands demands = pod("", """
                containers: [{ports: [{containerPort: 80}]}], initContainers: [{ports: [{hostPort: 80}]}],
                topologySpreadConstraints: [{whenUnsatisfiable: ScheduleAnyway}], nodeSelector: {disk: ssd},
                tolerations: [{key: gpu, operator: Exists}], priority: 7,
                affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1}]},
                  nodeAffinity: {REQUIRED: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [n1]}]}]}}}
                """, "").demands();

        NodeConstraints nodes = new NodeConstraints(
                LabelSelector.of(Map.of("disk", "ssd")),
                List.of(new NodeSelectorTerm(
                        LabelSelector.EVERYTHING, List.of(Requirement.equal("metadata.name", "n1")))),
                List.of(new Toleration("gpu", true, "", "")));
        assertThat(demands)
                .isEqualTo(new SchedulingDemands(
                        Resources.NONE,
                        nodes,
                        InterPodConstraints.ANY,
                        List.of(),
                        7,
                        "default-scheduler",
                        List.of(),
                        false,
                        Map.of(),
                        null));
    }

    @Test
    void givesTheBoundPodsOfADaemonSetOneShapeAndKeepsThePinOfAWaitingOne() {
        String owned = "ownerReferences: [{kind: DaemonSet, controller: true}]";
        String pinned = """
        nodeName: '%s', affinity: {nodeAffinity: {REQUIRED: {nodeSelectorTerms: [
          {matchFields: [{key: metadata.name, operator: In, values: [%s]}]}]}}}""";

        assertThat(pod(owned, pinned.formatted("n1", "n1"), "").shape())
                .isSameAs(pod(owned, pinned.formatted("n2", "n2"), "").shape());
        assertThat(pod(owned, pinned.formatted("", "n1"), "")
                        .demands()
                        .nodeConstraints()
                        .affinity())
                .hasSize(1);
        assertThat(pod("", pinned.formatted("n1", "n1"), "")
                        .demands()
                        .nodeConstraints()
                        .affinity())
                .hasSize(1);
    }

    @Test
    void readsTheHostPortsOfContainersAndSidecars() {
        Pod pod = pod("", """
                initContainers: [{ports: [{hostPort: 1}]}, {restartPolicy: Always, ports: [{hostPort: 2, protocol: UDP}]}],
                containers: [{ports: [{hostPort: 3, hostIP: 10.0.0.1}, {containerPort: 4}]}]
                """, "");

        assertThat(pod.demands().interPod().ports())
                .containsExactly(new HostPort("0.0.0.0", "UDP", 2), new HostPort("10.0.0.1", "TCP", 3));
    }

    @Test
    void readsSpreadConstraintsWithTheirDefaultsAndThePodsOwnValues() {
        Pod pod = pod("labels: {rev: r1}", """
                topologySpreadConstraints: [{topologyKey: z, maxSkew: 1, labelSelector: {}, matchLabelKeys: [rev, absent]},
                  {topologyKey: h, maxSkew: 2, minDomains: 3, nodeAffinityPolicy: Ignore, nodeTaintsPolicy: Honor}]
                """, "");

        assertThat(pod.demands().interPod().spread())
                .containsExactly(
                        new SpreadConstraint(LabelSelector.of(Map.of("rev", "r1")), "z", 1, 1, true, false),
                        new SpreadConstraint(LabelSelector.NOTHING, "h", 2, 3, false, true));
    }

    @Test
    void namesTheClaimOfAnEphemeralVolumeAfterItsPod() {
        Pod pod = pod(
                "name: web-0", "volumes: [{persistentVolumeClaim: {claimName: data}}, {name: tmp, ephemeral: {}}]", "");

        assertThat(pod.demands().claims()).containsExactly("data", "web-0-tmp");
    }

    @Test
    void givesADaemonSetThePortsAndLabelKeysThatItsPodsWillHave() {
        InterPodConstraints neighbours = converter
                .daemonSet(read(io.fabric8.kubernetes.api.model.apps.DaemonSet.class, """
                metadata: {name: agent}, spec: {template: {metadata: {labels: {team: a}}, spec: {
                  hostNetwork: true, containers: [{ports: [{containerPort: 9100}]}],
                  affinity: {podAntiAffinity: {REQUIRED: [{labelSelector: {}, mismatchLabelKeys: [team]}]}}}}}
                """))
                .demands()
                .interPod();

        assertThat(neighbours.ports()).containsExactly(new HostPort("0.0.0.0", "TCP", 9100));
        assertThat(neighbours.antiAffinity().get(0).selector()).hasToString("team notin [a]");
    }

    @Test
    void knowsWhichNamespacesAnAntiAffinityReaches() {
        Pod pod = pod("namespace: shop", """
                affinity: {podAntiAffinity: {REQUIRED: [
                  {labelSelector: {matchLabels: {app: db}}}, {labelSelector: {}, namespaces: [a]}, {namespaceSelector: {}}]}}
                """, "");

        assertThat(pod.demands().interPod().antiAffinity())
                .extracting(PodAffinityTerm::selector, PodAffinityTerm::namespaces)
                .containsExactly(
                        tuple(LabelSelector.of(Map.of("app", "db")), List.of("shop")),
                        tuple(LabelSelector.EVERYTHING, List.of("a")),
                        tuple(LabelSelector.NOTHING, List.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UNSTATED      | CA/safe-to-evict: maybe
            SAFE          | CA/safe-to-evict: 'true', karpenter.sh/do-not-disrupt: 'false'
            NEVER         | CA/safe-to-evict: 'false'
            ON_COMPLETION | CA/safe-to-evict: on-completion
            NEVER         | CA/safe-to-evict: 'true', karpenter.sh/do-not-disrupt: 30m
            """)
    void readsConsentToEviction(Consent consent, String annotations) {
        assertThat(pod("annotations: {" + annotations + "}", "", "")
                        .shape()
                        .eviction()
                        .consent())
                .isEqualTo(consent);
    }

    @Test
    void listsTheLocalVolumesThatWouldBeLost() {
        Pod pod = pod("annotations: {CA/safe-to-evict-local-volumes: 'cache,logs'}", """
                terminationGracePeriodSeconds: 90, volumes: [{name: cache, emptyDir: {}}, {name: data, emptyDir: {}},
                  {name: shm, emptyDir: {medium: Memory}}, {name: host, hostPath: {path: /x}}]
                """, "");

        assertThat(pod.shape().eviction())
                .isEqualTo(new EvictionSettings(
                        Consent.UNSTATED,
                        "",
                        List.of("data", "host"),
                        Duration.ofSeconds(90),
                        false,
                        List.of("data"),
                        List.of("cache", "logs")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            WORKLOAD | ownerReferences: [{kind: DaemonSet}]
            DAEMON   | ownerReferences: [{kind: DaemonSet, controller: true}]
            DAEMON   | annotations: {CA/daemonset-pod: 'true'}
            MIRROR   | annotations: {kubernetes.io/config.mirror: x}
            """)
    void knowsWhichPodsBelongToTheirNode(PodShape.Role role, String metadata) {
        assertThat(pod(metadata, "", "").shape().role()).isEqualTo(role);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GATED         | schedulingGates: [{name: g}] | SchedulingGated
            QUEUED        | priority: 0                  | SchedulerError
            UNSCHEDULABLE | priority: 0                  | Unschedulable
            BOUND         | nodeName: n1                 | Unschedulable
            """)
    void callsAPodUnschedulableOnlyOnTheSchedulersWord(PodStatus.Phase phase, String spec, String reason) {
        Pod pod = pod("", spec, "conditions: [{type: PodScheduled, status: 'False', reason: " + reason + "}]");

        assertThat(pod.status().phase()).isEqualTo(phase);
    }

    @Test
    void givesADaemonSetTheDefaultsOfItsPods() {
        SchedulingDemands demands = converter
                .daemonSet(read(io.fabric8.kubernetes.api.model.apps.DaemonSet.class, """
                metadata: {name: agent},
                spec: {template: {spec: {containers: [{resources: {requests: {cpu: 1}, limits: {cpu: 2, memory: 1Ki}}}]}}}
                """))
                .demands();

        assertThat(demands.requests().amounts()).isEqualTo(Map.of("cpu", 1000L, "memory", 1024L));
        assertThat(demands.nodeConstraints().tolerates(Taint.CORDON)).isTrue();
        assertThat(demands.nodeConstraints().tolerates(new Taint("gpu", "", Taint.NO_SCHEDULE)))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"True, False, true, 3", "True, True, false, 3", "Unknown, False, false, 2", "False, True, false, 2"})
    void datesANodesReadiness(String ready, String diskPressure, boolean expected, int year) {
        Node node = read("""
                metadata: {name: n1}, status: {conditions: [
                  {type: Ready, status: '%s', lastTransitionTime: '2002-01-01T00:00:00Z'},
                  {type: DiskPressure, status: '%s', lastTransitionTime: '2003-01-01T00:00:00Z'},
                  {type: MemoryPressure, status: 'True', lastTransitionTime: '2004-01-01T00:00:00Z'}]}
                """.formatted(ready, diskPressure));

        assertThat(node.status().down()).isEqualTo(!ready.equals("True"));
        assertThat(node.status().withConditions(List.of()))
                .isEqualTo(new NodeStatus(Resources.NONE, expected, Instant.parse("200" + year + "-01-01T00:00:00Z")));
    }

    @Test
    void readsANodesOptOutAndIgnoresTheMarkOfALiftedCordon() {
        assertThat(read("metadata: {annotations: {CA/scale-down-disabled: 'true'}}")
                        .marks()
                        .scaleDownDisabledBy())
                .isEqualTo("cluster-autoscaler.kubernetes.io/scale-down-disabled=true");
        assertThat(read("metadata: {annotations: {karpenter.sh/do-not-disrupt: 'true', plimsoll.io/cordoned-by: op}}")
                        .marks())
                .isEqualTo(new NodeMarks(List.of(), false, null, "karpenter.sh/do-not-disrupt=true"));
    }

    @Test
    void allowsNoEvictionWhileABudgetsStatusIsBehind() {
        DisruptionBudget budget = converter.budget(read(PodDisruptionBudget.class, """
                metadata: {generation: 2}, spec: {maxUnavailable: 25%}, status: {observedGeneration: 1, disruptionsAllowed: 3}
                """));

        assertThat(budget.status().allowed()).isZero();
        assertThat(budget.rule()).isEqualTo("maxUnavailable 25%");
        assertThat(budget.selector()).isEqualTo(LabelSelector.NOTHING);
    }

    @Test
    void readsTheTextStatusOfAnOlderClusterAutoscaler() {
        ConfigMap map = read(ConfigMap.class, """
                metadata: {annotations: {CA/last-updated: '2026-03-01 11:00:00.123456789 +0100 CET m=+12.5'}},
                data: {status: "Cluster-wide:\\n  Health: Healthy\\n\\nNodeGroups:\\n  Name:   a\\n  Health: x\\n\\n  Name:   b\\n"}
                """);

        assertThat(converter.autoscaler(map, InstallationId.ANY))
                .contains(new OtherAutoscaler(Instant.parse("2026-03-01T10:00:00.123456789Z"), List.of("a", "b")));
    }

    @Test
    void datesAnUnreadableStatusByItsLastWrite() {
        ConfigMap map = read(
                ConfigMap.class, "metadata: {managedFields: [{time: '2026-03-01T10:00:00Z'}]}, data: {status: '{['}");

        assertThat(converter.autoscaler(map, InstallationId.ANY))
                .contains(new OtherAutoscaler(Instant.parse("2026-03-01T10:00:00Z"), List.of()));
    }

    private Pod pod(String metadata, String spec, String status) {
        String fields = "metadata: {%s}, spec: {%s}, status: {%s}".formatted(metadata, spec, status);
        return converter
                .pod(read(io.fabric8.kubernetes.api.model.Pod.class, fields))
                .orElseThrow();
    }

    private Node read(String fields) {
        return converter.node(read(io.fabric8.kubernetes.api.model.Node.class, fields), InstallationId.ANY);
    }

    /** {@code $2} stands for a request of two CPUs, and two long names are shortened. */
    private static <T> T read(Class<T> type, String fields) {
        String yaml = fields.replaceAll("\\$(\\d)", "resources: {requests: {cpu: $1}}")
                .replace("CA/", "cluster-autoscaler.kubernetes.io/")
                .replace("REQUIRED", "requiredDuringSchedulingIgnoredDuringExecution");
        return SERIALIZATION.convertValue(YAMLMapper.shared().readValue("{" + yaml + "}", Map.class), type);
    }
}
