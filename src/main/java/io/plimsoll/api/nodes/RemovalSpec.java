package io.plimsoll.api.nodes;

import static io.plimsoll.model.reason.ReasonCode.ABOVE_THRESHOLD;
import static io.plimsoll.model.reason.ReasonCode.DO_NOT_EVICT;
import static io.plimsoll.model.reason.ReasonCode.DRAIN_ROLLED_BACK;
import static io.plimsoll.model.reason.ReasonCode.HOLDS_HEADROOM;
import static io.plimsoll.model.reason.ReasonCode.JOB_WOULD_FAIL;
import static io.plimsoll.model.reason.ReasonCode.LAST_IN_ZONE;
import static io.plimsoll.model.reason.ReasonCode.LOCAL_STORAGE;
import static io.plimsoll.model.reason.ReasonCode.MOVED_TOO_OFTEN;
import static io.plimsoll.model.reason.ReasonCode.MOVE_FAILED_BEFORE;
import static io.plimsoll.model.reason.ReasonCode.NOT_UNNEEDED_LONG_ENOUGH;
import static io.plimsoll.model.reason.ReasonCode.NO_CONTROLLER;
import static io.plimsoll.model.reason.ReasonCode.NO_ROOM_ELSEWHERE;
import static io.plimsoll.model.reason.ReasonCode.OUTSIDE_EVICTION_WINDOW;
import static io.plimsoll.model.reason.ReasonCode.RECENT_SCALE_UP;
import static io.plimsoll.model.reason.ReasonCode.RUNNING_JOB;
import static io.plimsoll.model.reason.ReasonCode.SCALE_DOWN_DISABLED;
import static io.plimsoll.model.reason.ReasonCode.SYSTEM_POD;
import static io.plimsoll.model.reason.ReasonCode.TOLERATES_DRAIN;

import io.plimsoll.api.support.FieldMessages;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.registry.validation.FieldChecks;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(name = "RemovalRequest", description = "How a node is removed.")
record RemovalSpec(
        @Schema(
                description =
                        "Codes of the blockers to pass, at the cost of the data, work or pods that they protect: `DO_NOT_EVICT`, `NO_CONTROLLER`, `LOCAL_STORAGE`, `SYSTEM_POD`, `RUNNING_JOB`, `JOB_WOULD_FAIL` or `NO_ROOM_ELSEWHERE`. A PodDisruptionBudget is never passed.")
        @Nullable
        List<String> override) {
    private static final Set<ReasonCode> OVERRIDABLE = EnumSet.of(
            DO_NOT_EVICT, NO_CONTROLLER, LOCAL_STORAGE, SYSTEM_POD, RUNNING_JOB, JOB_WOULD_FAIL, NO_ROOM_ELSEWHERE);

    /** Every request passes these. They are accepted, since a caller may well copy them from the node's reasons. */
    private static final Set<ReasonCode> ALWAYS_PASSED = EnumSet.of(
            TOLERATES_DRAIN,
            LAST_IN_ZONE,
            MOVE_FAILED_BEFORE,
            MOVED_TOO_OFTEN,
            ABOVE_THRESHOLD,
            HOLDS_HEADROOM,
            OUTSIDE_EVICTION_WINDOW,
            SCALE_DOWN_DISABLED,
            NOT_UNNEEDED_LONG_ENOUGH,
            RECENT_SCALE_UP,
            DRAIN_ROLLED_BACK);

    /** Returns the codes that make a difference, each once. */
    List<ReasonCode> codes(FieldChecks checks) {
        List<String> names = override == null ? List.of() : override;
        Set<ReasonCode> codes = EnumSet.noneOf(ReasonCode.class);
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            ReasonCode code = Stream.of(ReasonCode.values())
                    .filter(known -> known.name().equals(name))
                    .findFirst()
                    .orElse(null);
            if (code == null) {
                checks.refuse("override[" + i + "]", FieldMessages.unknown("code", name, overridable()));
            } else if (OVERRIDABLE.contains(code)) {
                codes.add(code);
            } else if (!ALWAYS_PASSED.contains(code)) {
                checks.refuse("override[" + i + "]", code + " cannot be overridden. " + whyNot(code));
            }
        }
        return List.copyOf(codes);
    }

    private static String whyNot(ReasonCode code) {
        return switch (code) {
            case DISRUPTION_BUDGET, MULTIPLE_DISRUPTION_BUDGETS ->
                "Plimsoll never passes a PodDisruptionBudget. Change the budget instead.";
            case CANNOT_SIMULATE ->
                "Plimsoll cannot tell whether such a pod has room elsewhere. Move or delete the pod first.";
            case AT_MIN_SIZE -> "A request at the minimum buys another node first. To shrink the group, lower minSize.";
            default -> "These can: " + String.join(", ", overridable()) + ".";
        };
    }

    private static List<String> overridable() {
        return OVERRIDABLE.stream().map(ReasonCode::name).toList();
    }
}
