package io.plimsoll.cloud.kwok;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.cloud.Provider;
import io.plimsoll.cloud.template.DefinitionHash;
import io.plimsoll.kubernetes.ClusterException;
import io.plimsoll.kubernetes.NodeObjects;
import io.plimsoll.kubernetes.NodeObjects.NodeMetadata;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.CloudFailure.Kind;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.node.Taint;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Scales a group by creating and deleting fake Node objects, which kwok makes Ready. Every fake node with the group's
 * label is a member.
 */
final class KwokProvider implements Provider {

    private static final String GROUP_LABEL = "plimsoll.io/node-group";
    private static final Map.Entry<String, String> FAKE = Map.entry("kwok.x-k8s.io/node", "fake");
    /** Records on a node which registered template it was made from. */
    private static final String TEMPLATE_HASH = "plimsoll.io/template-hash";

    private static final int DEFAULT_PODS = 110;

    /** A node's name is also its hostname label, which takes 63 characters. */
    private static final int MAX_NAME_PREFIX = 40;

    /** Leaves room for one more call to the cluster before the deadline. */
    private static final Duration LAST_CALL = DEADLINE.minusSeconds(10);

    private final Supplier<NodeObjects> nodes;
    private final InstantSource clock;

    KwokProvider(Supplier<NodeObjects> nodes, InstantSource clock) {
        this.nodes = nodes;
        this.clock = clock;
    }

    @Override
    public GroupListing list(Set<GroupRef> groups) {
        List<NodeMetadata> all = members();
        return GroupListing.of(groups.stream().collect(Collectors.toMap(group -> group, group -> listing(group, all))));
    }

    @Override
    public void grow(GroupRef group, GrowRequest request) {
        if (!request.template().hasCpuAndMemory()) {
            throw failure(
                    Kind.REFUSED,
                    "The kwok provider cannot make a node without a size. Give the group a template with cpu and"
                            + " memory.");
        }
        Map<String, String> annotations =
                Map.ofEntries(FAKE, Map.entry(TEMPLATE_HASH, hash(group).toString()));
        Instant lastCall = clock.instant().plus(LAST_CALL);
        for (int made = 0; made < request.count(); made++) {
            String progress = "Made " + made + " of " + request.count() + " nodes. ";
            if (clock.instant().isAfter(lastCall)) {
                throw failure(Kind.UNKNOWN_OUTCOME, progress + "There was no time for more.");
            }
            String name = nodeName(group.name(), request.id(), made);
            try {
                nodes.get().create(name, "kwok:" + name, node(group, name, request.template()), annotations);
            } catch (ClusterException e) {
                throw made == 0
                        ? failure(e)
                        : failure(Kind.UNKNOWN_OUTCOME, progress + e.problem().message());
            }
        }
    }

    @Override
    public void remove(GroupRef group, String machineId, UUID requestId) {
        Optional<NodeMetadata> member = members().stream()
                .filter(node -> belongs(node, group) && machineId(node).equals(machineId))
                .findFirst();
        try {
            member.ifPresent(node -> nodes.get().delete(node.name(), node.uid()));
        } catch (ClusterException e) {
            throw failure(e);
        }
    }

    @Override
    public void trimUnfilled(GroupRef group, String slice) {
        // The target is the count of members, so none of it is ever unfilled.
    }

    private List<NodeMetadata> members() {
        try {
            return nodes.get().list(GROUP_LABEL, FAKE);
        } catch (ClusterException e) {
            throw failure(e);
        }
    }

    private static CloudGroup listing(GroupRef group, List<NodeMetadata> all) {
        DefinitionHash wanted = hash(group);
        List<Machine> machines = all.stream()
                .filter(node -> belongs(node, group))
                .map(node -> new Machine(machineId(node), "", node.name(), false)
                        .withDrift(wanted.driftOf(node.annotations().get(TEMPLATE_HASH), "template")))
                .toList();
        SliceDefinition definition = new SliceDefinition(defaults(group), "kwok", false, List.of());
        return new CloudGroup(
                List.of(new Slice(group.name(), machines.size(), machines, definition, null)), null, null);
    }

    private static NodeTemplate defaults(GroupRef group) {
        return new NodeTemplate(
                Resources.NONE.with(Resources.PODS, DEFAULT_PODS),
                Map.of(GROUP_LABEL, group.name(), "kubernetes.io/os", "linux", "kubernetes.io/arch", "amd64"),
                null);
    }

    /** Hashes the registered template. The order of its taints does not count. */
    private static DefinitionHash hash(GroupRef group) {
        NodeTemplate template = group.template();
        return DefinitionHash.of(
                1,
                List.of(
                        new TreeMap<>(template.allocatable().amounts()).toString(),
                        template.labels().toString(),
                        template.knownTaints().stream()
                                .map(Taint::toString)
                                .sorted()
                                .toList()
                                .toString()));
    }

    /** Lays the registered template over the request's, which may have been planned before that changed. */
    private static NodeTemplate node(GroupRef group, String name, NodeTemplate wanted) {
        Map<String, String> identity = Map.of(GROUP_LABEL, group.name(), Node.HOSTNAME_LABEL, name);
        return defaults(group)
                .overriddenBy(wanted)
                .overriddenBy(group.template())
                .overriddenBy(new NodeTemplate(Resources.NONE, identity, null));
    }

    private static boolean belongs(NodeMetadata node, GroupRef group) {
        return group.name().equals(node.labels().get(GROUP_LABEL));
    }

    /** Includes the UID, so that a later node of the same name is another machine. */
    private static String machineId(NodeMetadata node) {
        return node.name() + "/" + node.uid();
    }

    private static CloudException failure(ClusterException cause) {
        Kind kind = switch (cause.problem().kind()) {
            case UNREACHABLE -> Kind.UNKNOWN_OUTCOME;
            case FORBIDDEN, REFUSED -> Kind.REFUSED;
        };
        return failure(kind, cause.problem().message());
    }

    private static CloudException failure(Kind kind, String message) {
        return new CloudException(CloudFailure.of(kind, message));
    }

    /** Names a node after the request that made it, so that repeating the request makes no more. */
    static String nodeName(String group, UUID request, int index) {
        String prefix = group.substring(0, Math.min(group.length(), MAX_NAME_PREFIX))
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]", "-");
        UUID hash = UUID.nameUUIDFromBytes((group + "/" + request).getBytes(StandardCharsets.UTF_8));
        return prefix + "-" + hash.toString().substring(0, 8) + "-" + index;
    }
}
