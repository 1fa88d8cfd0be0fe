package io.plimsoll.kubernetes.dump;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Finds the objects in one document, and hands them on one by one. */
final class Walk {
    private static final Set<String> FIELDS_OF_OBJECTS = Set.of("apiVersion", "metadata", "spec", "status");

    private final JsonParser parser;
    private final Text text;
    private final Contents contents;
    private final boolean yaml;
    private final long line;

    Walk(JsonParser parser, Text text, Contents contents, boolean yaml) {
        this.parser = parser;
        this.text = text;
        this.contents = contents;
        this.yaml = yaml;
        this.line = text.line();
    }

    void document() {
        JsonToken first = parser.nextToken();
        if (first == JsonToken.START_ARRAY) {
            items(item -> contents.add(Type.of(item), item));
        } else if (first == JsonToken.START_OBJECT) {
            object(true).ifPresent(this::single);
        } else {
            contents.doubt(Doubt.OTHER_TEXT, "line " + line);
        }
    }

    private void single(Map<String, Object> object) {
        Type type = Type.of(object);
        if (!type.kind().isEmpty()) {
            contents.add(type, object);
            if (yaml && text.endedInMidLine()) {
                contents.doubt(Doubt.NO_LAST_LINE_BREAK, "line " + text.line());
            }
        } else if (Collections.disjoint(object.keySet(), FIELDS_OF_OBJECTS)) {
            contents.doubt(Doubt.OTHER_TEXT, "line " + line);
        } else {
            throw withoutKind();
        }
    }

    /** Empty for a list, whose items have been handed on by then. */
    private Optional<Map<String, Object>> object(boolean outermost) {
        Map<String, Object> fields = new HashMap<>();
        Values values = new Values(parser, text);
        try (HeldItems held = new HeldItems()) {
            boolean hasItems = false;
            while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
                String name = parser.currentName();
                if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("items")) {
                    hasItems = true;
                    items(item -> item(item, Type.of(fields), held));
                } else {
                    values.put(fields, "", name);
                }
            }
            Type type = Type.of(fields);
            if (type.isList() && (hasItems || !fields.containsKey("spec"))) {
                contents.list(type.ofItems(), fields);
            } else if (!hasItems) {
                return Optional.of(fields);
            } else if (yaml && outermost && fields.containsKey("apiVersion") && !fields.containsKey("metadata")) {
                // kubectl writes a list's kind after its items, which is all that marks the end of a YAML list.
                throw withoutKind();
            }
            held.release(item -> contents.add(Type.of(item).or(type.ofItems()), item));
            return Optional.empty();
        }
    }

    private void item(Map<String, Object> item, Type list, HeldItems held) {
        Type own = Type.of(item);
        if (own.complete() || list.complete()) {
            contents.add(own.or(list.ofItems()), item);
        } else {
            held.add(item);
        }
    }

    private void items(Consumer<Map<String, Object>> taker) {
        for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
            Values.requireShallow(parser, text);
            if (next == JsonToken.START_OBJECT) {
                object(false).ifPresent(taker);
            } else {
                parser.skipChildren();
                contents.doubt(Doubt.UNIDENTIFIED, "in the document at line " + line);
            }
            text.beginObject();
        }
    }

    private UnreadableDumpException withoutKind() {
        return UnreadableDumpException.because("The document at line " + line
                + " of the dump ends without saying its kind, so it is cut off or was not written by kubectl.");
    }
}
