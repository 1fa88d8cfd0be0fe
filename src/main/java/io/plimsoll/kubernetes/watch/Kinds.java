package io.plimsoll.kubernetes.watch;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.plimsoll.kubernetes.convert.Converter;
import io.plimsoll.kubernetes.convert.Unreadable;
import io.plimsoll.model.cluster.DaemonSet;
import io.plimsoll.model.cluster.DisruptionBudget;
import io.plimsoll.model.cluster.Node;
import io.plimsoll.model.cluster.OtherAutoscaler;
import io.plimsoll.model.cluster.Pod;
import io.vertx.core.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What Plimsoll reads from one cluster. */
public final class Kinds {

    private static final Logger LOG = LoggerFactory.getLogger(Kinds.class);
    private static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();
    private static final String STATUS_MAP = "cluster-autoscaler-status";

    private final Converter converter = new Converter();

    public Kind<Node> nodes() {
        return new Kind<>(
                "nodes",
                "/api/v1/nodes",
                "",
                false,
                reader(
                        io.fabric8.kubernetes.api.model.Node.class,
                        node -> Optional.of(converter.node(node)),
                        Unreadable::node));
    }

    public Kind<Pod> pods() {
        return new Kind<>(
                "pods",
                "/api/v1/pods",
                "status.phase!=Succeeded,status.phase!=Failed",
                false,
                reader(io.fabric8.kubernetes.api.model.Pod.class, converter::pod, Unreadable::pod));
    }

    Kind<DaemonSet> daemonSets() {
        return new Kind<>(
                "daemonsets",
                "/apis/apps/v1/daemonsets",
                "",
                false,
                reader(
                        io.fabric8.kubernetes.api.model.apps.DaemonSet.class,
                        set -> Optional.of(converter.daemonSet(set)),
                        UnaryOperator.identity()));
    }

    Kind<DisruptionBudget> budgets() {
        return new Kind<>(
                "poddisruptionbudgets",
                "/apis/policy/v1/poddisruptionbudgets",
                "",
                false,
                reader(PodDisruptionBudget.class, budget -> Optional.of(converter.budget(budget)), Unreadable::budget));
    }

    /** RBAC lets a role that names this one ConfigMap list and watch it only with this selector. */
    Kind<OtherAutoscaler> autoscalerStatus() {
        return new Kind<>(
                "configmaps (kube-system/" + STATUS_MAP + ")",
                "/api/v1/namespaces/kube-system/configmaps",
                "metadata.name=" + STATUS_MAP,
                false,
                reader(ConfigMap.class, map -> Optional.of(converter.autoscaler(map)), UnaryOperator.identity()));
    }

    /** Only their UIDs are kept. */
    List<Kind<String>> controllers() {
        return List.of(
                controller("/apis/apps/v1/", "replicasets"),
                controller("/api/v1/", "replicationcontrollers"),
                controller("/apis/apps/v1/", "statefulsets"),
                controller("/apis/batch/v1/", "jobs"));
    }

    private static Kind<String> controller(String group, String resource) {
        return new Kind<>(
                resource,
                group + resource,
                "",
                true,
                object -> Optional.ofNullable(object.getJsonObject("metadata").getString("uid")));
    }

    /** One object that does not fit fabric8's classes must not blind Plimsoll to the rest of the cluster. */
    private static <F, T> Function<JsonObject, Optional<T>> reader(
            Class<F> type, Function<F, Optional<T>> convert, UnaryOperator<T> markUnreadable) {
        return object -> {
            try {
                return convert.apply(bind(object, type));
            } catch (RuntimeException e) {
                // The exception's message may quote the pod's environment.
                LOG.warn(
                        "Cannot read all of {} {}: {}",
                        type.getSimpleName(),
                        Kind.key(object),
                        e.getClass().getName());
                return convert.apply(bind(outline(object), type)).map(markUnreadable);
            }
        };
    }

    /** By way of text, because the streaming parser makes every whole number a long, which IntOrString refuses. */
    private static <F> F bind(JsonObject object, Class<F> type) {
        return SERIALIZATION.unmarshal(object.encode(), type);
    }

    private static JsonObject outline(JsonObject object) {
        Map<String, Object> spec =
                new HashMap<>(object.getJsonObject("spec", new JsonObject()).getMap());
        spec.keySet().retainAll(Set.of("nodeName", "providerID"));
        Map<String, Object> outline = new HashMap<>(object.getMap());
        outline.keySet().retainAll(Set.of("apiVersion", "kind", "metadata"));
        outline.put("spec", spec);
        return new JsonObject(outline);
    }
}
