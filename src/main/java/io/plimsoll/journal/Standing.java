package io.plimsoll.journal;

import io.plimsoll.model.decision.Action;
import io.plimsoll.model.decision.Memory;
import io.plimsoll.model.decision.Report;
import java.util.List;

/**
 * Where a cluster stood after its latest pass.
 *
 * @param observedActions what that pass would have done and did not
 */
public record Standing(Report report, Memory memory, List<Action> observedActions) {}
