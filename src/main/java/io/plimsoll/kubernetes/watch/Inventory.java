package io.plimsoll.kubernetes.watch;

import io.plimsoll.model.cluster.ClusterState;
import java.util.stream.Collectors;
import io.plimsoll.model.cluster.DisruptionBudget;
import java.util.HashMap;
import java.time.Instant;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import io.plimsoll.model.cluster.OtherAutoscaler;
import java.util.regex.Pattern;
import java.util.function.Predicate;
import java.util.SortedMap;
import io.plimsoll.model.cluster.Storage;
import java.util.TreeMap;
import io.plimsoll.kubernetes.convert.Unreadable;

import io.fabric8.kubernetes.api.Pluralize;
import java.util.regex.MatchResult;
import io.plimsoll.model.cluster.Node;
import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.cluster.DaemonSet;
/** What the watches would show of objects that come from elsewhere, such as a file. One thread uses it. */
public final class Inventory {
    private static final Pattern PATH = Pattern.compile("/(?:api|apis/([^/]+))/[^/]+/(?:.*/)?([^/]+)");

    private final Map<String, Shelf<?>> byResource = new HashMap<>();
    private final Kinds kinds = new Kinds();
    private final Shelf<Node> nodes = shelf(kinds.nodes(), node -> node.equals(Unreadable.node(node)));
    private final Shelf<Pod> pods = shelf(kinds.pods(), pod -> pod.equals(Unreadable.pod(pod)));
    private final Shelf<DaemonSet> daemonSets = shelf(kinds.daemonSets());
    private final Shelf<DisruptionBudget> budgets =
            shelf(kinds.budgets(), budget -> budget.equals(Unreadable.budget(budget)));
    private final Shelf<OtherAutoscaler> autoscaler = shelf(kinds.autoscalerStatus()
            .only(map -> Kind.key(map).equals("kube-system/cluster-autoscaler-status")));
    private final List<Shelf<String>> controllers =
            kinds.controllers().stream().map(this::shelf).toList();
    private int size;

    /** How much of an object could be read. */
    public enum Reading {
        WHOLE,
        PARTIAL,
        NOTHING
    }

    /** Empty for a kind that is not watched. Without an API version, the kind is taken for the built-in one. */
    public Optional<Shelf<?>> shelf(String apiVersion, String kind) {
        String group = apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
        Shelf<?> shelf = byResource.get(Pluralize.toPlural(kind.toLowerCase(Locale.ROOT)));
        return shelf != null && (apiVersion.isEmpty() || group.equals(shelf.group))
                ? Optional.of(shelf)
                : Optional.empty();
    }

    /** How many objects are kept. */
    public int size() {
        return size;
    }

    public ClusterState state(Instant heardAt) {
        return new ClusterState(
                heardAt,
                nodes.items(),
                pods.items(),
                daemonSets.items(),
                budgets.items(),
                controllers.stream().flatMap(shelf -> shelf.items().stream()).collect(Collectors.toUnmodifiableSet()),
                Map.of(),
                Storage.NONE,
                autoscaler.items().stream().findFirst().orElse(null));
    }

    private <T> Shelf<T> shelf(Kind<T> kind) {
        return shelf(kind, item -> false);
    }

    private <T> Shelf<T> shelf(Kind<T> kind, Predicate<T> markedUnreadable) {
        MatchResult path = PATH.matcher(kind.path()).results().findFirst().orElseThrow();
        Shelf<T> shelf = new Shelf<>(kind, Objects.toString(path.group(1), ""), markedUnreadable);
        byResource.put(path.group(2), shelf);
        return shelf;
    }

    /** The objects of one kind, in the order of a listing. */
    public final class Shelf<T> {
        private final Kind<T> kind;
        private final String group;
        private final Predicate<T> markedUnreadable;
        private final SortedMap<String, T> items = new TreeMap<>();

        private Shelf(Kind<T> kind, String group, Predicate<T> markedUnreadable) {
            this.kind = kind;
            this.group = group;
            this.markedUnreadable = markedUnreadable;
        }

        public boolean has(String namespace, String name) {
            return items.containsKey(namespace + "/" + name);
        }

        /** Replaces any object of the same name. One that the model leaves out, a finished pod say, removes it. */
        public Reading put(Map<String, Object> fields) {
            JsonObject object = new JsonObject(fields);
            try {
                Optional<T> read = kind.read().apply(object);
                size -= items.size();
                items.compute(Kind.key(object), (same, earlier) -> read.orElse(null));
                size += items.size();
                return read.filter(markedUnreadable).isPresent() ? Reading.PARTIAL : Reading.WHOLE;
            } catch (RuntimeException notEvenItsOutline) {
                return Reading.NOTHING;
            }
        }

        private List<T> items() {
            return List.copyOf(items.values());
        }
    }
}
