package io.plimsoll.journal;

import java.util.UUID;

/** The right to act for one cluster. Each acquisition has a higher epoch, which fences off all earlier holders. */
public record Lease(UUID clusterId, long epoch) {}
