package io.plimsoll.model.policy;

import io.plimsoll.model.cluster.LabelSelector;

/** Caps on all the clusters that match a selector, together. */
public record Budget(String name, LabelSelector clusters, Limits limits) {}
