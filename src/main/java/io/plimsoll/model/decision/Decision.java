package io.plimsoll.model.decision;

import java.util.List;
import java.util.UUID;

/**
 * The outcome of one pass of the planner.
 *
 * @param arrived the grows whose nodes are now all usable
 */
public record Decision(List<Action> actions, List<UUID> arrived, Report report, Memory memory) {}
