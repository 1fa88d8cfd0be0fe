package io.plimsoll.journal;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Builds any model record out of values that storage tends to corrupt. It follows the record's components, so a
 * component that is added later is covered too.
 */
public final class AwkwardValues {
    private final boolean withNulls;
    private int made;

    public AwkwardValues(boolean withNulls) {
        this.withNulls = withNulls;
    }

    public <T> T of(Class<T> type) {
        return type.cast(value(type));
    }

    private Object value(Type type) {
        made++;
        if (type instanceof ParameterizedType generic) {
            return collection(generic);
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isEnum()) {
            return plain.getEnumConstants()[made % plain.getEnumConstants().length];
        }
        return plain.isRecord() ? record(plain) : scalar(plain);
    }

    private Object collection(ParameterizedType type) {
        Type[] of = type.getActualTypeArguments();
        if (type.getRawType() == Map.class && of[0] != String.class) {
            return Map.of(value(of[0]), value(of[1]));
        }
        if (type.getRawType() == Map.class) {
            return Map.of("example.com/z", value(of[1]), "nul\0 \"雲\"", value(of[1]));
        }
        List<Object> items = List.of(value(of[0]), value(of[0]));
        return type.getRawType() == Set.class ? Set.copyOf(items) : items;
    }

    private Object scalar(Class<?> type) {
        return switch (type.getSimpleName()) {
            case "String" -> "nul\0 'quote\" \\u0000 é 雲 half\uD83D " + (1_000_000 + made);
            case "int", "Integer" -> made;
            case "long", "Long" -> Long.MAX_VALUE - made;
            case "double", "Double" -> 1.0 / made;
            case "boolean", "Boolean" -> !withNulls;
            case "BigDecimal" -> new BigDecimal("0.12345678901234567890100");
            case "Instant" -> JournalEntries.NOW.plusNanos(made);
            case "Duration" -> Duration.ofNanos(made);
            case "LocalTime" -> LocalTime.ofSecondOfDay(made);
            case "ZoneId" -> ZoneId.of("Asia/Kathmandu");
            case "UUID" -> UUID.randomUUID();
            default -> throw new IllegalArgumentException("No awkward value is known for " + type);
        };
    }

    private Object record(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        Object[] values = Arrays.stream(components)
                .map(component -> withNulls && component.getAnnotatedType().isAnnotationPresent(Nullable.class)
                        ? null
                        : value(component.getGenericType()))
                .toArray();
        try {
            return type.getDeclaredConstructor(Arrays.stream(components)
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new))
                    .newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot build " + type, e);
        }
    }
}
