package io.plimsoll.kubernetes.resources;

import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cluster.Deployments;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.JobRetries;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.volume.ClusterStorage;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a {@link ClusterState} from the objects of every resource, whether watches or a dump gave them. */
public final class ClusterStateAssembler {

    private final WatchedKinds kinds;
    private final Memoized<List<Node>> nodes = new Memoized<>();
    private final Memoized<Set<String>> controllers = new Memoized<>();
    private final Memoized<Map<String, Map<String, String>>> namespaces = new Memoized<>();
    private final Memoized<Map<String, JobRetries>> jobs = new Memoized<>();
    private final Memoized<ClusterStorage> storage = new Memoized<>();
    private final Memoized<Deployments> deployments = new Memoized<>();

    /** Gives the objects of each of the {@link WatchedKinds}, sorted by namespace and name. */
    public interface Items {
        <T> List<T> of(ResourceKind<T> kind);
    }

    public ClusterStateAssembler(WatchedKinds kinds) {
        this.kinds = kinds;
    }

    /**
     * Builds the state, and reuses each part whose objects have not changed since the last call. It is not
     * thread-safe.
     */
    public ClusterState state(Instant heardAt, Items items) {
        List<Pod> pods = items.of(kinds.pods());
        return new ClusterState(
                heardAt,
                nodes.from(items, this::nodes),
                pods,
                DaemonSetOverhead.applied(items.of(kinds.daemonSets), pods),
                items.of(kinds.budgets),
                controllers.from(items, this::controllers),
                namespaces.from(items, read -> byName(read.of(kinds.namespaces))),
                storage.from(items, kinds.storage::assemble),
                items.of(kinds.autoscalerStatus()).stream().findFirst().orElse(null),
                jobs.from(items, read -> byName(read.of(kinds.jobs))),
                Set.copyOf(items.of(kinds.deviceClasses)),
                deployments.from(items, kinds.deployments()::assemble),
                items.of(kinds.karpenterPools()).isEmpty() ? null : items.of(kinds.karpenterPools()));
    }

    private List<Node> nodes(Items items) {
        Map<String, Map<String, Integer>> limits = byName(items.of(kinds.storage.attachLimits));
        Map<String, Node> earlier = new HashMap<>();
        Objects.requireNonNullElse(nodes.value, List.<Node>of()).forEach(node -> earlier.put(node.name(), node));
        return items.of(kinds.nodes()).stream()
                .map(node -> node.withAttachLimits(limits.getOrDefault(node.name(), Map.of())))
                .map(node -> node.equals(earlier.get(node.name())) ? earlier.get(node.name()) : node)
                .toList();
    }

    private Set<String> controllers(Items items) {
        return Stream.concat(
                        kinds.controllers.stream().flatMap(kind -> items.of(kind).stream()),
                        items.of(kinds.jobs).stream().map(Map.Entry::getKey))
                .collect(Collectors.toUnmodifiableSet());
    }

    private static <T> Map<String, T> byName(List<Map.Entry<String, T>> entries) {
        return entries.stream()
                .collect(Collectors.toUnmodifiableMap(
                        Map.Entry::getKey, Map.Entry::getValue, (earlier, later) -> later));
    }

    /** Remembers a value until one of the lists that were read to make it changes. */
    private static final class Memoized<V> {

        private final Map<ResourceKind<?>, List<?>> sources = new HashMap<>();
        private @Nullable V value;

        V from(Items items, Function<Items, V> make) {
            if (value == null
                    || sources.entrySet().stream()
                            .anyMatch(source -> !source.getValue().equals(items.of(source.getKey())))) {
                value = make.apply(new Items() {
                    @Override
                    public <T> List<T> of(ResourceKind<T> kind) {
                        List<T> read = items.of(kind);
                        sources.put(kind, read);
                        return read;
                    }
                });
            }
            return value;
        }
    }
}
