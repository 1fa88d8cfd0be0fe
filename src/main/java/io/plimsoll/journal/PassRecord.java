package io.plimsoll.journal;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.rollout.Rollout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one pass of the engine commits.
 *
 * @param previous what the same owner last committed or read back, so that unchanged parts are not written again
 * @param decision null when the pass adds nothing to history
 * @param operations new ones and changed ones
 * @param rollouts new ones and changed ones
 */
public record PassRecord(
        ClusterSettings cluster,
        LastPass current,
        @Nullable LastPass previous,
        @Nullable DecisionRecord decision,
        List<Operation> operations,
        List<Rollout> rollouts) {}
