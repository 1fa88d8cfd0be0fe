package io.plimsoll.api.openapi;

import io.plimsoll.model.cluster.Resources;
import io.plimsoll.model.policy.Mode;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.oas.annotations.media.Schema.RequiredMode;
import io.swagger.v3.oas.models.media.MapSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Makes schemas say what the JSON is: quantities for resources, strings for sets that grow, and required by nullness. */
@Component
final class Schemas implements ModelConverter {
    /** Every other enum may gain values, which would break a client that was generated with a closed set. */
    private static final Set<Class<?>> CLOSED_SETS = Set.of(Mode.class);

    @Override
    @SuppressWarnings("rawtypes") // The interface's own.
    public @Nullable Schema resolve(AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
        Class<?> kind = Json.mapper().constructType(type.getType()).getRawClass();
        if (kind == Resources.class) {
            return new MapSchema()
                    .additionalProperties(new StringSchema())
                    .description("Kubernetes quantities by resource name.");
        }
        Schema<?> schema = chain.hasNext() ? chain.next().resolve(type, context, chain) : null;
        if (schema != null && kind.isEnum() && !CLOSED_SETS.contains(kind)) {
            open(schema, kind);
        }
        if (schema != null && kind.isRecord()) {
            String reference = schema.get$ref();
            Schema<?> model = reference == null
                    ? schema
                    : context.getDefinedModels().get(reference.substring(reference.lastIndexOf('/') + 1));
            if (model != null) {
                complete(model, kind);
            }
        }
        return schema;
    }

    private static void open(Schema<?> schema, Class<?> kind) {
        schema.setEnum(null);
        if (schema.getDescription() == null) {
            schema.setDescription(Arrays.stream(kind.getEnumConstants())
                    .map(constant -> "`" + constant + "`")
                    .collect(Collectors.joining(", ", "One of ", ". More may be added.")));
        }
    }

    private static void complete(Schema<?> model, Class<?> kind) {
        // Replaces what swagger-core copies from whichever field first refers to the record.
        ModelDescriptions.of(kind).ifPresent(model::setDescription);
        for (RecordComponent component : kind.getRecordComponents()) {
            boolean listed = model.getRequired() != null && model.getRequired().contains(component.getName());
            boolean shown =
                    model.getProperties() != null && model.getProperties().containsKey(component.getName());
            if (shown && !listed && required(component)) {
                model.addRequiredItem(component.getName());
            }
        }
    }

    private static boolean required(RecordComponent component) {
        var annotation = component.getAccessor().getAnnotation(io.swagger.v3.oas.annotations.media.Schema.class);
        return !component.getAnnotatedType().isAnnotationPresent(Nullable.class)
                && (annotation == null || annotation.requiredMode() != RequiredMode.NOT_REQUIRED);
    }
}
