package io.plimsoll.journal;

/** An entry of history, and where a list would go on behind it. */
public record Listed<T>(Recorded<T> entry, Position position) {}
