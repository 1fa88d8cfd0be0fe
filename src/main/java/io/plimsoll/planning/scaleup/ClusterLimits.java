package io.plimsoll.planning.scaleup;

import io.plimsoll.model.cluster.Resources;
import io.plimsoll.model.policy.Limits;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.planning.survey.Group;
import io.plimsoll.planning.survey.Member;
import io.plimsoll.planning.survey.Readiness;
import io.plimsoll.planning.survey.SliceState;
import io.plimsoll.planning.survey.Survey;
import io.plimsoll.planning.survey.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Holds purchases to the cluster's limits. Every node counts, managed or not, and so does every node on its way. */
final class ClusterLimits {
    private final Limits limits;
    private final Subject cluster;
    private int nodes;
    private BigDecimal hourlyCost = BigDecimal.ZERO;
    private final Map<String, Long> resources = new HashMap<>();

    ClusterLimits(Survey survey) {
        limits = survey.snapshot().policy().limits();
        cluster = Subject.cluster(survey.snapshot().settings().name());
        for (Member member : survey.nodes()) {
            boolean asTemplate = member.managed() && member.is(Readiness.State.STARTING);
            count(
                    asTemplate
                            ? allocatable(member.slice()).max(member.node().allocatable())
                            : member.node().allocatable(),
                    1);
        }
        for (SliceState slice : survey.slices()) {
            count(
                    allocatable(slice),
                    slice.unlisted()
                            + slice.listed().unfilled()
                            + slice.nodeless().size());
        }
        for (Group group : survey.groups()) {
            // A group that has never been listed may be as large as it is allowed to be.
            Integer unlistedSize =
                    group.cloud().listing() == null ? group.settings().maxSize() : null;
            charge(group, Objects.requireNonNullElse(unlistedSize, group.size()));
        }
    }

    /** Counts nodes of the slice as bought, or with a negative number as not bought after all. */
    void add(SliceState slice, int count) {
        count(allocatable(slice), count);
        charge(slice.group(), count);
    }

    /** The limits that one more node of the slice would cross. */
    List<Reason> crossedBy(SliceState slice) {
        List<Reason> reasons = new ArrayList<>();
        Integer maxNodes = limits.maxNodes();
        if (maxNodes != null && nodes >= maxNodes) {
            reasons.add(reached(
                    "The cluster has %s, and limits.maxNodes is %d.".formatted(Words.count(nodes, "node"), maxNodes)));
        }
        limits.maxResources().amounts().forEach((name, most) -> {
            long added = allocatable(slice).get(name);
            long total = resources.getOrDefault(name, 0L) + added;
            if (added > 0 && total > most) {
                reasons.add(reached("A node of %s would bring the cluster to %s %s, and limits.maxResources allows %s."
                        .formatted(
                                slice.title(), Resources.quantity(name, total), name, Resources.quantity(name, most))));
            }
        });
        costObjection(slice.group()).ifPresent(reasons::add);
        return reasons;
    }

    private Optional<Reason> costObjection(Group group) {
        BigDecimal most = limits.maxHourlyCost();
        BigDecimal price = group.settings().hourlyPrice();
        if (most == null) {
            return Optional.empty();
        }
        if (price == null) {
            return Optional.of(ReasonCode.PRICE_UNKNOWN.about(
                    group.subject(),
                    "limits.maxHourlyCost is set, and group " + group.name() + " has no hourlyPrice."));
        }
        BigDecimal total = hourlyCost.add(price);
        return total.compareTo(most) <= 0
                ? Optional.empty()
                : Optional.of(
                        reached("A node of group %s would bring the hourly cost to %s, and limits.maxHourlyCost is %s."
                                .formatted(group.name(), total.toPlainString(), most.toPlainString())));
    }

    private Reason reached(String message) {
        return ReasonCode.LIMIT_REACHED.about(cluster, message);
    }

    private void count(Resources allocatable, int count) {
        nodes += count;
        for (String name : limits.maxResources().amounts().keySet()) {
            resources.merge(name, allocatable.get(name) * count, Long::sum);
        }
    }

    private void charge(Group group, int count) {
        BigDecimal price = group.settings().hourlyPrice();
        if (price != null) {
            hourlyCost = hourlyCost.add(price.multiply(BigDecimal.valueOf(count)));
        }
    }

    private static Resources allocatable(SliceState slice) {
        return slice.blueprint().template().allocatable();
    }
}
