package io.plimsoll.benchmark.live;

import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import java.util.Map;
import java.util.TreeMap;

/** Does to a Deployment's pods what Istio's injector does. The proxy's requests are counted in the main container's. */
public final class Mesh {
    private static final Map<String, String> MOUNTS = new TreeMap<>(Map.of(
            "workload-socket", "/var/run/secrets/workload-spiffe-uds",
            "credential-socket", "/var/run/secrets/credential-uds",
            "workload-certs", "/var/run/secrets/workload-spiffe-credentials",
            "istio-envoy", "/etc/istio/proxy",
            "istio-data", "/var/lib/istio/data"));

    private Mesh() {}

    public static Deployment inject(Deployment deployment) {
        PodTemplateSpec template = deployment.getSpec().getTemplate();
        ContainerBuilder proxy = new ContainerBuilder().withName("istio-proxy").withImage("istio/proxyv2");
        MOUNTS.forEach((name, path) -> {
            proxy.addNewVolumeMount().withName(name).withMountPath(path).endVolumeMount();
            template.getSpec()
                    .getVolumes()
                    .add(new VolumeBuilder()
                            .withName(name)
                            .withNewEmptyDir()
                            .withMedium(name.equals("istio-envoy") ? "Memory" : null)
                            .endEmptyDir()
                            .build());
        });
        template.getSpec().getContainers().add(proxy.build());
        template.getMetadata().getAnnotations().put("sidecar.istio.io/status", """
                {"containers":["istio-proxy"],"volumes":["%s"]}""".formatted(
                        String.join("\",\"", MOUNTS.keySet())));
        return deployment;
    }
}
