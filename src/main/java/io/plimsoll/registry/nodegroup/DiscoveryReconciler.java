package io.plimsoll.registry.nodegroup;

import io.plimsoll.cloud.AccountResource;
import io.plimsoll.cloud.DiscoveredGroup;
import io.plimsoll.registry.cluster.ClusterRow;
import io.plimsoll.registry.edit.Edit;
import io.plimsoll.registry.validation.BadField;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.secrets.Vault;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Applies a cluster's discovery rules: registers the groups that match, and removes adopted ones that no longer do. */
@Component
public final class DiscoveryReconciler {
    private final NodeGroupRows rows;
    private final Vault vault;

    DiscoveryReconciler(NodeGroupRows rows, Vault vault) {
        this.rows = rows;
        this.vault = vault;
    }

    /** Returns a sentence for each group that a rule matches and that cannot be registered. The cluster must be locked. */
    public List<String> reconcile(ClusterRow cluster, Map<String, List<DiscoveredGroup>> found, Edit edit) {
        Map<DiscoveredGroup, NodeGroupSpec> wanted = new LinkedHashMap<>();
        found.values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparing(DiscoveredGroup::name))
                .forEach(group -> cluster.spec()
                        .ruleFor(group)
                        .ifPresent(rule -> wanted.put(group, rule.spec(ProviderSpec.of(group.settings())))));
        Set<String> identities =
                wanted.keySet().stream().map(group -> identity(cluster, group)).collect(Collectors.toSet());
        Set<String> unread = new HashSet<>(cluster.spec().discoveryAccounts());
        unread.removeAll(found.keySet());

        for (NodeGroupRow row : rows.liveOf(cluster.id())) {
            if (row.adopted()
                    && !identities.contains(row.identity())
                    && !unread.contains(AccountResource.source(row.account()))) {
                row.remove(edit.now());
                edit.audit(row.registered(), null);
                cluster.markChanged(edit);
            }
        }
        List<String> problems = new ArrayList<>();
        wanted.forEach((group, spec) -> adopt(cluster, group, spec, edit)
                .ifPresent(fault -> problems.add("Group %s of %s is not adopted. %s"
                        .formatted(
                                group.name(),
                                AccountResource.describe(
                                        AccountResource.source(group.settings().account())),
                                fault))));
        return problems;
    }

    private Optional<String> adopt(ClusterRow cluster, DiscoveredGroup group, NodeGroupSpec spec, Edit edit) {
        edit.lock(NodeGroupRegistry.lockKey(identity(cluster, group)));
        Optional<NodeGroupRow> known = rows.liveWithIdentity(identity(cluster, group));
        if (known.isPresent() && !known.get().cluster().id().equals(cluster.id())) {
            return Optional.of(
                    "It is registered as " + known.get().scopedName().shownToViewersOf(cluster.labels()) + ".");
        }
        if (known.filter(row -> !row.adopted() || row.spec().equals(spec)).isPresent()) {
            return Optional.empty();
        }
        if (!group.missing().isEmpty()) {
            return Optional.of(
                    "The cloud does not tell its " + String.join(", ", group.missing()) + ", so register it by hand.");
        }
        NodeGroupRow row = known.orElseGet(() -> new NodeGroupRow(
                cluster,
                NodeGroupNames.unusedFor(
                        group, name -> rows.live(cluster.id(), name).isPresent())));
        FieldChecks checks = new FieldChecks(List.of());
        row.check(spec, checks);
        if (!checks.errors().isEmpty()) {
            return Optional.of("Mend the rule's defaults. " + BadField.describe(checks.errors()));
        }
        RegisteredGroup before = known.map(NodeGroupRow::registered).orElse(null);
        row.notePriceChange(before == null ? null : before.spec().hourlyPrice(), spec.hourlyPrice(), true);
        row.update(spec, true, vault);
        edit.audit(before, row.registered());
        rows.save(row);
        cluster.markChanged(edit);
        return Optional.empty();
    }

    private static String identity(ClusterRow cluster, DiscoveredGroup group) {
        return ProviderSpec.of(group.settings()).identity(cluster.id()).orElseThrow();
    }
}
