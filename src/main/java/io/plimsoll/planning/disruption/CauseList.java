package io.plimsoll.planning.disruption;

import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.reason.ReasonCode;
import java.util.List;
import java.util.Optional;

/** The known causes, most urgent first. Only reasons are stored, and this is the one place that maps them to a cause. */
public record CauseList(List<Cause> all) {
    public Optional<Cause> of(ReasonCode code) {
        return all.stream().filter(cause -> cause.codes().contains(code)).findFirst();
    }

    /** Returns the cause of the first reason that has one. */
    public Optional<Cause> of(Action drain) {
        return drain.reasons().stream()
                .flatMap(reason -> of(reason.code()).stream())
                .findFirst();
    }

    public DrainTerms termsOf(ReasonCode code) {
        return of(code).map(Cause::terms).orElse(DrainTerms.DEFAULT);
    }

    /** Whether the code names a cause whose nodes must go for good, and for which room is bought as soon as nothing blocks them. */
    public boolean requiresRoom(ReasonCode code) {
        return termsOf(code).buysRoom()
                && !termsOf(code).savesMoney()
                && !termsOf(code).has(DrainTerms.Term.KEEPS_SIZE);
    }

    public DrainTerms termsOf(Action drain) {
        return of(drain).map(Cause::terms).orElse(DrainTerms.DEFAULT);
    }
}
