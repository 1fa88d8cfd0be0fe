package io.plimsoll.registry.validation;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.model.selector.Requirement;
import io.plimsoll.model.selector.Requirement.Operator;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads label selectors in kubectl's syntax. */
public final class SelectorParser {

    private static final Pattern EXISTENCE = Pattern.compile("(!?)\\s*([^\\s=!<>()]+)");
    private static final Pattern COMPARISON = Pattern.compile("([^\\s=!<>()]+)\\s*(==|=|!=|>|<)\\s*(\\S*)");
    private static final Pattern MEMBERSHIP = Pattern.compile("([^\\s=!<>()]+)\\s+(in|notin)\\s*\\(([^()]*)\\)");

    private SelectorParser() {}

    /** Parses a selector. A missing or blank text matches everything. A faulty one is reported, and matches nothing. */
    public static LabelSelector parse(@Nullable String text, Consumer<String> fault) {
        try {
            return read(text, SelectorParser::checked);
        } catch (IllegalArgumentException unreadable) {
            fault.accept(requireNonNull(unreadable.getMessage()));
            return LabelSelector.NOTHING;
        }
    }

    /** Parses a stored selector without validating it again, since a stricter rule would silently lift a hold. */
    public static LabelSelector stored(@Nullable String text) {
        return read(text, SelectorParser::requirement);
    }

    /** Writes a selector so that it parses to the same again. */
    public static String format(LabelSelector selector) {
        return selector.requirements().stream().map(SelectorParser::term).collect(Collectors.joining(","));
    }

    private static String term(Requirement requirement) {
        String values = "(" + String.join(",", requirement.values()) + ")";
        if (requirement.operator() == Operator.NOT_IN) {
            return requirement.key() + " notin " + values;
        }
        return requirement.values().size() > 1 ? requirement.key() + " in " + values : requirement.toString();
    }

    private static LabelSelector read(@Nullable String text, Function<String, Requirement> term) {
        if (text == null || text.isBlank()) {
            return LabelSelector.EVERYTHING;
        }
        return new LabelSelector(
                terms(text).stream().map(String::strip).map(term).toList());
    }

    /** Splits at the commas outside parentheses, in one pass from the end. */
    private static Deque<String> terms(String text) {
        Deque<String> terms = new ArrayDeque<>();
        boolean enclosed = false;
        int end = text.length();
        for (int i = end - 1; i >= 0; i--) {
            char sign = text.charAt(i);
            if (sign == ')' || sign == '(') {
                enclosed = sign == ')';
            } else if (sign == ',' && !enclosed) {
                terms.addFirst(text.substring(i + 1, end));
                end = i;
            }
        }
        terms.addFirst(text.substring(0, end));
        return terms;
    }

    private static Requirement requirement(String term) {
        Matcher existence = EXISTENCE.matcher(term);
        if (existence.matches()) {
            Operator operator = existence.group(1).isEmpty() ? Operator.EXISTS : Operator.DOES_NOT_EXIST;
            return new Requirement(existence.group(2), operator, List.of());
        }
        Matcher comparison = COMPARISON.matcher(term);
        if (comparison.matches()) {
            return new Requirement(comparison.group(1), operator(comparison.group(2)), List.of(comparison.group(3)));
        }
        Matcher membership = MEMBERSHIP.matcher(term);
        if (membership.matches()) {
            List<String> values = Arrays.stream(membership.group(3).split(",", -1))
                    .map(String::strip)
                    .toList();
            return new Requirement(membership.group(1), operator(membership.group(2)), values);
        }
        throw refusal(term, "Write key=value, key!=value, key in (a,b), key notin (a,b), key or !key.");
    }

    private static Operator operator(String symbol) {
        return switch (symbol) {
            case "!=", "notin" -> Operator.NOT_IN;
            case ">" -> Operator.GT;
            case "<" -> Operator.LT;
            default -> Operator.IN;
        };
    }

    private static Requirement checked(String term) {
        Requirement requirement = requirement(term);
        if (!NameRule.KEY.allows(requirement.key())) {
            throw refusal(term, NameRule.KEY.rule());
        }
        if (!requirement.values().stream().allMatch(NameRule.VALUE::allows)) {
            throw refusal(term, NameRule.VALUE.rule());
        }
        boolean numeric = requirement.operator() == Operator.GT || requirement.operator() == Operator.LT;
        if (numeric && !requirement.values().get(0).matches("\\d{1,18}")) {
            throw refusal(term, "Only whole numbers can be compared.");
        }
        return requirement;
    }

    private static IllegalArgumentException refusal(String term, String advice) {
        return new IllegalArgumentException("Cannot read '" + term + "'. " + advice);
    }
}
