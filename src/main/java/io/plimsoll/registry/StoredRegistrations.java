package io.plimsoll.registry;

import static java.util.Objects.requireNonNull;

import io.plimsoll.kubernetes.ClusterAccess;
import io.plimsoll.kubernetes.kubeconfig.Kubeconfig;
import io.plimsoll.registry.spec.ConnectionSpec;
import io.plimsoll.secrets.Vault;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;

/** The engine's view of the registry, in PostgreSQL. */
@Component
class StoredRegistrations implements Registrations {
    private final ClusterRows clusters;
    private final GroupRows groups;
    private final Edits edits;
    private final Vault vault;
    private final SliceClaims slices;

    StoredRegistrations(ClusterRows clusters, GroupRows groups, Edits edits, Vault vault, SliceClaims slices) {
        this.slices = slices;
        this.clusters = clusters;
        this.groups = groups;
        this.edits = edits;
        this.vault = vault;
    }

    @Override
    public Map<UUID, Long> revisions() {
        return clusters.revisions().stream()
                .collect(Collectors.toMap(ClusterRows.Revision::id, ClusterRows.Revision::revision));
    }

    /** Reads cluster and groups from one snapshot of the database, so that the revision is theirs. */
    @Override
    @Transactional(readOnly = true, isolation = Isolation.REPEATABLE_READ)
    public Optional<Registration> find(UUID clusterId) {
        return clusters.findById(clusterId)
                .map(row -> new Registration(
                        row.settings(),
                        row.revision(),
                        access(row.unseal(vault)),
                        groups.allOf(clusterId).stream()
                                .map(StoredRegistrations::group)
                                .toList(),
                        Map.of(),
                        row.removedAt()));
    }

    @Override
    public Optional<String> claim(UUID clusterId, String clusterUid) {
        return clusters.nameOf(clusterId)
                .flatMap(name -> edits.apply(
                        name,
                        edit -> clusters.findById(clusterId).flatMap(row -> {
                            Optional<String> other = edit.otherHolder(row, clusterUid);
                            if (other.isEmpty()) {
                                row.identifyAs(clusterUid);
                            }
                            return other;
                        })));
    }

    @Override
    public Optional<String> claimSlices(UUID groupId, Set<String> sliceIds) {
        return slices.claim(groupId, sliceIds);
    }

    @Override
    public void forgetCluster(UUID clusterId) {
        clusters.nameOf(clusterId)
                .ifPresent(name -> edits.run(
                        name,
                        edit -> clusters.findById(clusterId)
                                .filter(row -> row.removedAt() != null)
                                .ifPresent(clusters::delete)));
    }

    @Override
    public void forgetGroup(UUID groupId) {
        groups.clusterNameOf(groupId)
                .ifPresent(name -> edits.run(
                        name,
                        edit -> groups.findById(groupId)
                                .filter(row -> row.removedAt() != null)
                                .ifPresent(row -> {
                                    groups.delete(row);
                                    edit.changed(row.cluster());
                                })));
    }

    private static ClusterAccess access(ConnectionSpec connection) {
        return Kubeconfig.read(requireNonNull(connection.kubeconfig()), connection.context(), connection.proxyUrl())
                .access();
    }

    private static Registration.Group group(GroupRow row) {
        return new Registration.Group(
                row.registered().settings(), row.spec().providerSettings().orElseThrow(), row.removedAt());
    }
}
