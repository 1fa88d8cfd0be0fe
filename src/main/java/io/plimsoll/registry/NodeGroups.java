package io.plimsoll.registry;

import io.plimsoll.model.cluster.LabelSelector;
import io.plimsoll.registry.spec.Checks;
import io.plimsoll.registry.spec.Names;
import io.plimsoll.registry.spec.NodeGroupSpec;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Registers, changes and removes node groups. Every refusal is a {@link RegistryException}, and stores nothing. */
@Service
public class NodeGroups {
    private final ClusterRows clusters;
    private final GroupRows rows;
    private final Edits edits;
    private final Clock clock;

    NodeGroups(ClusterRows clusters, GroupRows rows, Edits edits, Clock clock) {
        this.clusters = clusters;
        this.rows = rows;
        this.edits = edits;
        this.clock = clock;
    }

    /** The same registry, but its writes are checked in full and then store nothing. */
    public NodeGroups rehearsal() {
        return new NodeGroups(clusters, rows, edits.rehearsal(), clock);
    }

    public RegisteredGroup get(String cluster, String name) {
        return existing(cluster, name).registered();
    }

    /** In the order of their names. */
    public List<RegisteredGroup> of(String cluster) {
        return rows.liveOf(parent(cluster).id()).stream()
                .map(GroupRow::registered)
                .toList();
    }

    /** The first groups of matching clusters that sort after the given cluster and group, in that order. */
    @Transactional(readOnly = true)
    public List<RegisteredGroup> list(LabelSelector selector, String afterCluster, String afterGroup, int limit) {
        try (Stream<GroupRow> all = rows.liveAfter(afterCluster, afterGroup)) {
            return all.map(GroupRow::registered)
                    .filter(group -> selector.matches(group.cluster().labels()))
                    .limit(limit)
                    .toList();
        }
    }

    public RegisteredGroup create(String cluster, String name, Draft<NodeGroupSpec> draft) {
        return write(cluster, name, Precondition.NONE, current -> {
                    if (current.isPresent()) {
                        throw RegistryException.conflict(
                                "Cluster '" + cluster + "' has a node group named '" + name + "' already.");
                    }
                    return draft;
                })
                .resource();
    }

    /** Creates or replaces. */
    public RegisteredGroup put(String cluster, String name, NodeGroupSpec spec) {
        return put(cluster, name, Draft.of(spec), Precondition.NONE).resource();
    }

    public Saved<RegisteredGroup> put(
            String cluster, String name, Draft<NodeGroupSpec> draft, Precondition precondition) {
        return write(cluster, name, precondition, current -> draft);
    }

    /** The change sees the spec as it is at the moment of writing. */
    public RegisteredGroup change(
            String cluster,
            String name,
            Function<NodeGroupSpec, Draft<NodeGroupSpec>> change,
            Precondition precondition) {
        return write(
                        cluster,
                        name,
                        precondition,
                        current -> change.apply(current.orElseThrow(() -> RegistryException.noGroup(cluster, name))))
                .resource();
    }

    /** Frees the name at once. The engine erases the group when it has rolled back its drains. */
    public RegisteredGroup remove(String cluster, String name, Precondition precondition) {
        return edits.apply(cluster, edit -> {
            GroupRow row = existing(cluster, name);
            precondition.check(row.registered().version());
            row.remove(clock.instant());
            edit.changed(row.cluster());
            return row.registered();
        });
    }

    /** Voids the back-offs that have begun so far. */
    public void clearBackoff(String cluster, String name) {
        edits.run(cluster, edit -> {
            GroupRow row = existing(cluster, name);
            row.clearBackoff(clock.instant());
            edit.changed(row.cluster());
        });
    }

    private ClusterRow parent(String cluster) {
        return clusters.live(cluster).orElseThrow(() -> RegistryException.noCluster(cluster));
    }

    private GroupRow existing(String cluster, String name) {
        return rows.live(parent(cluster).id(), name).orElseThrow(() -> RegistryException.noGroup(cluster, name));
    }

    private Saved<RegisteredGroup> write(
            String cluster,
            String name,
            Precondition precondition,
            Function<Optional<NodeGroupSpec>, Draft<NodeGroupSpec>> drafter) {
        return edits.apply(cluster, edit -> {
            ClusterRow parent = parent(cluster);
            Optional<GroupRow> current = rows.live(parent.id(), name);
            Optional<NodeGroupSpec> before = current.map(GroupRow::spec);
            Draft<NodeGroupSpec> draft = drafter.apply(before);
            precondition.check(current.map(row -> row.registered().version()).orElse(null));

            GroupRow row = current.orElseGet(() -> new GroupRow(parent, name));
            Checks checks = new Checks(draft.unreadable());
            checks.name("name", name, Names.DNS_LABEL);
            row.check(draft.spec(), checks);
            RegistryException.throwIfAny(checks);
            before.ifPresent(old -> requireSameProvider(old, draft.spec()));

            if (!before.equals(Optional.of(draft.spec()))) {
                row.define(draft.spec());
                rows.save(row);
                edit.changed(parent);
            }
            return new Saved<>(row.registered(), current.isEmpty());
        });
    }

    /** Operations under way and learnt templates belong to the machines of the old provider. */
    private static void requireSameProvider(NodeGroupSpec before, NodeGroupSpec after) {
        if (!before.providerSettings().equals(after.providerSettings())) {
            throw RegistryException.conflict(
                    "A node group's provider cannot be changed. Remove the group and register it again.");
        }
    }
}
