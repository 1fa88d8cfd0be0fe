package io.plimsoll.engine;

import io.plimsoll.journal.Lease;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.registry.Registration;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** Erases removed groups and clusters, once their operations have rolled back or have had their time to. */
final class Retirement {
    private static final Duration GRACE = Duration.ofMinutes(15);

    private final Lease lease;
    private final Ports ports;
    private final Registration registration;

    Retirement(Lease lease, Ports ports, Registration registration) {
        this.lease = lease;
        this.ports = ports;
        this.registration = registration;
    }

    /** True if the whole cluster is removed, so that there is nothing to plan. */
    boolean windDown(List<Operation> open) {
        Instant clusterRemovedAt = registration.removedAt();
        if (clusterRemovedAt != null) {
            if (finished(open, clusterRemovedAt)) {
                ports.snapshots().eraseLatest(lease.clusterId());
                ports.registrations().forgetCluster(lease.clusterId());
            }
            return true;
        }
        for (Registration.Group group : registration.groups()) {
            UUID id = group.settings().id();
            List<Operation> its = open.stream()
                    .filter(operation -> id.equals(operation.target().nodeGroupId()))
                    .toList();
            Instant removedAt = group.removedAt();
            if (removedAt != null && finished(its, removedAt)) {
                ports.registrations().forgetGroup(id);
            }
        }
        return false;
    }

    private boolean finished(List<Operation> open, Instant removedAt) {
        Instant now = ports.clock().instant();
        if (now.isAfter(removedAt.plus(GRACE))) {
            open.forEach(operation -> ports.journal().record(lease, operation.abandoned(now)));
        }
        return open.isEmpty();
    }
}
