package io.plimsoll.api;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sentences that say how to mend a field or parameter. None repeats the value, which may be a secret. */
public final class Advice {
    private static final int LONGEST_COMPARED = 64;
    private static final Map<Class<?>, String> KINDS = Map.of(
            String.class, "a string",
            Boolean.class, "true or false",
            Integer.class, "a whole number of at most 32 bits",
            Long.class, "a whole number",
            long.class, "a whole number",
            BigDecimal.class, "a number",
            Instant.class, "a time such as 2030-01-31T12:00:00Z",
            UUID.class, "a UUID",
            List.class, "a list");

    private Advice() {}

    public static String mustBe(Class<?> type) {
        if (type.isEnum()) {
            return Arrays.stream(type.getEnumConstants())
                    .map(Object::toString)
                    .collect(Collectors.joining(", ", "Must be one of ", "."));
        }
        return "Must be " + KINDS.getOrDefault(type, "an object") + ".";
    }

    /** Names the nearest known name, and all of them unless that one is only a slip away. */
    public static String unknown(String kind, String name, Collection<String> known) {
        Optional<String> nearest = known.stream().min(Comparator.comparingInt(candidate -> distance(name, candidate)));
        if (nearest.isEmpty()) {
            return "Unknown " + kind + ". None is taken here.";
        }
        if (distance(name, nearest.get()) <= Math.min(2, name.length() / 3)) {
            return "Unknown " + kind + ". Did you mean '" + nearest.get() + "'?";
        }
        return "Unknown " + kind + ". The nearest is '" + nearest.get() + "'; known here: " + String.join(", ", known)
                + ".";
    }

    /** Levenshtein's, ignoring case. */
    private static int distance(String typed, String known) {
        int[] row = IntStream.rangeClosed(0, known.length()).toArray();
        for (int i = 0; i < Math.min(typed.length(), LONGEST_COMPARED); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < known.length(); j++) {
                int replaced = diagonal + (typed.regionMatches(true, i, known, j, 1) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, Math.min(row[j], diagonal) + 1);
            }
        }
        return row[known.length()];
    }
}
