package io.plimsoll.cloud.azure;

import static io.plimsoll.testing.Waiting.eventually;
import static io.plimsoll.testing.jar.JsonValues.texts;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.testing.controlplane.ControlPlane;
import io.plimsoll.testing.controlplane.KwokNode;
import io.plimsoll.testing.controlplane.MachineNodes;
import io.plimsoll.testing.controlplane.Workload;
import io.plimsoll.testing.jar.Client;
import io.plimsoll.testing.scenario.ClusterClient;
import io.plimsoll.testing.scenario.Scenario;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Scenario
class AzureIT {
    private static final String ACCOUNT = "/api/v1/cloud-accounts/azure";

    private final FakeAzure azure = new FakeAzure(Clock.systemUTC());
    private final FakeScaleSet set = azure.inAks(azure.scaleSet("batch", 0), "{'nodeLabels': {'team': 'ml'}}");

    @Test
    void aDiscoveredPoolGrowsFromZeroWithoutATemplateAndReturns(ControlPlane plane, ClusterClient cluster)
            throws Exception {
        Client client = cluster.client();
        Map<String, Object> account = Map.of("azure", azure.account(FakeAzure.SECRET), "callsPerSecond", 100);
        azure.aks.put("name", cluster.name());
        azure.retailPrice("Standard_D4s_v5", 0.41, "{'productName': 'Dsv5 Series Cloud Services'}");
        azure.retailPrice("Standard_D4s_v5", 0.23, "{}");
        azure.retailPrice("Standard_D4s_v5", 0.04, "{'skuName': 'D4s v5 Spot'}");
        try (azure;
                MachineNodes nodes = new MachineNodes(plane, this::runningMachines)) {
            assertThat(client.put(ACCOUNT + "?dryRun=true", account).ok().toString())
                    .contains("application " + FakeAzure.CLIENT)
                    .doesNotContain("a~secret");
            client.put(ACCOUNT, account).ok();
            cluster.register();
            JsonNode found = client.get(cluster.path() + "/discovered-node-groups?account=azure")
                    .ok()
                    .at("/items/0");
            assertThat(texts(found.path("missing"), "")).containsExactly("maxSize");
            client.post(
                            cluster.path() + "/node-groups",
                            found.withObject("/body").put("maxSize", 3))
                    .ok();
            Object shouted = Map.of("azureVmss", new AzureVmss("azure", FakeAzure.GROUP, "BATCH"));
            assertThat(client.put(cluster.path() + "/node-groups/again", Map.of("provider", shouted, "maxSize", 1))
                            .status())
                    .isEqualTo(409);
            cluster.activate();

            Workload job = Workload.named("job").cpu("3").nodeSelector("team", "ml");
            plane.create(job.deployment(2));
            plane.awaitReady("job", 2);
            eventually(
                    () -> assertThat(client.get(cluster.path() + "/nodes").ok().findValuesAsString("hourly"))
                            .containsExactly("0.23", "0.23"));
            plane.admin().resource(job.deployment(2)).scale(0);

            eventually(() -> assertThat(plane.nodes()).isEmpty());
            assertThat(texts(cluster.awaitCalm().operations(), "/state")).containsOnly("SUCCEEDED");
            assertThat(List.of(set.launched, set.capacity)).containsExactly(2, 0);
        }
    }

    /** Their provider ids are in mixed case. */
    private Map<String, KwokNode> runningMachines() {
        synchronized (azure) {
            azure.settle();
            return set.vms.stream()
                    .collect(Collectors.toMap(
                            vm -> "azure://" + vm.resourceId(),
                            vm -> KwokNode.named("batch" + vm.number)
                                    .cpu("3860m")
                                    .label("team", "ml")));
        }
    }
}
