package io.plimsoll.cloud.aws;

import static io.plimsoll.testing.Waiting.eventually;
import static io.plimsoll.testing.jar.JsonValues.deeds;
import static io.plimsoll.testing.jar.JsonValues.texts;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.aws.client.AwsClients;
import io.plimsoll.cloud.aws.group.Asg;
import io.plimsoll.cloud.aws.group.AsgReader;
import io.plimsoll.cloud.aws.settings.AwsAccount;
import io.plimsoll.model.group.Machine;
import io.plimsoll.testing.controlplane.ControlPlane;
import io.plimsoll.testing.controlplane.KwokNode;
import io.plimsoll.testing.controlplane.MachineNodes;
import io.plimsoll.testing.controlplane.Workload;
import io.plimsoll.testing.scenario.ClusterClient;
import io.plimsoll.testing.scenario.KwokGroup;
import io.plimsoll.testing.scenario.RecordedState;
import io.plimsoll.testing.scenario.Recording;
import io.plimsoll.testing.scenario.Scenario;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import tools.jackson.databind.JsonNode;

@Scenario
@ExtendWith(Moto.Installed.class)
class AutoScalingGroupIT {

    private AwsAccount account;
    private AwsClients aws;

    @AutoClose
    private FakePriceList priceList;

    @Test
    void growsFromZeroAndReturnsToZeroTerminatingOnlyWhatWasDrained(
            ControlPlane plane, ClusterClient cluster, Recording recording) throws Exception {
        AwsClients clients = connect(Moto.account("eu-central-1"));
        Moto.addGroup(aws, "workers", 0, Map.of());
        priceList.product("m5.xlarge", "0.2300000000");
        try (clients;
                MachineNodes nodes = new MachineNodes(plane, this::runningMachines)) {
            var brief = Workload.named("brief").cpu("3").deployment(2);
            var lasting = Workload.named("lasting").cpu("3").deployment(1);
            plane.create(brief, lasting);
            register(cluster).awaitPending(3).activate();

            plane.awaitReady("brief", 2);
            plane.awaitReady("lasting", 1);
            eventually(() -> assertThat(group().inServiceWithProtection(true)).hasSize(3));
            assertThat(deeds(cluster.operations("action=GROW"))).containsExactly("GROW workers 3");
            eventually(() -> assertThat(
                            cluster.client().get(cluster.path() + "/nodes").ok().findValuesAsString("hourly"))
                    .containsExactly("0.23", "0.23", "0.23"));
            String busy =
                    RecordedState.now(plane).serving("lasting").get(0).getSpec().getNodeName();

            plane.admin().resource(brief).delete();
            cluster.policy("scaleDown.unneededFor", "1s");
            eventually(() -> assertThat(RecordedState.now(plane).nodeNames()).containsExactly(busy));
            assertThat(Moto.machines(aws, "running")).containsExactly(busy);

            plane.admin().resource(lasting).delete();
            eventually(() -> assertThat(plane.nodes()).isEmpty());
            List<JsonNode> drains = cluster.awaitCalm().operations("action=DRAIN");
            List<String> terminated = Moto.machines(aws, "terminated");
            assertThat(texts(drains, "/state")).containsOnly("SUCCEEDED");
            assertThat(terminated).hasSize(3).containsExactlyInAnyOrderElementsOf(texts(drains, "/node"));
            assertThat(recording.moments().stream().flatMap(moment -> moment.closedNodes().stream()))
                    .containsAll(terminated);
            assertThat(group().desired()).isZero();
        }
    }

