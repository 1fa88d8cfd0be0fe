package io.plimsoll.model.cluster;

import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.NodeConstraints;
import io.plimsoll.model.selector.Requirement;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One of Karpenter's NodePools that can add nodes for pending pods.
 *
 * @param requirements what holds for the labels of its nodes, its template's own labels included
 */
public record KarpenterPool(String name, List<Taint> taints, List<Requirement> requirements) {
    public static final String LABEL = "karpenter.sh/nodepool";

    /** Karpenter and its providers choose these labels' values, so a pod may select by them although the pool is silent. */
    private static final Pattern WELL_KNOWN_LABEL =
            Pattern.compile("((beta\\.)?kubernetes\\.io/(arch|os|instance-type))"
                    + "|(node\\.kubernetes\\.io/(instance-type|windows-build))"
                    + "|((topology|failure-domain|karpenter)\\.[^/]+/.+)"
                    + "|(eks\\.amazonaws\\.com/(instance-.+|compute-type))");

    /** Whether Karpenter may buy one of its nodes for the pod. The sizes of its machines are not known, so any is taken to fit. */
    public boolean mayTake(NodeConstraints pod) {
        List<Requirement> selector = pod.selector().requirements();
        return taints.stream().allMatch(taint -> taint.effect().equals("PreferNoSchedule") || pod.tolerates(taint))
                && (pod.affinity().isEmpty()
                        ? canMeet(selector)
                        : pod.affinity().stream()
                                .filter(term -> term.name().stream()
                                        .allMatch(field -> field.operator() == Requirement.Operator.NOT_IN))
                                .anyMatch(term ->
                                        canMeet(Stream.concat(selector.stream(), term.labels().requirements().stream())
                                                .toList())));
    }

    public static boolean choosesValueOf(String label) {
        return WELL_KNOWN_LABEL.matcher(label).matches();
    }

    private boolean canMeet(List<Requirement> wanted) {
        return wanted.stream().collect(Collectors.groupingBy(Requirement::key)).entrySet().stream()
                .allMatch(label -> canMeet(label.getKey(), label.getValue()));
    }

    private boolean canMeet(String label, List<Requirement> wanted) {
        List<Requirement> own = label.equals(LABEL)
                ? List.of(Requirement.equal(LABEL, name))
                : requirements.stream().filter(each -> each.key().equals(label)).toList();
        if (own.isEmpty() && !choosesValueOf(label)) {
            return wanted.stream().allMatch(each -> each.accepts(null));
        }
        List<Requirement> all = Stream.concat(own.stream(), wanted.stream()).toList();
        for (Requirement one : all) {
            if (one.operator() == Requirement.Operator.IN) {
                return one.values().stream().anyMatch(value -> all.stream().allMatch(each -> each.accepts(value)));
            }
            if (one.operator() == Requirement.Operator.DOES_NOT_EXIST) {
                return all.stream().allMatch(each -> each.accepts(null));
            }
        }
        return true;
    }
}
