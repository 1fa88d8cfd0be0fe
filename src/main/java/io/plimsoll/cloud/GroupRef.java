package io.plimsoll.cloud;

/** A group as a provider finds it: its registered name and its provider's settings. */
public record GroupRef(String name, ProviderSettings settings) {}
