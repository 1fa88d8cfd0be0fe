package io.plimsoll.model.group;

import java.time.Instant;

/** A stock-out or used-up quota that another group of the same cloud account has met, and that this slice would meet too. */
public record Shortage(CloudFailure failure, Instant metAt) {}
