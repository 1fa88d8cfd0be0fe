package io.plimsoll.testing.simulation;

import io.plimsoll.cloud.AccountGroup;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.Provider;
import io.plimsoll.cloud.ProviderSettings;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.aws.settings.AwsAccount;
import io.plimsoll.model.group.Machine;
import io.plimsoll.sandbox.SandboxCluster;
import io.plimsoll.testing.cloud.Rig;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Connects a real provider on a fake cloud to a simulation, and makes that cloud's machines nodes of the sandbox
 * clusters.
 */
final class ProviderBackedCloud {
    private static final AwsAccount NEVER_OPENED =
            new AwsAccount("eu-west-1", "test", "test", null, null, null, "http://127.0.0.1:1", null);

    private final Rig rig;
    private final Map<String, SandboxCluster> clusterOfGroup = new LinkedHashMap<>();
    private final Map<String, Set<String>> joined = new HashMap<>();

    ProviderBackedCloud(Rig rig) {
        this.rig = rig;
    }

    /** Returns placeholder accounts. The fake cloud opens its own providers, so only the names matter. */
    static Map<String, AccountConfig> accountsOf(Stream<ProviderSettings> groups) {
        return groups.flatMap(group -> AccountGroup.accountOf(group).stream())
                .distinct()
                .collect(Collectors.toMap(
                        name -> name,
                        name -> new AccountConfig(
                                new UUID(1, name.hashCode()),
                                name,
                                1,
                                NEVER_OPENED,
                                Networks.DIRECT,
                                1,
                                PriceSettingsFixture.NO_FETCHES)));
    }

    Provider open() {
        return rig.open();
    }

    void join(String group, SandboxCluster cluster) {
        clusterOfGroup.put(group, cluster);
        tick();
    }

    void tick() {
        rig.settle();
        clusterOfGroup.forEach((group, cluster) -> {
            Set<String> now = new HashSet<>();
            for (Machine machine : rig.running(group)) {
                String name = Simulation.nodeOf(machine);
                now.add(name);
                if (cluster.nodes().find(name).isEmpty()) {
                    cluster.nodes().add(name, machine.providerId(), GroupFixture.NODE, Duration.ZERO);
                }
            }
            joined.getOrDefault(group, Set.of()).stream()
                    .filter(name -> !now.contains(name))
                    .forEach(cluster.nodes()::remove);
            joined.put(group, now);
        });
    }
}
