package io.plimsoll.cloud.clusterapi;

import io.plimsoll.cloud.transport.ErrorText;
import io.plimsoll.model.group.Drift;
import java.util.List;
import java.util.Optional;

/**
 * Tells a MachineDeployment's current Machines from those of earlier revisions.
 *
 * <p>Under the strategy OnDelete, Cluster API leaves old Machines alone. It gives more replicas to the newest MachineSet,
 * and takes fewer from an older one, whichever Machine is annotated.
 */
record CapiRevisions(CapiGroup group) {
    private static final String REVISION = "machinedeployment.clusters.x-k8s.io/revision";

    Drift driftOf(CapiMachine member) {
        if (group.pool()) {
            // Their condition UpToDate is true whatever the pool's provider launched.
            return Drift.unknown("Cluster API does not compare the Machines of a MachinePool with its template.");
        }
        return member.condition("UpToDate").map(CapiRevisions::ofCondition).orElseGet(() -> ofRevision(member));
    }

    boolean replacesOnlyOnDelete() {
        // v1beta2 has moved the field.
        return (group.object().text("/spec/rollout/strategy/type")
                        + group.object().text("/spec/strategy/type"))
                .equals("OnDelete");
    }

    /** Returns whether Cluster API is about to replace a Machine, or is updating one in place. */
    boolean isUpdating() {
        return group.live().stream()
                .anyMatch(member -> member.condition("Updating")
                                .filter(condition -> condition.text("/status").equals("True"))
                                .isPresent()
                        || (!replacesOnlyOnDelete() && driftOf(member).state() == Drift.State.OUTDATED));
    }

    /**
     * Returns the old MachineSet from which OnDelete takes fewer replicas, while the newest has Machines too. It is empty if
     * there are several, since their order differs between versions of Cluster API.
     */
    Optional<CapiObject> shrinksFirst() {
        List<CapiObject> populated = group.populatedSets();
        List<CapiObject> old = populated.stream().filter(set -> !isNewest(set)).toList();
        return replacesOnlyOnDelete() && populated.size() == 2 && old.size() == 1
                ? Optional.of(old.get(0))
                : Optional.empty();
    }

    private boolean isNewest(CapiObject set) {
        String revision = set.annotations().get(REVISION);
        return revision != null && revision.equals(group.object().annotations().get(REVISION));
    }

    /** Judges a Machine without the condition, as a new one is, and every one before Cluster API 1.9. */
    private Drift ofRevision(CapiMachine member) {
        Optional<CapiObject> owner =
                group.sets().stream().filter(set -> member.belongsTo(set)).findFirst();
        if (owner.filter(this::isNewest).isPresent()) {
            return Drift.CURRENT;
        }
        String own = owner.map(set -> set.annotations().get(REVISION)).orElse("");
        String wanted = group.object().annotations().getOrDefault(REVISION, "");
        // The group is read before its MachineSets, one of which may therefore be ahead of it.
        return own.matches("\\d{1,18}") && wanted.matches("\\d{1,18}") && Long.parseLong(own) < Long.parseLong(wanted)
                ? Drift.outdated("It is of revision %s, and %s is at revision %s.".formatted(own, group, wanted))
                : Drift.unknown("Cluster API does not say whether it is up to date.");
    }

    private static Drift ofCondition(CapiObject upToDate) {
        if (upToDate.text("/status").equals("True")) {
            return Drift.CURRENT;
        }
        String message = ErrorText.sanitize(upToDate.text("/message").replaceAll("(?m)^\\* ", ""));
        String why = "Its condition UpToDate is %s%s"
                .formatted(upToDate.text("/status"), message.isEmpty() ? "." : ": " + message);
        // The other reason, Updating, is also given to a new Machine whose kubelet has another version than was asked
        // for.
        return upToDate.text("/status").equals("False")
                        && upToDate.text("/reason").equals("NotUpToDate")
                ? Drift.outdated(why)
                : Drift.unknown(why);
    }
}
