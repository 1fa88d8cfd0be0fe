package io.plimsoll.testing.jar;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Picks values out of the API's answers. */
public final class JsonValues {
    private JsonValues() {}

    public static String text(JsonNode object, String pointer) {
        return object.at(pointer).asString("");
    }

    /** The value at the pointer in each item. */
    public static List<String> texts(Iterable<JsonNode> items, String pointer) {
        List<String> texts = new ArrayList<>();
        items.forEach(item -> texts.add(text(item, pointer)));
        return texts;
    }

    /** Each reason as its code and subject, such as {@code NO_CONTROLLER Pod default/web}. */
    public static List<String> reasons(JsonNode reasons) {
        return reasons.valueStream()
                .map(reason -> {
                    String namespace = text(reason, "/subject/namespace");
                    return "%s %s %s%s"
                            .formatted(
                                    text(reason, "/code"),
                                    text(reason, "/subject/kind"),
                                    namespace.isEmpty() ? "" : namespace + "/",
                                    text(reason, "/subject/name"));
                })
                .toList();
    }

    /** Each action or operation as its type, group and count, such as {@code GROW gpu 3}. */
    public static List<String> deeds(Collection<JsonNode> actions) {
        return actions.stream()
                .map(action -> text(action, "/type") + " " + text(action, "/nodeGroup") + " " + text(action, "/count"))
                .toList();
    }

    /** Returns a copy without what its actions have changed in the bill, which is known only once they have ended. */
    public static JsonNode withoutCostsChanged(JsonNode decision) {
        JsonNode copy = decision.deepCopy();
        copy.findValues("costChange").forEach(change -> ((ObjectNode) change).remove("hourly"));
        return copy;
    }
}
