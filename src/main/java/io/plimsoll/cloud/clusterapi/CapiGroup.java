package io.plimsoll.cloud.clusterapi;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.CloudBoundSettings;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.reason.ShellCommand;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A MachineDeployment or a MachinePool, with what it owns.
 *
 * @param cluster its Cluster, or {@link CapiObject#NONE}
 * @param sets its MachineSets; a pool has none
 * @param orphans launched Machines that have its label, but that no group owns
 */
record CapiGroup(
        String kind,
        CapiObject object,
        CapiObject cluster,
        List<CapiObject> sets,
        List<CapiMachine> members,
        List<CapiMachine> orphans) {
    private static final String MIN_SIZE = CapiClient.GROUP + "/cluster-api-autoscaler-node-group-min-size";
    private static final String MAX_SIZE = CapiClient.GROUP + "/cluster-api-autoscaler-node-group-max-size";

    boolean pool() {
        return kind.equals(ClusterApiGroup.POOL);
    }

    ClusterApiGroup settings(@Nullable String account) {
        String name = object.name();
        return new ClusterApiGroup(account, object.namespace(), pool() ? null : name, pool() ? name : null);
    }

    int replicas() {
        return object.number("/spec/replicas");
    }

    JsonNode infrastructureRef() {
        return object.json().at("/spec/template/spec/infrastructureRef");
    }

    /** Returns the Machines that are not being deleted. */
    List<CapiMachine> live() {
        return members.stream().filter(member -> !member.object().deleting()).toList();
    }

    /** Throws if Machines that fill its replicas have lost their owners, as after a restore from a backup. */
    CapiGroup requireKnownMembers() {
        if (!orphans.isEmpty() && live().size() < replicas()) {
            throw new CloudException(CloudFailure.of(
                    CloudFailure.Kind.THROTTLED,
                    "Machine %s is labelled as one of %s, which does not own it. Until Cluster API adopts it, the group's members are not known."
                            .formatted(orphans.get(0).object().name(), this)));
        }
        return this;
    }

    /** Returns the deleting Machines that hold back a new one, since a MachineSet counts them among its replicas. */
    List<CapiMachine> blockingDeletions() {
        return pool() || live().size() >= replicas() || members.size() < replicas()
                ? List.of()
                : members.stream().filter(member -> member.object().deleting()).toList();
    }

    CapiRevisions revisions() {
        return new CapiRevisions(this);
    }

    List<Machine> machines() {
        Optional<CapiObject> first = revisions().shrinksFirst();
        return members.stream()
                .filter(CapiMachine::launched)
                .map(member -> member.machine(
                        revisions().driftOf(member),
                        first.filter(set -> !member.belongsTo(set))
                                .map(set -> "the strategy OnDelete, under which the Machines of MachineSet %s go first"
                                        .formatted(set.name()))
                                .orElse(null)))
                .toList();
    }

    /** Counts the Machines that will never be nodes. Only a MachineHealthCheck, if there is one, replaces them. */
    int terminalFailures() {
        return (int) live().stream()
                .filter(member -> !member.launched() && member.failed())
                .count();
    }

    /**
     * Returns whether Cluster API is older than 1.9, which brought {@code status.v1beta2}. Until then, a MachineSet
     * gives Machines with the delete annotation the same priority as unhealthy ones, and goes by name.
     */
    boolean ranksMarksWithUnhealthy() {
        return !pool()
                && object.text("/apiVersion").endsWith("/v1beta1")
                && !object.json().path("status").has("v1beta2");
    }

    /** Returns the MachineSets that have Machines or are to have some. */
    List<CapiObject> populatedSets() {
        Set<String> owners =
                live().stream().map(member -> member.object().controller()).collect(Collectors.toSet());
        return sets.stream()
                .filter(set -> set.number("/spec/replicas") > 0 || owners.contains(set.uid()))
                .toList();
    }

    /** Returns whether it has both of Cluster Autoscaler's size annotations. */
    boolean optedIn() {
        return object.annotations().keySet().containsAll(List.of(MIN_SIZE, MAX_SIZE));
    }

    Bounds bounds() {
        String min = object.annotations().getOrDefault(MIN_SIZE, "");
        String max = object.annotations().getOrDefault(MAX_SIZE, "");
        if (!min.matches("\\d{1,9}") || !max.matches("\\d{1,9}") || Integer.parseInt(min) > Integer.parseInt(max)) {
            throw CloudException.refused("%s needs the annotations %s and %s, as whole numbers in that order of size."
                    .formatted(this, MIN_SIZE, MAX_SIZE));
        }
        return new Bounds(Integer.parseInt(min), Integer.parseInt(max));
    }

    CloudBoundSettings boundSettings() {
        return new CloudBoundSettings(annotation(MIN_SIZE), annotation(MAX_SIZE));
    }

    private CloudBoundSettings.Setting annotation(String key) {
        String resource = kind.toLowerCase(Locale.ROOT) + "." + CapiClient.GROUP + "/" + object.name();
        return new CloudBoundSettings.Setting(
                "the annotation %s of %s in the management cluster".formatted(key, this),
                ShellCommand.line(List.of(
                        "kubectl",
                        "annotate",
                        "--overwrite",
                        "--namespace=" + object.namespace(),
                        resource,
                        key + "=")));
    }

    /**
     * Names another autoscaler, if there is one. Cluster API takes any value of the annotation but "false" to mean
     * that.
     */
    Optional<String> managedBy() {
        return Optional.ofNullable(object.annotations().get(CapiClient.GROUP + "/replicas-managed-by"))
                .filter(value -> !value.equals("false"))
                .map(value ->
                        "the autoscaler that the annotation " + CapiClient.GROUP + "/replicas-managed-by stands for");
    }

    @Override
    public String toString() {
        return kind + " " + object.namespace() + "/" + object.name();
    }
}
