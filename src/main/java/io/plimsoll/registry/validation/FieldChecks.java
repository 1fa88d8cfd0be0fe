package io.plimsoll.registry.validation;

import io.plimsoll.kubernetes.Quantities;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.policy.Durations;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Validates the fields of one object of a spec while reading them, and collects every error instead of stopping at the
 * first. Validating a spec and resolving its defaults are thus the same code.
 */
public final class FieldChecks {
    /** This is long enough to mean "never", and short enough to add to any instant. */
    private static final Duration MAX_DURATION = Duration.ofDays(36_500);

    private static final Pattern BUILT_IN_RESOURCE =
            Pattern.compile("cpu|memory|pods|ephemeral-storage|(hugepages|attachable-volumes)-.+");

    private final String path;
    private final List<BadField> unreadable;
    private final List<BadField> errors;

    /** Starts with the errors of fields that could not be read at all. No further error is recorded for those. */
    public FieldChecks(List<BadField> unreadable) {
        this("", unreadable, new ArrayList<>(unreadable));
    }

    private FieldChecks(String path, List<BadField> unreadable, List<BadField> errors) {
        this.path = path;
        this.unreadable = unreadable;
        this.errors = errors;
    }

    /** Returns checks that nobody reads, for resolving a spec that was validated when it was stored. */
    public static FieldChecks ignored() {
        return new FieldChecks(List.of());
    }

    public List<BadField> errors() {
        return List.copyOf(errors);
    }

    /** Returns the checks of a nested object, which add to the same errors. */
    public FieldChecks in(String field) {
        return new FieldChecks(path + field + ".", unreadable, errors);
    }

    public void refuse(String field, String message) {
        String full = path + field;
        if (unreadable.stream().noneMatch(bad -> full.equals(bad.field()) || full.startsWith(bad.field() + "."))) {
            errors.add(new BadField(full, message));
        }
    }

    public void name(String field, String text, NameRule rule) {
        if (!rule.allows(text)) {
            refuse(field, rule.rule());
        }
    }

    public List<String> names(String field, @Nullable List<String> names, NameRule rule, List<String> fallback) {
        if (names == null) {
            return fallback;
        }
        for (int i = 0; i < names.size(); i++) {
            name(field + "[" + i + "]", names.get(i), rule);
        }
        return List.copyOf(names);
    }

    public Map<String, String> labels(String field, @Nullable Map<String, String> labels) {
        Map<String, String> sorted = new TreeMap<>(labels == null ? Map.of() : labels);
        sorted.forEach((key, value) -> {
            name(field + "." + key, key, NameRule.KEY);
            name(field + "." + key, value, NameRule.VALUE);
        });
        return Collections.unmodifiableMap(sorted);
    }

    public Resources resources(String field, @Nullable Map<String, String> quantities) {
        Map<String, Long> amounts = new HashMap<>();
        new TreeMap<>(quantities == null ? Map.<String, String>of() : quantities).forEach((name, quantity) -> {
            if (!NameRule.KEY.allows(name)
                    || !(name.contains("/") || BUILT_IN_RESOURCE.matcher(name).matches())) {
                refuse(
                        field + "." + name,
                        "A resource is cpu, memory, pods, ephemeral-storage, hugepages-<size>, or a"
                                + " name with a domain, such as nvidia.com/gpu.");
            }
            Quantities.parse(name, quantity)
                    .ifPresentOrElse(
                            amount -> amounts.put(name, amount),
                            () -> refuse(
                                    field + "." + name,
                                    "Must be a quantity of zero or more, such as 4, 7900m or 30Gi."));
        });
        return new Resources(amounts);
    }

    public Duration duration(String field, @Nullable String text, Duration fallback) {
        return duration(field, text, fallback, Duration.ZERO, MAX_DURATION);
    }

    public Duration duration(String field, @Nullable String text, Duration fallback, Duration min, Duration max) {
        if (text == null) {
            return fallback;
        }
        Optional<Duration> parsed = Durations.parse(text.strip());
        if (parsed.isEmpty()) {
            refuse(field, "Must be a duration with a unit (ms, s, m, h or d), such as 90s or 1h30m, and not negative.");
        } else if (parsed.get().compareTo(min) < 0) {
            refuse(field, "Must be at least " + Durations.format(min) + ".");
        } else if (parsed.get().compareTo(max) > 0) {
            refuse(field, "Must be at most " + Durations.format(max) + ".");
        }
        return parsed.orElse(fallback);
    }

    public Duration positiveDuration(String field, @Nullable String text, Duration fallback) {
        return duration(field, text, fallback, Duration.ofMillis(1), MAX_DURATION);
    }

    public void between(String field, @Nullable Number value, int min, int max) {
        if (value != null && (value.doubleValue() < min || value.doubleValue() > max)) {
            refuse(field, "Must be between " + min + " and " + max + ".");
        }
    }

    /** Refuses a list that is too long, and returns whether it passed. */
    public boolean atMost(String field, List<?> items, int max) {
        if (items.size() > max) {
            refuse(field, "Must have at most " + max + " entries.");
        }
        return items.size() <= max;
    }

    public void nodeCount(String field, @Nullable Integer count) {
        between(field, count, 0, 1_000_000);
    }

    public void money(String field, @Nullable BigDecimal amount) {
        if (amount != null && amount.signum() < 0) {
            refuse(field, "Must not be negative.");
        }
    }

    /** Returns whether none of these fields has an error, so that it makes sense to compare them. */
    public boolean passed(String... fields) {
        return Arrays.stream(fields)
                .noneMatch(field -> errors.stream().anyMatch(bad -> bad.field().equals(path + field)));
    }
}
