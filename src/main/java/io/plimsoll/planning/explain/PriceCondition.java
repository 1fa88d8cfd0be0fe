package io.plimsoll.planning.explain;

import io.plimsoll.model.price.PriceSource;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.state.GroupState;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Says whether a group that depends on its cloud's prices has current ones. Nothing is stopped if it has not. */
record PriceCondition(GroupState group) {

    /** Returns empty for a group that takes no price from its cloud. */
    Optional<Condition> condition(Instant now) {
        List<Reason> faults = reasons();
        Optional<Reason> pending = reasons(true).stream().findFirst();
        if (faults.isEmpty() && pending.isPresent()) {
            return Optional.of(Condition.unknown(Condition.PRICED, pending.get(), now));
        }
        boolean pricedByCloud = group.slices().stream()
                .anyMatch(slice -> slice.prices().next().expected().source() == PriceSource.CLOUD);
        return faults.isEmpty() && !pricedByCloud
                ? Optional.empty()
                : Optional.of(Condition.of(Condition.PRICED, "The cloud's prices are current.", faults, now));
    }

    List<Reason> reasons() {
        return reasons(false);
    }

    private List<Reason> reasons(boolean pending) {
        return group.slices().stream()
                .filter(slice -> group.settings().hourlyPrice() == null)
                .flatMap(slice -> slice.prices().problems().stream())
                .filter(problem -> problem.pending() == pending)
                .map(problem -> ReasonCode.CLOUD_PRICE_UNAVAILABLE.about(group.subject(), problem.message()))
                .distinct()
                .toList();
    }
}
