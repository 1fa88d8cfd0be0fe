package io.plimsoll.registry;

import io.plimsoll.registry.spec.Checks;
import io.plimsoll.cloud.CloudAccount;
import io.plimsoll.cloud.DiscoveredGroup;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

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
    private final AccountRows accounts;
private final Adoptions adoptions;
private final Edits edits;
    private final Vault vault;
    private final SliceClaims slices;

    StoredRegistrations(ClusterRows clusters, GroupRows groups, AccountRows accounts, Edits edits, Vault vault, SliceClaims slices, Adoptions adoptions) { this.accounts = accounts; this.adoptions = adoptions;
        this.slices = slices;
        this.clusters = clusters;
        this.groups = groups;
        this.edits = edits;
        this.vault = vault;
    }

    @Override
    public Map<UUID, Long> revisions() {
        long ofAccounts = accounts.revision();
return clusters.revisions().stream().collect(Collectors.toMap(ClusterRows.Revision::id, cluster -> cluster.revision() + ofAccounts));
    }

    /** Reads cluster and groups from one snapshot of the database, so that the revision is theirs. */
    @Override
    @Transactional(readOnly = true, isolation = Isolation.REPEATABLE_READ)
    public Optional<Registration> find(UUID clusterId) {
        return clusters.findById(clusterId)
                .map(this::registration);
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
    public List<String> adopt(UUID clusterId, Map<String, List<DiscoveredGroup>> found) {
        return adoptions.reconcile(clusterId, found);
    }

    @Override public void forgetCluster(UUID clusterId) {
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

    private Registration registration(ClusterRow row) {
        List<GroupRow> its = groups.allOf(row.id());
        Map<String, CloudAccount> used = Stream.concat(row.spec().accounts().stream(), its.stream().map(GroupRow::account).filter(Objects::nonNull))
                .distinct()
                .collect(Collectors.toMap(name -> name, name -> accounts.live(name).orElseThrow().account(vault)));
        return new Registration(
                row.settings(),
                row.revision() + accounts.revision(),
                Connection.check(row.unseal(vault), Checks.ignored()).orElseThrow().reach(),
                its.stream().map(this::group).toList(),
                used,
                row.spec().discoveryAccounts(),
                row.removedAt());
    }

    private Registration.Group group(GroupRow row) {
        return new Registration.Group(row.registered().settings(), row.unseal(vault).providerSettings().orElseThrow(), row.adopted(), row.removedAt());
    }
}
