package io.plimsoll.api.rollouts;

import io.plimsoll.access.AuditedChange;
import io.plimsoll.access.Caller;
import io.plimsoll.api.support.ApiException;
import io.plimsoll.journal.OperationChangedException;
import io.plimsoll.journal.history.RolloutStore;
import io.plimsoll.journal.report.ReportStore;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutRequest;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.registry.edit.Edit;
import io.plimsoll.registry.edit.Edits;
import io.plimsoll.registry.nodegroup.RegisteredGroup;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Stores and audits what callers ask of rollouts. The replica that owns the cluster then carries it out. */
@Component
final class RolloutRequests {

    private static final int ATTEMPTS = 10;

    private final RolloutStore rollouts;
    private final ReportStore reports;
    private final Edits edits;

    /** A rollout in the audit trail. */
    private record AuditedRollout(
            UUID id,
            RolloutState state,
            RolloutRequest.@Nullable Select select,
            @Nullable String olderThan,
            @Nullable Integer maxSurge) {

        static AuditedRollout of(Rollout rollout, RegisteredGroup group) {
            RolloutView view = RolloutView.of(rollout, group.cluster().name(), /* withNodes= */ false, null);
            return new AuditedRollout(view.id(), view.state(), view.select(), view.olderThan(), view.maxSurge());
        }
    }

    RolloutRequests(RolloutStore rollouts, ReportStore reports, Edits edits) {
        this.rollouts = rollouts;
        this.reports = reports;
        this.edits = edits;
    }

    Rollout start(RegisteredGroup group, RolloutRequest request, Caller caller) {
        if (onlyObserved(group)) {
            throw ApiException.conflict("Node group '" + group.name()
                    + "' is only observed, so its nodes cannot be replaced. Its mode and status say why.");
        }
        try {
            return edits.commit(
                    caller,
                    edit -> store(
                            edit,
                            group,
                            null,
                            Rollout.begin(UUID.randomUUID(), group.settings(), request, edit.now())));
        } catch (OperationChangedException busy) {
            refuseIfOpen(group);
            throw ApiException.conflict("Another rollout of the group has only just ended. Try again.");
        }
    }

    void refuseIfOpen(RegisteredGroup group) {
        for (Rollout open : rollouts.open(group.cluster().id())) {
            if (open.nodeGroupId().equals(group.id())) {
                throw ApiException.conflict(
                        "Node group '%s' already has an open rollout: %s, which is %s. Wait for it to end, or cancel it."
                                .formatted(group.name(), open.id(), open.state()));
            }
        }
    }

    Rollout get(RegisteredGroup group, UUID id) {
        return rollouts.find(group.id(), id)
                .orElseThrow(() -> ApiException.notFound(
                        "Node group '" + group.name() + "' has no rollout with the id " + id + "."));
    }

    /** Pauses, resumes or cancels a rollout. One that is in that state already is left as it is. */
    Rollout move(RegisteredGroup group, UUID id, RolloutState wanted, Caller caller) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Rollout before = get(group, id);
            if (before.state() == wanted) {
                return before;
            }
            if (!before.state().successors().contains(wanted)) {
                throw ApiException.conflict(
                        before.state().ended()
                                ? "The rollout has already ended as " + before.state() + "."
                                : "The rollout is being cancelled.");
            }
            try {
                return edits.commit(caller, edit -> store(edit, group, before, moved(before, wanted, edit.now())));
            } catch (OperationChangedException engineMovedItOn) {
                // It is read again.
            }
        }
        throw ApiException.conflict("The rollout keeps changing. Try again.");
    }

    private static Rollout moved(Rollout rollout, RolloutState wanted, Instant now) {
        return switch (wanted) {
            case RUNNING -> rollout.resumed(now, "It was resumed by request.");
            case PAUSED -> rollout.moveTo(wanted, now, "It was paused by request.");
            default -> rollout.moveTo(wanted, now, "Its cancellation was requested.");
        };
    }

    private Rollout store(Edit edit, RegisteredGroup group, @Nullable Rollout before, Rollout after) {
        ClusterSettings cluster = group.cluster();
        Rollout stored = rollouts.store(cluster, after);
        edit.audit(new AuditedChange(
                "Rollout",
                group.qualifiedName(),
                cluster.labels(),
                before == null ? null : AuditedRollout.of(before, group),
                AuditedRollout.of(stored, group)));
        edit.announceChangeOf(cluster.id());
        return stored;
    }

    private boolean onlyObserved(RegisteredGroup group) {
        GroupSettings settings = group.settings();
        return settings.mode() != Mode.ACTIVE
                || reports.summary(group.cluster().id())
                        .filter(summary -> summary.onlyObserves(group.cluster(), settings))
                        .isPresent();
    }
}
