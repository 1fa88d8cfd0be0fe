package io.plimsoll.cloud.gcp;

import com.github.benmanes.caffeine.cache.Cache;
import com.google.container.v1.Cluster;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.gcp.client.ComputeApi;
import io.plimsoll.cloud.gcp.client.ComputeRef;
import io.plimsoll.cloud.gcp.client.GkeApi;
import io.plimsoll.cloud.gcp.client.GoogleNameFormat;
import io.plimsoll.cloud.gcp.mig.Mig;
import io.plimsoll.cloud.gcp.mig.MigMember;
import io.plimsoll.cloud.gcp.mig.MigReader;
import io.plimsoll.cloud.gcp.template.GcpQuotas;
import io.plimsoll.cloud.gcp.template.MigDefinitions;
import io.plimsoll.cloud.gcp.template.MigDrift;
import io.plimsoll.cloud.gcp.template.VmTemplate;
import io.plimsoll.cloud.transport.CallResult;
import io.plimsoll.cloud.transport.CloudCaches;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.model.policy.ScaleDownOptions;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists registered GKE pools and managed instance groups. A group that cannot be read does not fail the others. */
final class GcpLister {
    /** Entries expire because the reader can miss a VM that is abandoned and replaced under an unusual name. */
    private static final Duration MEMBER_CACHE_LIFETIME = Duration.ofMinutes(20);

    private final String project;
    private final ComputeApi compute;
    private final GkeApi gke;
    private final MigDefinitions definitions;
    private final Cache<ComputeRef, MigReader.StableMig> stableMigs;

    GcpLister(String project, ComputeApi compute, GkeApi gke, MigDefinitions definitions, Clock clock) {
        this.project = project;
        this.compute = compute;
        this.gke = gke;
        this.definitions = definitions;
        this.stableMigs = CloudCaches.staggered(clock, MEMBER_CACHE_LIFETIME);
    }

    GroupListing list(Set<GroupRef> groups) {
        MigReader reader = new MigReader(compute, stableMigs);
        Map<String, CallResult<List<Cluster>>> clusters = new HashMap<>();
        Function<String, List<Cluster>> clustersIn =
                location -> clusters.computeIfAbsent(location, key -> CallResult.of(() -> gke.list(location)))
                        .get();
        GroupListing.Builder listing = new GroupListing.Builder();
        for (GroupRef group : groups) {
            listing.attempt(List.of(group), () -> {
                Optional<CloudGroup> found = group.settings() instanceof GkeNodePool pool
                        ? find(pool, clustersIn).map(described -> describePool(described, reader))
                        : reader.mig(migRef(group)).map(this::describeMig);
                found.ifPresent(listed -> listing.add(group, listed));
            });
        }
        return listing.build();
    }

    /** Returns the MIGs that a group has now, and drops their cached members because a write will change them. */
    List<ComputeRef> migsForWrite(GroupRef group) {
        List<ComputeRef> migs = group.settings() instanceof GkeNodePool pool
                ? GkePoolDescription.find(gke.get(pool.location(), pool.cluster()), pool.name())
                        .orElseThrow(
                                () -> CloudException.refused("A name is wrong. GKE has no pool " + pool.key() + "."))
                        .migs()
                : List.of(migRef(group));
        stableMigs.invalidateAll(migs);
        return migs;
    }

    private ComputeRef migRef(GroupRef group) {
        if (group.settings() instanceof GceMig mig) {
            return new ComputeRef(
                    project,
                    GoogleNameFormat.LOCATION.require(mig.location()),
                    GoogleNameFormat.RESOURCE.require(mig.name()));
        }
        throw CloudException.refused("Group " + group.name() + " is not in Google Cloud, and its account is.");
    }

    private static Optional<GkePoolDescription> find(GkeNodePool pool, Function<String, List<Cluster>> clustersIn) {
        return clustersIn.apply(GoogleNameFormat.LOCATION.require(pool.location())).stream()
                .filter(cluster -> cluster.getName().equals(pool.cluster())
                        && cluster.getLocation().equals(pool.location()))
                .findFirst()
                .flatMap(cluster -> GkePoolDescription.find(cluster, pool.name()));
    }

