package io.plimsoll.api;

import io.plimsoll.model.cluster.LabelSelector;
import io.plimsoll.model.cluster.Requirement;
import io.plimsoll.model.cluster.Requirement.Operator;
import io.plimsoll.registry.spec.Names;
import io.swagger.v3.oas.annotations.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The query parameter of fleet-wide lists; a route takes it as {@code @ParameterObject Selection selection}. */
public record Selection(
        @Parameter(description = "Selects clusters by their labels, as kubectl does: `env=prod,tier in (a,b),!canary`.")
        @Nullable
        String labelSelector) {
    private static final Pattern COMMA_OUTSIDE_PARENTHESES = Pattern.compile(",(?![^(]*\\))");
    private static final Pattern EXISTENCE = Pattern.compile("(!?)\\s*([^\\s=!<>()]+)");
    private static final Pattern COMPARISON = Pattern.compile("([^\\s=!<>()]+)\\s*(==|=|!=|>|<)\\s*(\\S*)");
    private static final Pattern MEMBERSHIP = Pattern.compile("([^\\s=!<>()]+)\\s+(in|notin)\\s*\\(([^()]*)\\)");

    /** Matches everything when the parameter is absent. */
    public LabelSelector selector() {
        if (labelSelector == null || labelSelector.isBlank()) {
            return LabelSelector.EVERYTHING;
        }
        return new LabelSelector(Arrays.stream(COMMA_OUTSIDE_PARENTHESES.split(labelSelector, -1))
                .map(String::strip)
                .map(term -> checked(term, requirement(term)))
                .toList());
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

    private static Requirement checked(String term, Requirement requirement) {
        if (!Names.KEY.allows(requirement.key())) {
            throw refusal(term, Names.KEY.rule());
        }
        if (!requirement.values().stream().allMatch(Names.VALUE::allows)) {
            throw refusal(term, Names.VALUE.rule());
        }
        boolean numeric = requirement.operator() == Operator.GT || requirement.operator() == Operator.LT;
        if (numeric && !requirement.values().get(0).matches("\\d{1,18}")) {
            throw refusal(term, "Only whole numbers can be compared.");
        }
        return requirement;
    }

    private static ApiException refusal(String term, String advice) {
        return ApiException.badRequest("labelSelector", "Cannot read '" + term + "'. " + advice);
    }
}
