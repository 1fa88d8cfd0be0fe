package io.plimsoll.api.write;

import static java.util.Objects.requireNonNull;

import io.plimsoll.api.simulations.SimulationView;
import io.plimsoll.api.support.SimulationLimiter;
import io.plimsoll.api.write.DryRun.ConnectionCheck;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.registry.cluster.ClusterEndpoint;
import io.plimsoll.registry.cluster.ClusterProbe;
import io.plimsoll.registry.cluster.SavedCluster;
import io.plimsoll.registry.nodegroup.NodeGroupRegistry;
import io.plimsoll.registry.nodegroup.RegisteredGroup;
import io.plimsoll.registry.nodegroup.SavedGroup;
import io.plimsoll.whatif.simulation.LatestSnapshots;
import io.plimsoll.whatif.simulation.NoSnapshotException;
import io.plimsoll.whatif.simulation.SimulationInput;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Plans on a cluster's latest snapshot with one write applied. What the snapshot lacks is fetched from the cluster or
 * cloud.
 */
@Component
public final class DryRunSimulator {
    private final NodeGroupRegistry groups;
    private final LatestSnapshots live;
    private final ClusterProbe probe;

    private final SimulationLimiter limiter;
    private final Currency currency;
    private final NewGroupInput newGroups;

    DryRunSimulator(
            NodeGroupRegistry groups,
            LatestSnapshots live,
            ClusterProbe probe,
            NewGroupInput newGroups,
            SimulationLimiter limiter,
            Currency currency) {
        this.limiter = limiter;
        this.groups = groups;
        this.live = live;
        this.probe = probe;
        this.newGroups = newGroups;
        this.currency = currency;
    }

    public DryRun of(SavedCluster saved) {
        ClusterSettings cluster = saved.resource().settings();
        ClusterEndpoint endpoint = saved.newEndpoint();
        ConnectionCheck check = endpoint == null ? null : ConnectionCheck.of(probe.check(endpoint), cluster.name());
        if (saved.created()) {
            return new DryRun(
                    null,
                    check,
                    null,
                    List.of("A new cluster has no snapshot and no node groups, so nothing is simulated."));
        }
        List<GroupSettings> groupSettings = groups.of(cluster.id()).stream()
                .map(group -> group.settingsUnder(cluster))
                .toList();
        return simulated(
                cluster,
                check,
                latest -> latest.withSettings(cluster, groupSettings, Map.of())
                        .withWarnings(
                                endpoint == null
                                        ? List.of()
                                        : List.of(
                                                "The snapshot was taken through the stored connection, not the new one.")));
    }

    public DryRun of(SavedGroup written) {
        RegisteredGroup saved = written.resource();
        GroupSettings group = saved.settings();
        List<GroupSettings> all = new ArrayList<>(others(saved.cluster(), group.name()));
        all.add(group);
        return simulated(
                saved.cluster(),
                null,
                latest -> latest.hasListingOf(group.id())
                        ? latest.withSettings(saved.cluster(), all, Map.of())
                        : newGroups.withListedAndPriced(latest, all, written));
    }

    public DryRun without(RegisteredGroup removed) {
        ClusterSettings cluster = removed.cluster();
        List<GroupSettings> remaining = others(cluster, removed.name());
        return simulated(cluster, null, latest -> latest.withSettings(cluster, remaining, Map.of()));
    }

    private List<GroupSettings> others(ClusterSettings cluster, String name) {
        return groups.of(cluster.id()).stream()
                .map(RegisteredGroup::settings)
                .filter(group -> !group.name().equals(name))
                .toList();
    }

    /** Simulates the write. A missing snapshot is only a warning, since the write is valid without one. */
    private DryRun simulated(
            ClusterSettings cluster, @Nullable ConnectionCheck check, UnaryOperator<SimulationInput> write) {
        try {
            // The limiter is entered twice, so that no permit is held while the write waits for a cloud.
            SimulationInput input = write.apply(limiter.run(() -> live.latest(cluster)));

            return new DryRun(
                    limiter.run(() ->
                            SimulationView.of(input.snapshot(), live.report(cluster), input.warnings(), currency)),
                    check,
                    null,
                    List.of());
        } catch (NoSnapshotException none) {
            return new DryRun(null, check, null, List.of(requireNonNull(none.getMessage())));
        }
    }
}
