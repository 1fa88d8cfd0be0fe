package io.plimsoll.kubernetes.resources;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.pod.SchedulingDemands;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.model.volume.PersistentVolume;
import io.plimsoll.model.volume.VolumeClaim;
import io.plimsoll.scheduling.Host;
import io.plimsoll.scheduling.NodeFacts;
import io.plimsoll.scheduling.Placement;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.dataformat.yaml.YAMLMapper;

class ClusterStateAssemblerTest {

    private static final String NODE = "metadata: {name: n1}";
    private static final String SANDBOXED = """
            metadata: {namespace: ops, name: agent},
            spec: {template: {spec: {runtimeClassName: kata, nodeSelector: {disk: ssd},
              containers: [{resources: {requests: {cpu: 1}}}]}}}""";

    private final WatchedKinds kinds = new WatchedKinds();
    private final ClusterStateAssembler assembler = new ClusterStateAssembler(kinds);
    private final Map<String, String> objects = new HashMap<>();

    @Test
    void collectsTheResourcesThatDeviceClassesServe() {
        ObjectCollector inventory = new ObjectCollector(kept -> {});
        ObjectCollector.ResourceObjects<?> classes =
                inventory.objectsOf("resource.k8s.io/v1", "DeviceClass").orElseThrow();

        classes.put(
                Map.of("metadata", Map.of("name", "gpu"), "spec", Map.of("extendedResourceName", "nvidia.com/gpu")));
        classes.put(Map.of("metadata", Map.of("name", "nic"), "spec", Map.of()));

        assertThat(inventory.state(Instant.EPOCH).deviceResources()).containsExactly("nvidia.com/gpu");
    }

    @Test
    void followsTheAttachLimitsOfANodeThatHasNotChanged() {
        objects.put("nodes", NODE);
        ClusterState before = state();

        objects.put("csinodes", NODE + ", spec: {drivers: [{name: a, allocatable: {count: 25}}, {name: b}]}");
        ClusterState after = state();

        assertThat(before.nodes().get(0).status().attachLimits()).isEmpty();
        assertThat(after.nodes().get(0).status().attachLimits()).isEqualTo(Map.of("a", 25));
        assertThat(after.storage()).isSameAs(before.storage());
    }

    @Test
    void keepsTheSameNodeWhileItAndItsAttachLimitsStayAsTheyAre() {
        objects.put("nodes", NODE);
        objects.put("csinodes", NODE + ", spec: {drivers: [{name: a, allocatable: {count: 25}}]}");
        Node before = state().nodes().get(0);
        objects.put("nodes", NODE + "}, {metadata: {name: n2}");

        assertThat(state().nodes()).hasSize(2).first().isSameAs(before);
    }

    @Test
    void followsClaimsAndNamespaces() {
        objects.put("persistentvolumeclaims", "metadata: {namespace: shop, name: data}");
        assertThat(state().storage().claims().get("shop/data").state()).isEqualTo(VolumeClaim.State.PENDING);

        objects.put(
                "persistentvolumeclaims",
                "metadata: {namespace: shop, name: data}, spec: {volumeName: v}, status: {phase: Bound}");
        objects.put("namespaces", "metadata: {name: shop, labels: {team: red}}");

        assertThat(state().storage().claims().get("shop/data").state()).isEqualTo(VolumeClaim.State.BOUND);
        assertThat(state().namespaces()).isEqualTo(Map.of("shop", Map.of("team", "red")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[odd]",
                "{required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: Exists}, {key: zone, operator: Near}]}]}}"
            })
    void letsNoNodeReachAVolumeWhoseAffinityCannotBeRead(String affinity) {
        objects.put("persistentvolumes", "metadata: {name: v}, spec: {nodeAffinity: " + affinity + "}");

        PersistentVolume volume = state().storage().volumes().get("v");

        assertThat(volume.attachableTo("n1", Map.of("zone", "a"))).isFalse();
    }

    @Test
    void chargesADaemonSetWhatItsRuntimeClassAddsToItsPods() {
        objects.put("daemonsets", SANDBOXED);
        objects.put("pods", """
                metadata: {namespace: ops, name: agent-1, ownerReferences: [{kind: DaemonSet, name: agent, controller: true}]},
                spec: {runtimeClassName: kata, overhead: {cpu: 250m}, nodeSelector: {kata: 'true', disk: hdd},
                  containers: [{resources: {requests: {cpu: 3}}}]}""");

        SchedulingDemands charged = state().daemonSets().get(0).demands();

        assertThat(charged.requests().get("cpu")).isEqualTo(1250);
        assertThat(charged.nodeConstraints().selector())
                .isEqualTo(LabelSelector.of(Map.of("disk", "ssd", "kata", "true")));
    }

    @ParameterizedTest
    @CsvSource({"kata, 1250", "gvisor, 1000"})
    void anyPodOfItsClassShowsTheOverheadOfADaemonSetWithoutPods(String runtimeClass, long millicores) {
        objects.put("daemonsets", SANDBOXED);
        objects.put(
                "pods",
                "metadata: {name: web}, spec: {runtimeClassName: %s, overhead: {cpu: 250m}, nodeSelector: {team: red}}"
                        .formatted(runtimeClass));

        SchedulingDemands charged = state().daemonSets().get(0).demands();

        assertThat(charged.requests().get("cpu")).isEqualTo(millicores);
        assertThat(charged.nodeConstraints().selector()).isEqualTo(LabelSelector.of(Map.of("disk", "ssd")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | ephemeral: {}                                 | {kind: Pod, uid: own, controller: true}
            false | ephemeral: {}                                 | {kind: Pod, uid: other, controller: true}
            false | ephemeral: {}                                 | ''
            true  | persistentVolumeClaim: {claimName: db-0-data} | {kind: Pod, uid: other, controller: true}
            """)
    void anEphemeralVolumeCanUseOnlyAClaimThatWasMadeForItsPod(boolean fits, String source, String owner) {
        objects.put("nodes", NODE + ", status: {allocatable: {pods: 10}}");
        objects.put("persistentvolumes", "metadata: {name: v}");
        objects.put(
                "persistentvolumeclaims",
                "metadata: {namespace: shop, name: db-0-data, ownerReferences: [%s]}, spec: {volumeName: v}, status: {phase: Bound}"
                        .formatted(owner));
        objects.put(
                "pods",
                "metadata: {namespace: shop, name: db-0, uid: own}, spec: {volumes: [{name: data, %s}]}"
                        .formatted(source));
        ClusterState cluster = state();
        Node node = cluster.nodes().get(0);
        Placement placement = new Placement(cluster);
        Host host = placement.add(NodeFacts.of(node, node.marks()), Resources.NONE);

        assertThat(placement.fits(cluster.pods().get(0), host)).isEqualTo(fits);
    }

    private ClusterState state() {
        return assembler.state(Instant.EPOCH, new ClusterStateAssembler.Items() {
            @Override
            public <T> List<T> of(ResourceKind<T> kind) {
                assertThat(Stream.of(
                                        kinds.all(),
                                        kinds.optional(),
                                        kinds.deployments().all())
                                .<ResourceKind<?>>flatMap(List::stream))
                        .contains(kind);
                return Stream.ofNullable(objects.get(kind.resource()))
                        .flatMap(fields -> YAMLMapper.shared()
                                .readTree("[{" + fields + "}]")
                                .valueStream())
                        .map(object -> new JsonObject(object.toString()))
                        .flatMap(object -> kind.read().apply(object).stream())
                        .toList();
            }
        });
    }
}
