package io.plimsoll.cloud.clusterapi;

import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the states of a group in which a change of its replicas would be undone or delayed, or would delete the wrong
 * Machine.
 */
final class CapiHazards {
    private static final String PAUSED = CapiClient.GROUP + "/paused";

    /**
     * Lists the pools that obey the delete annotation. A pool's own provider picks what to delete, and AWS's, for one,
     * ignores it.
     */
    private static final Set<String> POOLS_OBEYING_DELETE_ANNOTATION =
            Set.of("AzureMachinePool", "DockerMachinePool", "DevMachinePool");

    private CapiHazards() {}

    static List<Hazard> of(CapiGroup group) {
        return Stream.of(
                        deleting(group),
                        paused(group),
                        topology(group),
                        rollout(group),
                        marks(group),
                        pool(group),
                        waiting(group))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<Hazard> deleting(CapiGroup group) {
        return setting(
                group.object().deleting() || group.cluster().deleting(),
                Hazard.Stops.EVERYTHING,
                group + " or its Cluster is being deleted.",
                "Remove the node group.");
    }

    private static Optional<Hazard> paused(CapiGroup group) {
        boolean paused = group.cluster().text("/spec/paused").equals("true")
                || Stream.concat(Stream.of(group.object()), group.populatedSets().stream())
                        .anyMatch(object -> object.annotations().containsKey(PAUSED));
        return setting(
                        paused,
                        Hazard.Stops.EVERYTHING,
                        group + " is paused, so Cluster API would not act on its replicas.",
                        "Clear spec.paused of its Cluster, and take the annotation " + PAUSED
                                + " off it and its MachineSets.")
                .or(() -> setting(
                        group.object().text("/spec/paused").equals("true"),
                        Hazard.Stops.REMOVAL,
                        "The rollouts of " + group + " are paused.",
                        "Clear its spec.paused."));
    }

    private static Optional<Hazard> topology(CapiGroup group) {
        String name = group.object()
                .labels()
                .get("topology." + CapiClient.GROUP + (group.pool() ? "/pool-name" : "/deployment-name"));
        String list = group.pool() ? "machinePools" : "machineDeployments";
        return setting(
                group.cluster()
                        .each("/spec/topology/workers/" + list)
                        .anyMatch(entry ->
                                entry.text("/name").equals(name) && entry.json().hasNonNull("replicas")),
                Hazard.Stops.EVERYTHING,
                "The topology of Cluster %s sets the replicas of %s, and would set them back."
                        .formatted(group.cluster().name(), group),
                "Take replicas out of the entry %s in the Cluster's spec.topology.workers.%s.".formatted(name, list));
    }

    /**
     * Forbids removal in a rollout, where fewer replicas are shared among the MachineSets with no regard to the delete
     * annotation.
     */
    private static Optional<Hazard> rollout(CapiGroup group) {
        List<String> sets = group.populatedSets().stream().map(CapiObject::name).toList();
        CapiRevisions revisions = group.revisions();
        if (sets.size() >= 2 && revisions.replacesOnlyOnDelete() && !revisions.isUpdating()) {
            return Optional.of(onDelete(group, sets));
        }
        if (sets.size() < 2 && !revisions.isUpdating()) {
            return Optional.empty();
        }
        return Optional.of(Hazard.of(
                ReasonCode.UPGRADE_IN_PROGRESS,
                Hazard.Stops.REMOVAL,
                "%s is rolling out, over the MachineSets %s.".formatted(group, String.join(", ", sets))));
    }

    private static Hazard onDelete(CapiGroup group, List<String> sets) {
        return group.revisions()
                .shrinksFirst()
                .map(
                        old -> Hazard.ofSetting(
                                Hazard.Stops.NOTHING,
                                "%s has the strategy OnDelete, so only Machines of the old MachineSet %s can be removed until it is empty."
                                        .formatted(group, old.name()),
                                "Replace the outdated nodes with a rollout, or give the MachineDeployment its earlier template."))
                .orElseGet(() -> Hazard.ofSetting(
                        Hazard.Stops.REMOVAL,
                        "%s has the strategy OnDelete, and which of the MachineSets %s would shrink is not known."
                                .formatted(group, String.join(", ", sets)),
                        "Delete the Machines of its old MachineSets, until at most one of those has any."));
    }

    private static Optional<Hazard> marks(CapiGroup group) {
        List<String> marked = group.live().stream()
                .filter(member -> member.marked() && !member.markedByUs())
                .map(member -> member.object().name())
                .limit(5)
                .toList();
        return setting(
                !marked.isEmpty(),
                Hazard.Stops.REMOVAL,
                "Someone else has annotated Machine %s with %s, so Cluster API could delete that in place of a drained one."
                        .formatted(String.join(", ", marked), CapiMachine.DELETE_ANNOTATION),
                "Take the annotation off, or delete the Machine.");
    }

    private static Optional<Hazard> pool(CapiGroup group) {
        String kind = group.infrastructureRef().path("kind").asString("");
        return setting(
                group.pool() && !POOLS_OBEYING_DELETE_ANNOTATION.contains(kind),
                Hazard.Stops.REMOVAL,
                "The provider of %s is not known to delete the Machine that is annotated %s when %s shrinks."
                        .formatted(kind, CapiMachine.DELETE_ANNOTATION, group),
                "Use a MachineDeployment, or register the cloud's own group behind the pool.");
    }

    private static Optional<Hazard> waiting(CapiGroup group) {
        return group.blockingDeletions().stream()
                .findFirst()
                .map(member -> new Hazard(
                        ReasonCode.CLOUD_SETTING,
                        Hazard.Stops.NOTHING,
                        "A new Machine of %s waits until Machine %s has been deleted."
                                .formatted(group, member.object().name()),
                        Remedy.of("Wait. If the deletion is stuck, that Machine's conditions say why.")));
    }

    private static Optional<Hazard> setting(boolean found, Hazard.Stops stops, String message, String remedy) {
        return found
                ? Optional.of(new Hazard(ReasonCode.CLOUD_SETTING, stops, message, Remedy.of(remedy)))
                : Optional.empty();
    }
}
