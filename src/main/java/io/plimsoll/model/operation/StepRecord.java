package io.plimsoll.model.operation;

import java.time.Instant;

/** When an operation reached a step, and a sentence on what happened. */
public record StepRecord(Step step, Instant at, String note) {}
