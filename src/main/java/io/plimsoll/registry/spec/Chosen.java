package io.plimsoll.registry.spec;

/** The one field of a choice that is set. */
public record Chosen<T>(String field, T value) {}
