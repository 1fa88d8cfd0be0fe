package io.plimsoll.journal.codec;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import io.plimsoll.stored.StoredNames;
import java.util.List;
import java.util.Map;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads and writes the journal's JSON documents, under the names from {@link StoredNames}. The API's JSON settings do
 * not affect them. Any change to the stored form, even a new enum constant, needs a migration, and the earlier form
 * must stay readable.
 */
public final class JsonDocuments {
    private static final JsonMapper MAPPER = components()
            .annotationIntrospector(new AddedLaterIntrospector(false))
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            // A later version may have dropped a component.
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private JsonDocuments() {}

    /** Returns a builder for mappers that see a record's components and none of its other methods. */
    static JsonMapper.Builder components() {
        return JsonMapper.builder()
                .addModule(StoredNames.module())
                .changeDefaultVisibility(visibility -> visibility
                        .withVisibility(PropertyAccessor.GETTER, Visibility.NONE)
                        .withVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
                        .withVisibility(PropertyAccessor.FIELD, Visibility.ANY))
                .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                // Half a surrogate pair, as in a message that was cut short, has no UTF-8 form.
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII);
    }

    public static String write(Object value) {
        return MAPPER.writeValueAsString(value);
    }

    public static <T> T read(String document, Class<T> type) {
        return MAPPER.readValue(document, type);
    }

    public static <T> T read(String document, TypeReference<T> type) {
        return MAPPER.readValue(document, type);
    }

    public static Map<String, String> readLabels(String document) {
        return MAPPER.readValue(
                document, MAPPER.getTypeFactory().constructMapType(Map.class, String.class, String.class));
    }

    public static <T> List<T> readList(String document, Class<T> element) {
        return MAPPER.readValue(document, MAPPER.getTypeFactory().constructCollectionType(List.class, element));
    }
}
