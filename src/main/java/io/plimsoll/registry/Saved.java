package io.plimsoll.registry;

/** The outcome of a write that creates or replaces. */
public record Saved<T>(T resource, boolean created) {}