    @Test
    void rotationReplacesTheMachineOfAnEarlierLaunchTemplate(
            ControlPlane plane, ClusterClient cluster, Recording recording) throws Exception {
        AwsClients clients = connect(Moto.account("eu-north-1"));
        Moto.addGroup(aws, "workers", 1, Map.of());
        try (clients;
                MachineNodes nodes = new MachineNodes(plane, this::runningMachines)) {
            plane.create(Workload.named("lasting").cpu("1").deployment(1));
            register(cluster)
                    .activate()
                    .client()
                    .patch(cluster.path() + "/node-groups/workers", Map.of("minSize", 1, "maxSize", 1))
                    .ok();
            plane.awaitReady("lasting", 1);
            eventually(() -> assertThat(
                            cluster.group("workers").at("/status/drift/current").asInt(0))
                    .isEqualTo(1));
            List<String> old = Moto.machines(aws, "running");
            recording.begin();

            Moto.changeType(aws, "workers", "m5.2xlarge");
            cluster.policy("rotation.outdated", true);

            String rollouts = cluster.path() + "/node-groups/workers/rollouts";
            eventually(
                    () -> assertThat(texts(cluster.client().get(rollouts).ok().path("items"), "/state"))
                            .containsExactly("SUCCEEDED"));
            assertThat(Moto.machines(aws, "terminated")).isEqualTo(old);
            assertThat(group().desired()).isEqualTo(1);
            assertThat(recording.moments())
                    .allMatch(moment ->
                            !moment.nodes().isEmpty() && moment.nodes().size() <= 2);
            plane.awaitReady("lasting", 1);
        }
    }

    @Test
    void aSpotWarningInTheQueueMovesThePodToANewMachineThoughJunkComesFirst(ControlPlane plane, ClusterClient cluster)
            throws Exception {
        AwsClients clients = connect(Moto.accountWithQueue("eu-west-3", "interruptions"));
        Moto.addGroup(aws, "workers", 1, Map.of());
        String doomed = Moto.machines(aws, "running").get(0);
        try (clients;
                MachineNodes nodes = new MachineNodes(plane, this::runningMachines)) {
            plane.create(Workload.named("web").cpu("3").deployment(1));
            plane.awaitReady("web", 1);
            register(cluster).activate();
            eventually(() -> assertThat(group().allProtected()).isTrue());

            Stream.of("abcd", Moto.spotWarning(doomed), Moto.spotWarning(doomed))
                    .forEach(body -> aws.sqs()
                            .sendMessage(request -> request.queueUrl(account.interruptionQueue())
                                    .messageBody(body)));

            eventually(() -> assertThat(Moto.machines(aws, "terminated")).containsExactly(doomed));
            plane.awaitReady("web", 1);
            assertThat(Moto.machines(aws, "running")).hasSize(1);
            assertThat(cluster.awaitCalm().decisions("action=INTERRUPTION")).hasSize(1);
        }
    }

    private AwsClients connect(AwsAccount used) {
        account = used;
        priceList = new FakePriceList(used.region());
        aws = Moto.clients(account);
        return aws;
    }

    private ClusterClient register(ClusterClient cluster) {
        Map<String, String> key = new HashMap<>(Map.of(
                "region",
                aws.region(),
                "accessKeyId",
                "test",
                "secretAccessKey",
                "test",
                "endpoint",
                account.endpoint()));
        account.queueAddress().ifPresent(url -> key.put("interruptionQueue", url));
        cluster.client()
                .put(
                        "/api/v1/cloud-accounts/" + aws.region(),
                        Map.of("aws", key, "callsPerSecond", 100, "prices", Map.of("endpoint", priceList.url())))
                .ok();
        return cluster.register()
                .policy("scaleDown.unneededFor", "1h")
                .put(KwokGroup.group("workers", 0, 5)
                        .with("provider", Map.of("awsAsg", Map.of("account", aws.region(), "name", "workers"))));
    }

    private Map<String, KwokNode> runningMachines() {
        return group().machines().stream()
                .collect(Collectors.toMap(Machine::providerId, machine -> KwokNode.named(machine.id())));
    }

    private Asg group() {
        return new AsgReader(aws, Clock.systemUTC()).read("workers").orElseThrow();
    }
}
