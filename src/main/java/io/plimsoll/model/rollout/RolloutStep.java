package io.plimsoll.model.rollout;

import java.time.Instant;

/** A state that a rollout reached, with the time and a sentence on what happened. */
public record RolloutStep(RolloutState state, Instant at, String note) {}
