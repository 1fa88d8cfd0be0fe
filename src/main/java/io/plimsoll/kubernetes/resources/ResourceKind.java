package io.plimsoll.kubernetes.resources;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.plimsoll.kubernetes.convert.ObjectConverter;
import io.plimsoll.model.reason.Subject;
import io.vertx.core.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A resource on the API server, such as pods: which of its objects are asked for, and how they become the model.
 *
 * @param single the one object to ask for, or null for all
 * @param read gives nothing for an object that the model leaves out
 */
public record ResourceKind<T>(
        Class<? extends HasMetadata> type,
        @Nullable Subject single,
        String fieldSelector,
        boolean metadataOnly,
        SkippedFields skipped,
        Function<JsonObject, Optional<T>> read) {
    private static final Logger LOG = LoggerFactory.getLogger(ResourceKind.class);

    public static <F extends HasMetadata, T> ResourceKind<T> of(Class<F> type, Function<F, Optional<T>> convert) {
        return of(type, convert, UnaryOperator.identity());
    }

    /** Keeps the name and place of an object that does not fit fabric8's class, so that it cannot hide the rest. */
    static <F extends HasMetadata, T> ResourceKind<T> of(
            Class<F> type, Function<F, Optional<T>> convert, UnaryOperator<T> markUnreadable) {
        return new ResourceKind<>(type, null, "", false, SkippedFields.BOOKKEEPING, object -> {
            try {
                return convert.apply(ObjectConverter.JSON.convertValue(object.getMap(), type));
            } catch (RuntimeException e) {
                // The exception's message may quote the pod's environment.
                LOG.warn(
                        "Cannot read all of {} {}: {}",
                        type.getSimpleName(),
                        key(object),
                        e.getClass().getName());
                return convert.apply(ObjectConverter.JSON.convertValue(outline(object), type))
                        .map(markUnreadable);
            }
        });
    }

    /** Asks the API server for metadata alone. */
    public static <T> ResourceKind<T> ofMetadata(
            Class<? extends HasMetadata> type, Function<JsonObject, Optional<T>> readMetadata) {
        return new ResourceKind<>(
                type,
                null,
                "",
                true,
                SkippedFields.NOTHING.and("metadata", "managedFields"),
                object -> readMetadata.apply(object.getJsonObject("metadata")));
    }

    public ResourceKind<T> where(String fields) {
        String selector = fieldSelector.isEmpty() ? fields : fieldSelector + "," + fields;
        return new ResourceKind<>(type, single, selector, metadataOnly, skipped, read);
    }

    /** Selects one object. RBAC lets a role that names it list and watch only with this selector. */
    public ResourceKind<T> only(Subject object) {
        return new ResourceKind<>(type, object, "metadata.name=" + object.name(), metadataOnly, skipped, read);
    }

    ResourceKind<T> skipping(SkippedFields unneeded) {
        return new ResourceKind<>(type, single, fieldSelector, metadataOnly, unneeded, read);
    }

    /** Converts an object that fabric8's client has read, exactly as a watch would. */
    public Optional<T> convert(HasMetadata object) {
        return read.apply(skipped.parse(ObjectConverter.JSON.asJson(object).getBytes(StandardCharsets.UTF_8)));
    }

    public String group() {
        return Objects.toString(HasMetadata.getGroup(type), "");
    }

    public String plural() {
        return HasMetadata.getPlural(type);
    }

    /** Returns its name in messages about permissions. */
    public String resource() {
        return plural() + (single == null ? "" : " (" + single.namespace() + "/" + single.name() + ")");
    }

    public String path() {
        return (group().isEmpty() ? "/api/" : "/apis/") + HasMetadata.getApiVersion(type)
                + (single == null ? "" : "/namespaces/" + single.namespace()) + "/" + plural();
    }

    /** Returns the namespace and name, by which objects are sorted. */
    public static String key(JsonObject object) {
        JsonObject metadata = object.getJsonObject("metadata");
        return metadata.getString("namespace", "") + "/" + metadata.getString("name");
    }

    public static Map<String, String> labels(JsonObject metadata) {
        return texts(metadata, "labels");
    }

    public static Map<String, String> annotations(JsonObject metadata) {
        return texts(metadata, "annotations");
    }

    private static Map<String, String> texts(JsonObject metadata, String field) {
        Map<String, String> texts = new HashMap<>();
        if (metadata.getValue(field) instanceof JsonObject written) {
            written.forEach(entry -> texts.put(entry.getKey(), Objects.toString(entry.getValue(), "")));
        }
        return Map.copyOf(texts);
    }

    private static Map<String, Object> outline(JsonObject object) {
        Map<String, Object> spec =
                new HashMap<>(object.getJsonObject("spec", new JsonObject()).getMap());
        spec.keySet().retainAll(Set.of("nodeName", "providerID"));
        Map<String, Object> outline = new HashMap<>(object.getMap());
        outline.keySet().retainAll(Set.of("apiVersion", "kind", "metadata"));
        outline.put("spec", spec);
        return outline;
    }
}
