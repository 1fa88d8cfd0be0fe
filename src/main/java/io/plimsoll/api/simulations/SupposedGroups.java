package io.plimsoll.api.simulations;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import io.plimsoll.api.Advice;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.cluster.Resources;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.registry.RegisteredGroup;
import io.plimsoll.registry.spec.Checks;
import io.plimsoll.registry.spec.Names;
import io.plimsoll.registry.spec.ProviderSpec;
import io.plimsoll.whatif.Premise;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** The node groups of a {@link Scenario}: those that are registered, changed or not, and those that it makes up. */
final class SupposedGroups {

    private static final NodeTemplate USUAL_NODE = new NodeTemplate(
            Resources.NONE.with(Resources.PODS, 110),
            Map.of("kubernetes.io/os", "linux", "kubernetes.io/arch", "amd64"),
            null);

    private final Map<String, RegisteredGroup> registered = new TreeMap<>();

    SupposedGroups(List<RegisteredGroup> groups) {
        groups.forEach(group -> registered.put(group.settings().name(), group));
    }

    Map<String, GroupChange> unchanged() {
        Map<String, GroupChange> changes = new TreeMap<>();
        registered.forEach((name, group) -> changes.put(name, GroupChange.of(group.spec())));
        return changes;
    }

    /** The scenario is one that was merged into {@link #unchanged}. */
    Premise applyTo(Premise premise, ClusterSettings cluster, Scenario scenario, Checks checks) {
        Map<String, GroupChange> wanted = new TreeMap<>(requireNonNullElseGet(scenario.nodeGroups(), this::unchanged));
        remove(requireNonNullElse(scenario.removedNodeGroups(), List.of()), wanted, checks);
        List<GroupSettings> groups = new ArrayList<>();
        Map<UUID, CloudView> clouds = new HashMap<>();
        List<String> warnings = new ArrayList<>();
        wanted.forEach((name, change) -> {
            RegisteredGroup known = registered.get(name);
            if (known != null) {
                groups.add(known.as(change.spec(known.spec().provider()), cluster, checks.in("nodeGroups." + name)));
                return;
            }
            GroupSettings added = added(name, change, cluster, checks.in("nodeGroups"));
            groups.add(added);
            clouds.put(added.id(), empty(name, premise.snapshot().now()));
            warnings.add("Group " + name + " is not registered, so it is taken to be new and empty. Unless its template"
                    + " says otherwise, its nodes run Linux on amd64 and take 110 pods.");
        });
        registered.keySet().stream()
                .filter(name -> !wanted.containsKey(name))
                .forEach(name -> warnings.add("Group " + name + " is left out, so its nodes stay, unmanaged."));
        return premise.registeredAs(cluster, groups, clouds).warning(warnings);
    }

    private void remove(List<String> names, Map<String, GroupChange> wanted, Checks checks) {
        for (int i = 0; i < names.size(); i++) {
            String field = "removedNodeGroups[" + i + "]";
            RegisteredGroup known = registered.get(names.get(i));
            GroupChange change = wanted.remove(names.get(i));
            if (known == null) {
                checks.refuse(field, Advice.unknown("node group", names.get(i), registered.keySet()));
            } else if (change != null && !change.equals(GroupChange.of(known.spec()))) {
                checks.refuse(field, "A group cannot be both changed and removed.");
            }
        }
    }

    private GroupSettings added(String name, GroupChange change, ClusterSettings cluster, Checks checks) {
        checks.name(name, name, Names.DNS_LABEL);
        Checks its = checks.in(name);
        UUID id = UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8));

        GroupSettings settings = change.spec(ProviderSpec.standIn()).resolve(id, name, 0, null, cluster, its);

        if (!settings.template().sized()) {
            its.refuse(
                    "template.allocatable",
                    "A new group needs cpu and memory here. The registered groups are: "
                            + (registered.isEmpty() ? "none" : String.join(", ", registered.keySet())) + ".");
        }
        return settings;
    }

    private static CloudView empty(String name, Instant now) {
        Slice slice = new Slice(name, 0, List.of(), new SliceDefinition(USUAL_NODE, "", false, List.of()), null);
        return new CloudView(new CloudGroup(List.of(slice), null, null), now, null);
    }
}
