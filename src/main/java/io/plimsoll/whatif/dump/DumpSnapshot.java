package io.plimsoll.whatif.dump;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.registry.cluster.ClusterSpec;
import io.plimsoll.registry.nodegroup.NodeGroupSpec;
import io.plimsoll.registry.nodegroup.ProviderSpec;
import io.plimsoll.registry.policy.PolicySpec;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.registry.validation.NameRule;
import io.plimsoll.whatif.dump.parser.Dump;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A snapshot built from a dump, as of the dump's own time, with warnings about all that had to be assumed. */
public record DumpSnapshot(Snapshot snapshot, List<String> warnings) {
    private static final String CLUSTER = "dump";
    private static final int DEFAULT_MAX_SIZE = 1000;
    private static final NodeGroupSpec EMPTY_SPEC =
            new NodeGroupSpec(null, null, null, null, null, null, null, null, null, null, null);

    /** Builds the snapshot. The caller must discard it if the checks have found a bad field. */
    public static DumpSnapshot of(
            Dump dump, List<DeclaredGroup> declared, @Nullable PolicySpec policy, FieldChecks checks) {
        List<String> warnings = new ArrayList<>(dump.warnings());
        warnings.addAll(MissingObjects.of(dump));

        ClusterState state = InferredControllers.addTo(dump, warnings);
        Instant now = state.heardAt();
        ClusterSettings cluster =
                new ClusterSpec(null, null, null, policy, null).resolve(id(CLUSTER), CLUSTER, 1, checks);
        SortedMap<String, List<Node>> members = InferredGroups.of(state.nodes(), warnings);

        Collection<DeclaredGroup> all = withInferred(declared, members.keySet(), checks);
        List<NodeGroup> groups = new ArrayList<>();
        for (DeclaredGroup group : all) {
            List<Node> nodes = members.getOrDefault(group.name(), List.of());
            FieldChecks own = checks.in(group.field());
            GroupSettings settings = withDefaults(group.spec(), nodes.size())
                    .resolve(id(group.name()), group.name(), 1, null, cluster, own);
            if (nodes.isEmpty()) {
                checkNew(settings, members.keySet(), own);
            }
            groups.add(new NodeGroup(
                    settings, new CloudView(InferredListings.of(group.name(), nodes, hazards(dump)), now, null)));
        }
        unbounded(all).ifPresent(warnings::add);
        Snapshot snapshot = new Snapshot(
                now,
                cluster,
                state,
                List.of(),
                List.copyOf(groups),
                List.of(),
                PlannerMemory.EMPTY,
                now,
                List.of(),
                List.of(),
                List.of());
        return new DumpSnapshot(snapshot, List.copyOf(warnings));
    }

    private static List<Hazard> hazards(Dump dump) {
        return dump.missingPods().isEmpty()
                ? List.of()
                : List.of(Hazard.of(
                        ReasonCode.DUMP_LACKS_PODS,
                        Hazard.Stops.REMOVAL,
                        "The dump lacks pods, so it cannot tell which nodes could go, and may show too few added. "
                                + String.join(" ", dump.missingPods())));
    }

    private static Collection<DeclaredGroup> withInferred(
            List<DeclaredGroup> declared, Set<String> inferred, FieldChecks checks) {
        Map<String, DeclaredGroup> byName = new TreeMap<>();
        for (DeclaredGroup group : declared) {
            if (byName.putIfAbsent(group.name(), group) != null) {
                checks.in(group.field()).refuse("name", "Another of the groups has this name.");
            }
        }
        inferred.forEach(name -> byName.putIfAbsent(name, new DeclaredGroup("", name, EMPTY_SPEC)));
        return byName.values();
    }

    /** Gives the spec a default maximum size, and a stand-in provider, since no cloud is called. */
    private static NodeGroupSpec withDefaults(NodeGroupSpec spec, int size) {
        int defaultMaxSize = Stream.concat(
                        Stream.ofNullable(spec.minSize()),
                        Stream.ofNullable(spec.schedules())
                                .flatMap(List::stream)
                                .flatMap(schedule -> Stream.ofNullable(schedule.minSize())))
                .reduce(Math.max(DEFAULT_MAX_SIZE, 2 * size), Math::max);
        return new NodeGroupSpec(
                ProviderSpec.placeholder(),
                spec.mode(),
                spec.minSize(),
                Objects.requireNonNullElse(spec.maxSize(), defaultMaxSize),
                spec.priority(),
                spec.hourlyPrice(),
                spec.template(),
                spec.policy(),
                spec.headroom(),
                spec.schedules(),
                spec.prepaidNodes());
    }

    /** Requires a new group to have a template. Otherwise a misspelt name would silently add an empty group. */
    private static void checkNew(GroupSettings group, Set<String> inferred, FieldChecks checks) {
        if (group.template().hasCpuAndMemory()) {
            checks.name("name", group.name(), NameRule.DNS_LABEL);
        } else {
            checks.refuse(
                    "name",
                    "Must be a group of the dump (" + MissingObjects.firstFew(inferred.stream())
                            + "), unless template.allocatable gives the cpu and memory of a new one.");
        }
    }

    private static Optional<String> unbounded(Collection<DeclaredGroup> groups) {
        return MissingObjects.warningAbout(
                "A dump shows no bounds. Where none is given, minSize is 0 and maxSize is " + DEFAULT_MAX_SIZE
                        + " or twice the size, whichever is more: ",
                groups.stream().filter(group -> group.spec().maxSize() == null).map(DeclaredGroup::name));
    }

    private static UUID id(String name) {
        return UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8));
    }
}