    private CloudGroup describeMig(Mig mig) {
        Slice slice = slice(mig, null);
        List<Hazard> hazards = new ArrayList<>(MigHazards.of(mig));
        String pool = slice.definition().template().labels().get(VmTemplate.POOL_LABEL);
        if (pool != null) {
            hazards.add(MigHazards.belongsToGkePool(mig.ref(), pool));
        }
        return new CloudGroup(List.of(slice), null, autoscaler(mig).orElse(null), hazards, options(mig, slice));
    }

    private CloudGroup describePool(GkePoolDescription pool, MigReader reader) {
        List<Mig> migs = pool.migs().stream()
                .map(ref -> reader.mig(ref)
                        .orElseThrow(() -> CloudException.refused("GKE names the instance group " + ref.name()
                                + ", which Compute Engine does not list.")))
                .toList();
        List<Slice> slices = migs.stream()
                .map(mig -> slice(mig, pool))
                .map(slice -> pool.cordonedMigs().contains(slice.name()) ? withoutTarget(slice) : slice)
                .toList();
        Optional<String> managedBy = pool.managedBy()
                .or(() -> migs.stream().flatMap(mig -> autoscaler(mig).stream()).findFirst());
        List<Hazard> hazards = Stream.concat(
                        pool.hazards().stream(), migs.stream().flatMap(mig -> MigHazards.of(mig).stream()))
                .toList();
        return new CloudGroup(
                        slices, pool.bounds(), managedBy.orElse(null), hazards, options(migs.get(0), slices.get(0)))
                .withBoundSettings(pool.boundSettings());
    }

    private Slice slice(Mig mig, @Nullable GkePoolDescription pool) {
        SliceDefinition definition = definitions.of(mig, pool == null ? UnaryOperator.identity() : pool::amend);
        MigDrift drift = new MigDrift(mig, pool != null, definitions);
        return new Slice(
                mig.ref().name(),
                mig.ref().path("instanceGroupManagers"),
                mig.manager().getTargetSize(),
                mig.members().stream()
                        .flatMap(member -> member
                                .machine(mig.ref().project())
                                .map(machine -> machine.withDrift(drift.of(member))
                                        .withNotice(definition.spot() ? preemption(mig, member) : null))
                                .stream())
                        .toList(),
                definition,
                mig.launchFailure()
                        .map(failure -> GcpQuotas.withQuotaName(mig.ref(), failure, () -> definition))
                        .orElse(null));
    }

    /** Takes a spot VM that stops unasked for preempted. Nothing outside the VM shows that any earlier. */
    private static @Nullable InterruptionNotice preemption(Mig mig, MigMember member) {
        boolean unasked = member.action().equals("NONE")
                || (member.action().equals("RECREATING") && !MigHazards.isRollingUpdate(mig));
        if (!member.vmState().shuttingDown() || !unasked) {
            return null;
        }
        boolean repairs = !mig.manager()
                .getInstanceLifecyclePolicy()
                .getDefaultActionOnFailure()
                .equals("DO_NOTHING");
        return new InterruptionNotice(
                InterruptionNotice.Kind.SPOT_INTERRUPTION,
                "Compute Engine is shutting down the spot VM " + member.name() + ".",
                null,
                repairs ? InterruptionNotice.GroupReplacement.AFTERWARDS : InterruptionNotice.GroupReplacement.NEVER);
    }

    /** Sets a cordoned blue slice's target to 0, since its machines have already been replaced. */
    private static Slice withoutTarget(Slice slice) {
        return new Slice(
                slice.name(),
                slice.id(),
                0,
                slice.machines(),
                slice.definition(),
                null,
                null,
                slice.target() - slice.unfilled());
    }

    private ScaleDownOptions options(Mig mig, Slice slice) {
        return ScaleDownOptions.read(
                definitions.templates(mig.manager()).get(0).env().options(),
                slice.definition().template().allocatable().gpus() > 0);
    }

    private static Optional<String> autoscaler(Mig mig) {
        return Optional.of(mig.manager().getStatus().getAutoscaler())
                .filter(url -> !url.isEmpty())
                .map(url -> "Compute Engine's autoscaler " + ComputeRef.lastPart(url));
    }
}
