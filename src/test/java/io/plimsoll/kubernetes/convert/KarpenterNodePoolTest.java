package io.plimsoll.kubernetes.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.plimsoll.kubernetes.resources.WatchedKinds;
import io.plimsoll.model.cluster.KarpenterPool;
import io.plimsoll.model.pod.NodeConstraints;
import io.vertx.core.json.JsonObject;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

class KarpenterNodePoolTest {
    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();
    private static final String TEMPLATE = """
            template: {metadata: {labels: {team: a}}, spec: {
              taints: [{key: batch, value: 'yes', effect: NoSchedule}, {key: soft, effect: PreferNoSchedule}],
              startupTaints: [{key: cni, effect: NoSchedule}],
              requirements: [
                {key: kubernetes.io/arch, operator: In, values: [amd64]},
                {key: karpenter.k8s.aws/instance-cpu, operator: Gte, values: ['4']},
                {key: topology.kubernetes.io/zone, operator: NotIn, values: [c]},
                {key: tier, operator: Exists}]}}""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | ''
            true  | nodeSelector: {team: a, tier: any, kubernetes.io/os: linux, karpenter.sh/capacity-type: spot}
            true  | nodeSelector: {karpenter.sh/nodepool: pool, topology.kubernetes.io/zone: b}
            false | nodeSelector: {team: b}
            false | nodeSelector: {kubernetes.io/arch: arm64}
            false | nodeSelector: {topology.kubernetes.io/zone: c}
            false | nodeSelector: {karpenter.sh/nodepool: other}
            false | nodeSelector: {eks.amazonaws.com/nodegroup: web}
            false | nodeSelector: {kubernetes.io/hostname: n1}
            false | TERMS[{matchExpressions: [{key: karpenter.sh/nodepool, operator: DoesNotExist}]}]}}}
            true  | TERMS[{matchExpressions: [{key: unknown, operator: NotIn, values: [x]}]}]}}}
            false | TERMS[{matchExpressions: [{key: unknown, operator: Exists}]}]}}}
            true  | TERMS[{matchExpressions: [{key: unknown, operator: Exists}]}, {matchExpressions: [{key: team, operator: Exists}]}]}}}
            false | TERMS[{matchFields: [{key: metadata.name, operator: In, values: [n1]}]}]}}}
            """)
    void takesThePodsWhoseSelectorsItsNodesCouldMeet(boolean takes, String spec) {
        KarpenterPool pool = read(TEMPLATE, "").orElseThrow();
        String constraints = spec.replace(
                "TERMS",
                "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: ");

        assertThat(pool.mayTake(constraints("tolerations: [{key: batch, operator: Exists}], " + constraints)))
                .isEqualTo(takes);
        assertThat(pool.mayTake(constraints(constraints))).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | ''                          | ''
            true  | limits: {cpu: 100}          | resources: {cpu: 99500m}
            true  | limits: {nvidia.com/gpu: 0} | conditions: [{type: Ready, status: 'True'}]
            false | limits: {cpu: 0}            | ''
            false | limits: {memory: 1Gi}       | resources: {memory: 1024Mi}
            false | replicas: 3                 | ''
            false | ''                          | conditions: [{type: Ready, status: 'False'}]
            """)
    void countsOnlyIfItCanBuyForPods(boolean counts, String spec, String status) {
        assertThat(read(spec, status).isPresent()).isEqualTo(counts);
    }

    private static Optional<KarpenterPool> read(String spec, String status) {
        Map<String, Object> object = new Yaml()
                .load("metadata: {name: pool}\nspec: {%s}\nstatus: {%s}".formatted(spec.replace('\n', ' '), status));
        return new WatchedKinds().karpenterPools().read().apply(new JsonObject(object));
    }

    private static NodeConstraints constraints(String spec) {
        return new ObjectConverter()
                .pod(SERIALIZATION.unmarshal(
                        "metadata: {}\nspec: {" + spec + "}", io.fabric8.kubernetes.api.model.Pod.class))
                .orElseThrow()
                .demands()
                .nodeConstraints();
    }
}
