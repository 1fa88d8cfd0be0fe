package io.plimsoll.kubernetes.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.plimsoll.model.pod.EvictionSettings;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DisposableEmptyDirsTest {
    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();

    /** Each mount is container:path, and a container whose name ends in "init" is an init container. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | tmp   | app:/tmp
            true  | tmp   | app:/tmp/ init:/var/tmp/work
            true  | nginx | app:/var/cache/nginx app:/var/run app://run/./nginx
            false | data  | app:/data
            false | tmp   | app:/tmpdata
            false | tmp   | app:/running
            false | tmp   | app:/var/cached
            false | tmp   | app:/data/tmp
            false | tmp   | app:/tmp/../data
            false | tmp   | app:/tmp/..
            false | tmp   | app:/TMP
            false | tmp   | app:/var
            false | tmp   | app:/
            false | tmp   | app:/tmp other:/data
            false | tmp   | app:/tmp init:/seed
            false | tmp   | init:/tmp app:/usr/share/nginx/html
            false | logs  | kafka:/tmp/kafka-logs
            false | index | loki:/tmp/loki
            false | js    | nats:/tmp/nats/jetstream
            false | data  | app:/tmp/app
            false | tempo-storage | app:/var/tmp/traces
            true  | tmp-data | app:/tmp/app
            true  | data  | app:/tmp
            true  | data  | app:/var/cache/app
            true  | metadata | app:/tmp/app
            false | tmp   | ''
            true  | istio-data   | istio-proxy:/var/lib/istio/data
            true  | istio-data   | istio-proxy:/elsewhere
            true  | istio-data   | ''
            true  | workload-socket | istio-proxy:/var/run/secrets/workload-spiffe-uds
            false | istio-data   | app:/data
            false | istio-data   | istio-proxy:/var/lib/istio/data app:/data
            false | istio-data-2 | istio-proxy:/var/lib/istio/data
            false | uploads      | istio-proxy:/uploads
            true  | linkerd-proxy-init-xtables-lock | linkerd-init:/run
            true  | vault-secrets | vault-agent-init:/vault/secrets app:/vault/secrets
            false | vault-secrets | app:/srv/vault
            true  | opentelemetry-auto-instrumentation-java | opentelemetry-auto-instrumentation-java:/otel-auto-instrumentation-java app:/otel-auto-instrumentation-java-app
            true  | otel-nginx-conf-dir | otel-agent-attach-nginx:/opt/opentelemetry-webserver/source-conf app:/etc/nginx
            true  | datadog-auto-instrumentation | app:/opt/datadog-packages/datadog-apm-inject app:/opt/datadog/apm/library
            true  | scratch-data | postgres:/run postgres:/controller bootstrap-init:/controller
            false | scratch-data | app:/scratch
            false | scratch-data | ''
            """)
    void judgesAnEmptyDirByItsNameAndEveryMount(boolean disposable, String volume, String mounts) {
        assertThat(localVolumes(volume, "emptyDir: {}", mounts)).isEqualTo(disposable ? List.of() : List.of(volume));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hostPath: {path: /tmp}", "ephemeral: {}"})
    void otherKindsOfVolumeKeepTheirDataWhateverTheirNameAndPath(String source) {
        assertThat(localVolumes("istio-data", source, "istio-proxy:/tmp")).containsExactly("istio-data");
        assertThat(eviction("volumes: [{name: cache, " + source + "}]").emptyDirs())
                .isEmpty();
    }

    @Test
    void aSubPathIsJudgedByWhereItIsMounted() {
        String spec = """
                volumes: [{name: v, emptyDir: {}}], containers: [{name: app, volumeMounts: [
                  {name: v, subPath: data, mountPath: /tmp}, {name: v, subPath: tmp, mountPath: %s}]}]""";

        assertThat(eviction(spec.formatted("/var/cache")).localVolumes()).isEmpty();
        assertThat(eviction(spec.formatted("/var/lib/db")).emptyDirs()).containsExactly("v");
    }

    private static List<String> localVolumes(String volume, String source, String mounts) {
        Map<Boolean, String> containers = Stream.of(mounts.split(" "))
                .filter(mount -> !mount.isEmpty())
                .map(mount -> mount.split(":"))
                .collect(Collectors.partitioningBy(
                        mount -> mount[0].endsWith("init"),
                        Collectors.mapping(
                                mount -> "{name: %s, volumeMounts: [{name: %s, mountPath: '%s'}]}"
                                        .formatted(mount[0], volume, mount[1]),
                                Collectors.joining(","))));
        return eviction("volumes: [{name: %s, %s}], initContainers: [%s], containers: [%s]"
                        .formatted(volume, source, containers.get(true), containers.get(false)))
                .localVolumes();
    }

    private static EvictionSettings eviction(String spec) {
        return new ObjectConverter()
                .pod(SERIALIZATION.unmarshal(
                        "metadata: {}\nspec: {" + spec + "}", io.fabric8.kubernetes.api.model.Pod.class))
                .orElseThrow()
                .shape()
                .eviction();
    }
}
