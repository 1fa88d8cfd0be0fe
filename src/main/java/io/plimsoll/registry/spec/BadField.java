package io.plimsoll.registry.spec;

import java.util.List;
import java.util.stream.Collectors;

/**
 * One thing that is wrong with a request.
 *
 * @param field its path, such as {@code template.taints[0].effect}; empty for the body as a whole
 * @param message never holds a secret
 */
public record BadField(String field, String message) {
    /** All of them as one text. */
    public static String describe(List<BadField> badFields) {
        return badFields.stream()
                .map(bad -> (bad.field.isEmpty() ? "" : bad.field + ": ") + bad.message)
                .collect(Collectors.joining(" "));
    }
}
