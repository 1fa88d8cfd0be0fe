package io.plimsoll.api.clusters;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.api.ApiFixture;
import io.plimsoll.testing.jar.Reply;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ClusterRoutesIT extends ApiFixture {
    @Test
    void postCreatesOnceInObserveMode() {
        ObjectNode body = clusterBody(name, "{}").put("name", name);

        Reply created = api().post(CLUSTERS, body);

        assertThat(created.status()).isEqualTo(201);
        assertThat(created.headers().firstValue("Location")).contains(path);
        assertThat(created.json().path("mode").asString()).isEqualTo("OBSERVE");
        assertProblem(api().post(CLUSTERS, body), 409);
    }

    @Test
    void putCreatesAndThenReplacesTheWholeSpec() {
        assertThat(api().put(path, clusterBody(name, "{'labels': {'env': 'prod'}}"))
                        .status())
                .isEqualTo(201);

        Reply replaced = api().put(path, json("{'mode': 'ACTIVE'}"));

        assertThat(replaced.status()).isEqualTo(200);
        assertThat(replaced.json().has("labels")).isFalse();
        assertThat(replaced.json().path("generation").asInt()).isEqualTo(2);
    }

    @Test
    void aReplacementMustSayItsMode() {
        register(name, "{'mode': 'ACTIVE'}");

        assertThat(badFields(api().put(path, clusterBody(name, "{}")))).containsExactly("mode");
        assertThat(badFields(api().patch(path, json("{'mode': null}")))).containsExactly("mode");
    }

    @Test
    void theSpecIsReturnedAsWrittenAndItsDefaultsInTheStatus() {
        String policy =
                "{'scanInterval': 'PT5S', 'scaleDown': {'unneededFor': '90s'}, 'limits': {'maxResources': {'memory': '1024Gi'}}}";
        register(name, "{'policy': " + policy + "}");

        JsonNode cluster = api().get(path).ok();

        assertThat(cluster.path("policy")).isEqualTo(json(policy));
        assertThat(cluster.at("/status/effectivePolicy")).isEqualTo(json("""
                {'scanInterval': '5s', 'equivalentSchedulers': [],
                 'scaleUp': {'batchWindow': '100ms', 'provisionTimeout': '15m', 'startupTaints': [],
                             'initialBackoff': '5m', 'maxBackoff': '30m', 'waitForKarpenter': '5m'},
                 'scaleDown': {'enabled': true, 'utilizationThreshold': 0.8, 'unneededFor': '1m30s', 'unreadyFor': '20m',
                               'delayAfterScaleUp': '10m', 'maxParallelDrains': '10%', 'drainTimeout': '15m',
                               'replace': false, 'minSavings': '10%', 'maxMovesPerHour': 2, 'waitForJobs': '1h', 'mayEmptyZones': false, 'evictionWindows': [],
                               'systemPodsMovableAfter': '1h', 'evictLocalStorage': false, 'strandPods': false, 'startFirst': true,
                               'disposableVolumes': [],
                               'recreatingOwners': ['StrimziPodSet.core.strimzi.io', 'Cluster.postgresql.cnpg.io',
                                                    'CloneSet.apps.kruise.io', 'StatefulSet.apps.kruise.io'],
                               'jobPods': ['actions-ephemeral-runner', 'actions-runner', 'job.runner.gitlab.com/pod', 'jenkins=slave',
                                           'jenkins/label', 'tekton.dev/taskRun', 'workflows.argoproj.io/workflow', 'kubernetes_executor=True',
                                           'kubernetes_pod_operator=True', 'spark-role=driver', 'spark-role=executor']},
                 'rotation': {'outdated': false, 'maxAge': '0s', 'maxSurge': 1}, 'repair': {'conditions': []},
                 'interruptions': {'enabled': true, 'taints': [], 'conditions': []},
                 'limits': {'maxResources': {'memory': '1Ti'}}}"""));
        assertThat(cluster.at("/status/observedGeneration").asInt()).isZero();
        assertThat(cluster.at("/status/conditions/0/status").asString()).isEqualTo("Unknown");
        assertThat(cluster.at("/status/connection/server").asString()).isEqualTo("https://" + name + ".invalid");
    }

    @Test
    void everyFieldOfThePolicyTakesEffect() {
        String policy = """
                {'scanInterval': '1s', 'equivalentSchedulers': ['packer'],
                 'scaleUp': {'batchWindow': '2s', 'provisionTimeout': '3s', 'startupTaints': ['example.com/starting'],
                             'initialBackoff': '4s', 'maxBackoff': '5s', 'waitForKarpenter': '12s'},
                 'scaleDown': {'enabled': false, 'utilizationThreshold': 0.5, 'unneededFor': '6s', 'unreadyFor': '7s',
                               'delayAfterScaleUp': '8s', 'maxParallelDrains': '3', 'drainTimeout': '9s',
                               'replace': true, 'minSavings': '25%', 'maxMovesPerHour': 7, 'waitForJobs': '0s', 'mayEmptyZones': true, 'evictionWindows': [],
                               'systemPodsMovableAfter': '11s', 'evictLocalStorage': true, 'strandPods': false, 'startFirst': false,
                               'disposableVolumes': ['cache'], 'recreatingOwners': ['Set.example.com'], 'jobPods': ['task=true']},
                 'rotation': {'outdated': true, 'maxAge': '13h', 'maxSurge': 2}, 'repair': {'conditions': []},
                 'interruptions': {'enabled': false, 'taints': ['example.com/going'], 'conditions': []},
                 'limits': {'maxNodes': 12, 'maxResources': {'cpu': '13'}, 'maxHourlyCost': 14.5}}""";
        register(name, "{'policy': " + policy + "}");

        assertThat(api().get(path).ok().at("/status/effectivePolicy")).isEqualTo(json(policy));
    }

    @Test
    void whatAGetReturnsCanBePutBackAndChangesNothing() {
        UUID id = register(name, "{'labels': {'a': 'b'}, 'policy': {'limits': {'maxHourlyCost': 100.00}}}");
        Reply read = api().get(path);

        Reply written = api().put(path, read.text());

        assertThat(written.ok().path("generation").asInt()).isEqualTo(1);
        assertThat(etag(written)).isEqualTo(etag(read));
        assertThat(knownClusters.changesAnnounced(id)).isEqualTo(1);
    }

    @Test
    void aPatchMergesObjectsAndRemovesWhatIsNull() {
        register(
                name,
                "{'labels': {'a': '1', 'b': '2'}, 'policy': {'scanInterval': '5s', 'scaleDown': {'enabled': false}}}");

        JsonNode patched = api().patch(
                        path,
                        json(
                                "{'labels': {'a': null, 'c': '3', 'd': null}, 'policy': {'scanInterval': null, 'scaleDown': {'maxParallelDrains': 3}}}"))
                .ok();

        assertThat(patched.path("labels")).isEqualTo(json("{'b': '2', 'c': '3'}"));
        assertThat(patched.path("policy"))
                .isEqualTo(json("{'scaleDown': {'enabled': false, 'maxParallelDrains': '3'}}"));
        assertProblem(api().patch(CLUSTERS + "/nobody", "{}"), 404);
    }

    @Test
    void aStaleETagStopsEveryKindOfWrite() {
        register(name, "{}");
        String stale = etag(api().get(path));
        String fresh = etag(call("PATCH", path).header("If-Match", stale).send(json("{'mode': 'ACTIVE'}")));

        for (String method : List.of("PUT", "PATCH", "DELETE")) {
            assertProblem(call(method, path).header("If-Match", stale).send(json("{'mode': 'OBSERVE'}")), 412);
        }
        assertThat(call("DELETE", path)
                        .header("If-Match", stale + ", W/" + fresh)
                        .send()
                        .status())
                .isEqualTo(204);
    }

    @Test
    void anETagDoesNotOutliveItsCluster() {
        register(name, "{}");
        String old = etag(api().get(path));
        api().delete(path);

        assertProblem(call("PUT", path).header("If-Match", "*").send(clusterBody(name, "{}")), 412);
        register(name, "{}");
        assertProblem(call("DELETE", path).header("If-Match", old).send(), 412);
    }

    @Test
    void ifNoneMatchMakesAPutCreateOnly() {
        ObjectNode body = clusterBody(name, "{'mode': 'OBSERVE'}");

        assertThat(call("PUT", path).header("If-None-Match", "*").send(body).status())
                .isEqualTo(201);
        assertProblem(call("PUT", path).header("If-None-Match", "*").send(body), 412);
    }

    @Test
    void aConditionalGetStillReturnsTheStatus() {
        register(name, "{}");

        assertThat(call("GET", path)
                        .header("If-None-Match", etag(api().get(path)))
                        .send()
                        .status())
                .isEqualTo(200);
    }

    @Test
    void everyBadFieldIsNamedOnceAndNothingIsStored() {
        Reply reply = api().put(path, json("""
                {'name': 'other', 'mode': 'active', 'colour': 'red', 'labels': {'-a': 'b', 'c': 'd e'},
                 'connection': {'kubeconfig': 'not: a kubeconfig'},
                 'policy': {'scanInterval': '2m', 'equivalentSchedulers': [1, 'Bad'],
                   'scaleUp': {'batchWindow': 5, 'provisionTimeout': '0s', 'initialBackoff': '1h'},
                   'scaleDown': {'enabled': 'yes', 'utilizationThreshold': 80, 'unneededFor': '-1m', 'unreadyFor': 'P999999D',
                                 'maxParallelDrains': '101%', 'minSavings': 0.1, 'maxMovesPerHour': 0, 'waitForJobs': 'long'},
                   'limits': {'maxNodes': -1, 'maxResources': {'cpu': 'lots', 'gpu': 1}, 'maxHourlyCost': -1}}}"""));

        assertThat(badFields(reply))
                .containsExactlyInAnyOrder(
                        "name",
                        "mode",
                        "colour",
                        "labels.-a",
                        "labels.c",
                        "connection.kubeconfig",
                        "policy.scanInterval",
                        "policy.equivalentSchedulers[0]",
                        "policy.equivalentSchedulers[1]",
                        "policy.scaleUp.batchWindow",
                        "policy.scaleUp.provisionTimeout",
                        "policy.scaleUp.initialBackoff",
                        "policy.scaleDown.enabled",
                        "policy.scaleDown.utilizationThreshold",
                        "policy.scaleDown.unneededFor",
                        "policy.scaleDown.unreadyFor",
                        "policy.scaleDown.maxParallelDrains",
                        "policy.scaleDown.minSavings",
                        "policy.scaleDown.maxMovesPerHour",
                        "policy.scaleDown.waitForJobs",
                        "policy.limits.maxNodes",
                        "policy.limits.maxResources.cpu",
                        "policy.limits.maxResources.gpu",
                        "policy.limits.maxHourlyCost");
        assertProblem(api().get(path), 404);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Prod",
                "-a",
                "a.b",
                "a/b",
                "a\0",
                "a\n",
                "a234567890123456789012345678901234567890123456789012345678901234"
            })
    void aNameMustBeADnsLabel(String bad) {
        assertThat(badFields(api().post(CLUSTERS, clusterBody(name, "{}").put("name", bad))))
                .containsExactly("name");
    }

    @Test
    void anEmptyBodyLacksANameAndAKubeconfig() {
        assertThat(badFields(api().post(CLUSTERS, "{}"))).containsExactly("name", "connection.kubeconfig");
    }

    @Test
    void clustersAreListedByLabelInPages() {
        List<String> names = Stream.generate(ApiFixture::uniqueName).limit(6).toList();
        for (int i = names.size() - 1; i >= 0; i--) {
            register(names.get(i), "{'labels': {'test': '%s', 'n': '%d'}}".formatted(name, i));
        }
        api().delete(CLUSTERS + "/" + names.get(5));

        assertThat(allPages(CLUSTERS + "?limit=2&labelSelector=n!=1,test=" + name, "name"))
                .containsExactly(names.get(0), names.get(2), names.get(3), names.get(4));
    }

    private static String etag(Reply reply) {
        return reply.headers().firstValue("ETag").orElseThrow();
    }
}
