package io.plimsoll.cloud.clusterapi;

import io.plimsoll.model.group.Drift;
import io.plimsoll.model.group.Machine;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Machine object of a group. It counts as a machine in the cloud only once something has been launched for it. */
record CapiMachine(CapiObject object) {
    /** The annotation that marks a Machine to be deleted first when the replicas are lowered, whatever its value. */
    static final String DELETE_ANNOTATION = CapiClient.GROUP + "/delete-machine";

    static final String OUR_VALUE = "plimsoll";

    /** Includes the UID, so that a later Machine of the same name is another. */
    String id() {
        return object.name() + "/" + object.uid();
    }

    String providerId() {
        return object.text("/spec/providerID");
    }

    boolean hasNode() {
        return !object.text("/status/nodeRef/name").isEmpty();
    }

    /** Returns whether it has a node or an instance. One that failed for good before it joined does not count. */
    boolean launched() {
        return hasNode() || (!providerId().isEmpty() && !failed());
    }

    boolean failed() {
        return !failure("failureMessage").isEmpty();
    }

    boolean marked() {
        return object.annotations().containsKey(DELETE_ANNOTATION);
    }

    boolean markedByUs() {
        return OUR_VALUE.equals(object.annotations().get(DELETE_ANNOTATION));
    }

    /** Returns whether a MachineSet of some version would delete it no later than a Machine that has no node yet. */
    boolean hasHighDeletePriority() {
        return !hasNode()
                || object.annotations().containsKey("in-place-updates.internal.cluster.x-k8s.io/update-in-progress")
                || failed()
                || object.each("/status/conditions")
                        .anyMatch(condition -> condition.text("/type").equals("NodeHealthy")
                                && !condition.text("/status").equals("True"))
                || failing("HealthCheckSucceeded").isPresent();
    }

    /** Returns a terminal failure's {@code failureReason} or {@code failureMessage}, which v1beta2 has moved. */
    String failure(String field) {
        return object.text("/status/" + field) + object.text("/status/deprecated/v1beta1/" + field);
    }

    /** Returns the condition of that type, if it is false. */
    Optional<CapiObject> failing(String type) {
        return object.each("/status/conditions")
                .filter(condition -> condition.text("/type").equals(type)
                        && condition.text("/status").equals("False"))
                .findFirst();
    }

    /** Returns a condition that came with v1beta2. Under v1beta1 those are in a list of their own. */
    Optional<CapiObject> condition(String type) {
        return Stream.concat(object.each("/status/conditions"), object.each("/status/v1beta2/conditions"))
                .filter(condition -> condition.text("/type").equals(type))
                .findFirst();
    }

    boolean belongsTo(CapiObject set) {
        return object.controller().equals(set.uid());
    }

    Machine machine(Drift drift, @Nullable String lock) {
        return new Machine(
                id(),
                Machine.normalizeProviderId(providerId()),
                null,
                object.deleting(),
                false,
                null,
                lock,
                drift,
                null);
    }
}
