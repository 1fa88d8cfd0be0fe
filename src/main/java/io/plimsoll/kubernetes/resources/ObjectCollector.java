package io.plimsoll.kubernetes.resources;

import io.fabric8.kubernetes.api.Pluralize;
import io.plimsoll.kubernetes.convert.UnreadableObjects;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.DisruptionBudget;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.volume.PersistentVolume;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Collects objects from a dump, and converts them exactly as the watches would. It is not thread-safe. */
public final class ObjectCollector {

    private final WatchedKinds kinds = new WatchedKinds();
    private final Map<String, ResourceObjects<?>> byResource = new HashMap<>();
    private final Map<ResourceKind<?>, ResourceObjects<?>> byKind = new HashMap<>();
    private final Consumer<Object> kept;

    /** Says how much of an object could be read. */
    public enum Reading {
        WHOLE,
        PARTIAL,
        NOTHING
    }

    /** Passes each converted object that it keeps to the consumer. */
    public ObjectCollector(Consumer<Object> kept) {
        this.kept = kept;
        for (ResourceKind<?> kind : Stream.of(
                        kinds.all(), kinds.optional(), kinds.deployments().all())
                .flatMap(List::stream)
                .toList()) {
            ResourceObjects<?> objects = new ResourceObjects<>(kind);
            byResource.put(kind.plural(), objects);
            byKind.put(kind, objects);
        }
    }

    /** Returns the collection for a kind, if that is watched. Without an API version, the built-in kind is meant. */
    public Optional<ResourceObjects<?>> objectsOf(String apiVersion, String kind) {
        String group = apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
        ResourceObjects<?> objects = byResource.get(Pluralize.toPlural(kind.toLowerCase(Locale.ROOT)));
        return objects != null && (apiVersion.isEmpty() || group.equals(objects.kind.group()))
                ? Optional.of(objects)
                : Optional.empty();
    }

    public ClusterState state(Instant heardAt) {
        return new ClusterStateAssembler(kinds).state(heardAt, this::items);
    }

    @SuppressWarnings("unchecked") // Each collection is stored under the resource that fills it.
    private <T> List<T> items(ResourceKind<T> kind) {
        return (List<T>)
                List.copyOf(Objects.requireNonNull(byKind.get(kind)).items.values());
    }

    /** Tests for the mark by marking again, which changes nothing in an object that has it. */
    private static boolean markedUnreadable(Object item) {
        return (item instanceof Pod pod && pod.equals(UnreadableObjects.pod(pod)))
                || (item instanceof Node node && node.equals(UnreadableObjects.node(node)))
                || (item instanceof DisruptionBudget budget && budget.equals(UnreadableObjects.budget(budget)))
                || (item instanceof PersistentVolume volume && volume.equals(UnreadableObjects.volume(volume)));
    }

    /** Holds the objects of one resource, sorted as the API server lists them. */
    public final class ResourceObjects<T> {
        private final ResourceKind<T> kind;

        private final SortedMap<String, T> items = new TreeMap<>();

        private ResourceObjects(ResourceKind<T> kind) {
            this.kind = kind;
        }

        public int size() {
            return items.size();
        }

        public boolean has(String namespace, String name) {
            return items.containsKey(namespace + "/" + name);
        }

        /** Replaces any object of the same name. One that the model leaves out, a finished pod say, removes it. */
        public Reading put(Map<String, Object> fields) {
            JsonObject object = new JsonObject(fields);
            try {
                String key = ResourceKind.key(object);
                Subject single = kind.single();
                // A watch leaves it to the API server to pick the status map from all ConfigMaps.
                boolean selected = single == null || key.equals(single.namespace() + "/" + single.name());
                Optional<T> read = selected ? kind.read().apply(object) : Optional.empty();

                items.compute(key, (same, earlier) -> read.orElse(null));
                read.ifPresent(kept);
                return read.filter(ObjectCollector::markedUnreadable).isPresent() ? Reading.PARTIAL : Reading.WHOLE;
            } catch (RuntimeException notEvenItsOutline) {
                return Reading.NOTHING;
            }
        }
    }
}
