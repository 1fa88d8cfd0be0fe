package io.plimsoll.planning.scaledown;

import io.plimsoll.planning.eviction.Evictions;
import io.plimsoll.planning.survey.Capacity;
import io.plimsoll.planning.survey.Member;
import io.plimsoll.planning.survey.Plan;
import io.plimsoll.planning.survey.Survey;

/** The parts that every kind of removal in one pass works with. */
record Removal(Survey survey, Plan plan, Capacity capacity, Evictions evictions, Departures departures, Drains drains) {
    static Removal of(Survey survey, Plan plan, Capacity capacity) {
        Evictions evictions = new Evictions(survey.snapshot());
        return new Removal(
                survey,
                plan,
                capacity,
                evictions,
                new Departures(survey, plan, capacity),
                new Drains(survey, plan, capacity, evictions));
    }

    Candidate candidate(Member member) {
        return Candidate.of(member, evictions, survey);
    }
}
