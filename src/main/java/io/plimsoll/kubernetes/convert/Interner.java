package io.plimsoll.kubernetes.convert;

import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Makes equal values one object, for as long as anything else refers to it. */
final class Interner {

    private final Map<Object, WeakReference<Object>> values = new WeakHashMap<>();

    /** The value must be immutable, and equal only to values that can stand in for it. */
    @SuppressWarnings("unchecked")
    synchronized <T> T intern(T value) {
        WeakReference<Object> known = values.get(value);
        Object earlier = known == null ? null : known.get();
        if (earlier != null) {
            return (T) earlier;
        }
        values.put(value, new WeakReference<>(value));
        return value;
    }

    Map<String, String> labels(@Nullable Map<String, String> labels) {
        Map<String, String> copy = new HashMap<>();
        Fields.map(labels).forEach((key, value) -> copy.put(intern(key), intern(Fields.text(value))));
        return intern(Map.copyOf(copy));
    }
}
