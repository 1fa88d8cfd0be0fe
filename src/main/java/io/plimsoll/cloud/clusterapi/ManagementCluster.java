package io.plimsoll.cloud.clusterapi;

import static java.util.Objects.requireNonNull;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.DiscoveredGroup;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Remedy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists and resizes groups in a cluster that holds Cluster API's objects. Each group has one slice.
 *
 * @param account null if it is the groups' own cluster
 * @param namespaces the only ones to use; empty for all
 */
record ManagementCluster(@Nullable String account, List<String> namespaces, CapiClient api) implements Cloud {
    private static final String ALL = "";

    /** Reads what a listing would, so that a missing permission shows too. */
    @Override
    public String identity() {
        return "the kubeconfig's user, who sees " + discover().size() + " groups to scale";
    }

    @Override
    public List<DiscoveredGroup> discover() {
        return (namespaces.isEmpty() ? Stream.of(ALL) : namespaces.stream().distinct())
                .flatMap(namespace ->
                        CapiGroupReader.read(api, namespace, Set.of(ClusterApiGroup.DEPLOYMENT, ClusterApiGroup.POOL))
                                .stream())
                .filter(CapiGroup::optedIn)
                .map(this::discovered)
                .toList();
    }

    @Override
    public GroupListing list(Set<GroupRef> groups) {
        GroupListing listing = new GroupListing(new HashMap<>(), new HashMap<>());
        Map<String, List<GroupRef>> byNamespace = groups.stream()
                .collect(Collectors.groupingBy(
                        group -> requireNonNull(((ClusterApiGroup) group.settings()).namespace())));
        if (namespaces.isEmpty() && byNamespace.size() > 1) {
            byNamespace = Map.of(ALL, List.copyOf(groups));
        }
        byNamespace.forEach((namespace, its) -> orFail(its, listing, () -> {
            Set<String> kinds =
                    its.stream().map(group -> settings(group).kind()).collect(Collectors.toSet());
            List<CapiGroup> found = CapiGroupReader.read(api, namespace, kinds);
            its.forEach(ref -> CapiGroupReader.find(found, settings(ref))
                    .ifPresent(group -> orFail(
                            List.of(ref),
                            listing,
                            () -> listing.groups().put(ref, describe(group.requireKnownMembers())))));
        }));
        return listing;
    }

    @Override
    public void grow(GroupRef group, GrowRequest request) {
        new CapiResizer(api, settings(group)).grow(request);
    }

    @Override
    public void remove(GroupRef group, String machineId, UUID requestId) {
        new CapiResizer(api, settings(group)).remove(machineId);
    }

    @Override
    public void trimUnfilled(GroupRef group, String slice) {
        new CapiResizer(api, settings(group)).trimUnfilled();
    }

    @Override
    public void close() {
        api.close();
    }

    private static void orFail(List<GroupRef> groups, GroupListing listing, Runnable reading) {
        try {
            reading.run();
        } catch (CloudException failed) {
            groups.forEach(
                    group -> listing.failures().put(group, failed.failure().message()));
        }
    }

    private ClusterApiGroup settings(GroupRef group) {
        ClusterApiGroup settings = (ClusterApiGroup) group.settings();
        if (!namespaces.isEmpty() && !namespaces.contains(settings.namespace())) {
            throw CloudException.refused(
                    "Namespace %s is not among the namespaces of account %s.".formatted(settings.namespace(), account));
        }
        return settings;
    }

    private CloudGroup describe(CapiGroup group) {
        Bounds bounds = group.bounds();
        List<Hazard> hazards = new ArrayList<>(CapiHazards.of(group));
        CapiNodeTemplate nodeTemplate = nodeTemplate(group, hazards);
        Slice slice = new Slice(
                group.object().name(),
                "clusterApi/" + group.object().uid(),
                group.replicas(),
                group.machines(),
                nodeTemplate.definition(),
                CapiLaunchFailures.of(group, nodeTemplate.capacityKey(), api.now())
                        .orElse(null));
        return new CloudGroup(
                        List.of(slice),
                        bounds,
                        group.managedBy().orElse(null),
                        hazards,
                        nodeTemplate.options(),
                        group.terminalFailures() > 0)
                .withBoundSettings(group.boundSettings());
    }

    /**
     * Reads the node template. If a MachineDeployment's machine template is unreadable, its annotations may still give
     * a size; if not, a hazard is added.
     */
    private CapiNodeTemplate nodeTemplate(CapiGroup group, List<Hazard> hazards) {
        try {
            CapiObject infrastructure = api.infrastructure(group);
            if (group.pool()
                    && infrastructure.text("/status/infrastructureMachineKind").isEmpty()) {
                throw CloudException.refused(
                        "The provider of " + group + " makes no Machines for it, so none could be removed by name.");
            }
            return new CapiNodeTemplate(group, infrastructure);
        } catch (CloudException unread) {
            if (group.pool() || unread.failure().kind() != CloudFailure.Kind.REFUSED) {
                throw unread;
            }
            CapiNodeTemplate annotated = new CapiNodeTemplate(group, CapiObject.NONE);
            if (!annotated.definition().template().hasCpuAndMemory()) {
                hazards.add(new Hazard(
                        ReasonCode.CLOUD_SETTING,
                        Hazard.Stops.NOTHING,
                        "The machine template of " + group + " could not be read. " + unread.getMessage(),
                        Remedy.of("Let Plimsoll read it, or annotate the group with " + CapiNodeTemplate.CAPACITY
                                + "cpu and memory.")));
            }
            return annotated;
        }
    }

    private DiscoveredGroup discovered(CapiGroup group) {
        String cluster = group.object().text("/spec/clusterName");
        Map<String, String> tags = group.object().labels();
        tags.put(CapiClient.GROUP + "/cluster-name", cluster);
        tags.put(CapiClient.GROUP + "/cluster-namespace", group.object().namespace());
        return new DiscoveredGroup(
                group.object().name(), group.settings(account), tags, Set.of(cluster), group.machines(), List.of());
    }
}
