package io.plimsoll.registry.policy;

import io.plimsoll.model.policy.PodPolicy;
import io.plimsoll.model.selector.LabelSelector;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.registry.validation.NameRule;
import io.plimsoll.registry.validation.SelectorParser;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads and writes the fields of {@code scaleDown} that make up a {@link PodPolicy}. */
public final class PodPolicyFields {
    /** In a list that has a default, this entry stands for all of the default's entries. */
    private static final String DEFAULTS = "defaults";

    private static final int MAX_ENTRIES = 200;
    private static final int MAX_SELECTOR_LENGTH = 1000;
    private static final String KIND = "(?<kind>[A-Z][A-Za-z0-9]{0,62})";
    private static final String VERSION = "v\\d+((alpha|beta)\\d+)?";
    private static final List<Pattern> OWNER_FORMS = List.of(
            Pattern.compile(KIND + "(\\." + VERSION + ")?(\\.(?<group>[^/]+))?"),
            Pattern.compile("((?<group>[^/]+)/)?" + VERSION + "/" + KIND),
            Pattern.compile("(?<group>[^/]+)/" + KIND));

    private PodPolicyFields() {}

    static PodPolicy read(ScaleDownSpec spec, PodPolicy base, FieldChecks checks) {
        List<String> volumes = spec.disposableVolumes();
        List<String> owners = spec.recreatingOwners();
        List<String> jobs = spec.jobPods();
        return new PodPolicy(
                volumes != null && checks.atMost("disposableVolumes", volumes, MAX_ENTRIES)
                        ? checks.names("disposableVolumes", volumes, NameRule.DNS_LABEL, List.of())
                        : base.disposableVolumes(),
                owners == null
                        ? base.recreatingOwners()
                        : entries(
                                "recreatingOwners",
                                owners,
                                PodPolicy.DEFAULT.recreatingOwners(),
                                PodPolicyFields::owner,
                                checks),
                jobs == null
                        ? base.jobPods()
                        : entries("jobPods", jobs, PodPolicy.DEFAULT.jobPods(), PodPolicyFields::selector, checks));
    }

    /** Returns the lists that differ, by field and in their shortest written form, for a merge patch. */
    public static Map<String, List<String>> changed(PodPolicy before, PodPolicy after) {
        Map<String, List<String>> fields = new LinkedHashMap<>();
        if (!after.disposableVolumes().equals(before.disposableVolumes())) {
            fields.put("disposableVolumes", after.disposableVolumes());
        }
        if (!after.recreatingOwners().equals(before.recreatingOwners())) {
            fields.put("recreatingOwners", shortened(after.recreatingOwners(), PodPolicy.DEFAULT.recreatingOwners()));
        }
        if (!after.jobPods().equals(before.jobPods())) {
            fields.put("jobPods", shortened(selectors(after), selectors(PodPolicy.DEFAULT)));
        }
        return fields;
    }

    static List<String> selectors(PodPolicy policy) {
        return policy.jobPods().stream().map(SelectorParser::format).toList();
    }

    private static List<String> shortened(List<String> entries, List<String> defaults) {
        return entries.containsAll(defaults)
                ? Stream.concat(Stream.of(DEFAULTS), entries.stream().filter(entry -> !defaults.contains(entry)))
                        .toList()
                : entries;
    }

    private static <T> List<T> entries(
            String field,
            List<String> written,
            List<T> defaults,
            BiFunction<String, Consumer<String>, T> parser,
            FieldChecks checks) {
        if (!checks.atMost(field, written, MAX_ENTRIES)) {
            return defaults;
        }
        Set<T> entries = new LinkedHashSet<>();
        for (int i = 0; i < written.size(); i++) {
            String entry = written.get(i).strip();
            String place = field + "[" + i + "]";
            entries.addAll(
                    entry.equals(DEFAULTS)
                            ? defaults
                            : List.of(parser.apply(entry, fault -> checks.refuse(place, fault))));
        }
        if (entries.size() > MAX_ENTRIES) {
            checks.refuse(field, "Must have at most " + MAX_ENTRIES + " entries, with those that defaults stands for.");
        }
        return List.copyOf(entries);
    }

    private static String owner(String text, Consumer<String> fault) {
        for (Pattern form : OWNER_FORMS) {
            Matcher parts = form.matcher(text);
            if (parts.matches()) {
                String group = parts.group("group");
                if (group == null || NameRule.DNS_SUBDOMAIN.allows(group)) {
                    return group == null ? parts.group("kind") : parts.group("kind") + "." + group;
                }
            }
        }
        if (!text.equals(PodPolicy.ANY_OWNER)) {
            fault.accept(
                    "Must be a kind and its API group, such as CloneSet.apps.kruise.io, a kind alone, * or defaults.");
        }
        return text;
    }

    private static LabelSelector selector(String text, Consumer<String> fault) {
        if (text.isEmpty() || text.length() > MAX_SELECTOR_LENGTH) {
            fault.accept("Must be a label selector of up to %d characters, such as app=builder, or defaults."
                    .formatted(MAX_SELECTOR_LENGTH));
            return LabelSelector.NOTHING;
        }
        return SelectorParser.parse(text, fault);
    }
}
