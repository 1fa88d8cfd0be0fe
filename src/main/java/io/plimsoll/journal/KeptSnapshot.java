package io.plimsoll.journal;

import io.plimsoll.model.Snapshot;

/** What a decision was made from, and by which version of the planner. */
public record KeptSnapshot(Snapshot snapshot, int plannerVersion) {}
