package io.plimsoll.kubernetes.convert;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.VolumeMount;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the emptyDirs of a pod that hold nothing of value, by every mount of them in every container. Such a volume
 * stands in for a container's own writable layer, which never keeps a node.
 */
final class DisposableEmptyDirs {
    private static final List<String> SCRATCH_PATHS =
            List.of("/tmp", "/var/tmp", "/run", "/var/run", "/var/lock", "/var/cache", "/dev/shm");

    /** These stores keep their data here by default, or in their sample configurations. */
    private static final List<String> DATA_PATHS = List.of(
            "/tmp/kafka-logs",
            "/tmp/kraft-combined-logs",
            "/tmp/kraft-broker-logs",
            "/tmp/kraft-controller-logs",
            "/tmp/zookeeper",
            "/tmp/loki",
            "/tmp/tempo",
            "/tmp/nats/jetstream");

    private static final Pattern DATA_NAME = Pattern.compile("(.+-)?(data|datadir|storage|store|db|state|wal)(-.+)?");
    private static final Pattern SCRATCH_NAME = Pattern.compile("(.+-)?(tmp|temp|scratch|cache)(-.+)?");

    private static final List<Injector> INJECTORS = List.of(
            new Injector(
                    "istio-(data|envoy)|workload-(socket|certs)|credential-socket|go-proxy-(data|envoy)",
                    "istio-proxy",
                    "/var/lib/istio/data|/etc/istio/proxy"),
            new Injector("linkerd-(proxy-init-xtables-lock|identity-end-entity)", "linkerd-(proxy|init)", "/run"),
            new Injector(
                    "vault-secrets(-custom-\\d+)?|vault-agent-cache|home-(init|sidecar)",
                    "vault-agent(-init)?",
                    "/vault/secrets|/vault/agent-cache|/home/vault"),
            new Injector(
                    "opentelemetry-auto-instrumentation(-(java|nodejs|python|dotnet))?",
                    "opentelemetry-auto-instrumentation.*",
                    "/otel-auto-instrumentation[^/]*"),
            new Injector(
                    "otel-(apache|nginx)-(agent|conf-dir)",
                    "otel-agent-(attach-(apache|nginx)|source-container-clone)",
                    "/opt/opentelemetry-webserver/(agent|source-conf)|/usr/local/apache2/conf|/etc/nginx"),
            new Injector(
                    "datadog-auto-instrumentation(-etc)?",
                    "datadog-(lib-.+-init|init-apm-inject)",
                    "/datadog-lib|/opt/datadog(-packages)?/.+|/etc/ld\\.so\\.preload"),
            // The name is an ordinary one, so only CloudNativePG's own mount point marks it.
            new Injector("scratch-data", "", "/controller"));

    private final PodSpec spec;
    private @Nullable Map<String, List<Mount>> mountsByVolume;

    /** @param path without empty and "." segments */
    private record Mount(String container, String path) {
        /** A path with ".." is not resolved, since symbolic links in the image decide where it leads. */
        boolean scratch() {
            return !(path + "/").contains("/../") && within(SCRATCH_PATHS) && !within(DATA_PATHS);
        }

        boolean inOwnFolderUnderTmp() {
            return path.startsWith("/tmp/") || path.startsWith("/var/tmp/");
        }

        private boolean within(List<String> folders) {
            return folders.stream().anyMatch(folder -> (path + "/").startsWith(folder + "/"));
        }
    }

    /** The volumes that a webhook or operator adds to pods, the containers that it adds, and where it mounts them. */
    private record Injector(Pattern volumes, Pattern containers, Pattern paths) {
        Injector(String volumes, String containers, String paths) {
            this(Pattern.compile(volumes), Pattern.compile(containers), Pattern.compile(paths));
        }

        boolean made(Mount mount) {
            return containers.matcher(mount.container()).matches()
                    || paths.matcher(mount.path()).matches();
        }

        /** Whether the name alone is enough. It is where the injector has a container of its own. */
        boolean addsContainers() {
            return !containers.pattern().isEmpty();
        }
    }

    DisposableEmptyDirs(PodSpec spec) {
        this.spec = spec;
    }

    /** Any other volume without a mount is kept, because a hand-written pod may have left its mounts out. */
    boolean contains(String volume) {
        List<Mount> mounts = mounts().getOrDefault(volume, List.of());
        for (Injector injector : INJECTORS) {
            if (injector.volumes().matcher(volume).matches() && (injector.addsContainers() || !mounts.isEmpty())) {
                return mounts.stream().allMatch(mount -> mount.scratch() || injector.made(mount));
            }
        }
        return !mounts.isEmpty() && mounts.stream().allMatch(Mount::scratch) && !namedAsData(volume, mounts);
    }

    /** Many servers put their data in a folder under /tmp, only because any user may write there. */
    private static boolean namedAsData(String volume, List<Mount> mounts) {
        return mounts.stream().anyMatch(Mount::inOwnFolderUnderTmp)
                && DATA_NAME.matcher(volume).matches()
                && !SCRATCH_NAME.matcher(volume).matches();
    }

    /** Ephemeral containers are left out: they only debug, and a live cluster's are not read. */
    private Map<String, List<Mount>> mounts() {
        if (mountsByVolume == null) {
            mountsByVolume = new HashMap<>();
            for (List<Container> containers :
                    List.of(ApiFields.list(spec.getInitContainers()), ApiFields.list(spec.getContainers()))) {
                for (Container container : containers) {
                    for (VolumeMount mount : ApiFields.list(container.getVolumeMounts())) {
                        mountsByVolume
                                .computeIfAbsent(ApiFields.text(mount.getName()), unused -> new ArrayList<>())
                                .add(new Mount(
                                        ApiFields.text(container.getName(), "unnamed"),
                                        tidy(ApiFields.text(mount.getMountPath()))));
                    }
                }
            }
        }
        return mountsByVolume;
    }

    /** The kubelet takes a relative path to start at the root. */
    private static String tidy(String path) {
        return Stream.of(path.split("/", -1))
                .filter(segment -> !segment.isEmpty() && !segment.equals("."))
                .collect(Collectors.joining("/", "/", ""));
    }
}
