package io.plimsoll.model.policy;

/** A budget as one of its clusters sees it. */
public record Allowance(String budget, Limits limits, Usage ofOtherClusters) {}
