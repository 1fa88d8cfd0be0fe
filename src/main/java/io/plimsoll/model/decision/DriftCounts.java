package io.plimsoll.model.decision;

import io.plimsoll.model.group.Drift;
import java.util.Collections;
import java.util.List;

/** Counts a group's nodes by whether their machines are what the group would launch now. */
public record DriftCounts(int current, int outdated, int unknown) {

    public static DriftCounts of(List<Drift> drifts) {
        List<Drift.State> states = drifts.stream().map(Drift::state).toList();
        return new DriftCounts(
                Collections.frequency(states, Drift.State.CURRENT),
                Collections.frequency(states, Drift.State.OUTDATED),
                Collections.frequency(states, Drift.State.UNKNOWN));
    }
}
