package io.plimsoll.cloud.openstack;

import static io.plimsoll.cloud.openstack.OpenstackFixtures.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.cloud.openstack.FakeCall.Answer;
import io.plimsoll.cloud.openstack.client.NeutronPort;
import io.plimsoll.cloud.openstack.client.OpenstackJson;
import io.plimsoll.cloud.openstack.settings.OpenstackServers;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.CloudFailure.Kind;
import io.plimsoll.model.group.Slice;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerLauncherIT extends OnFakeOpenstack {
    private static final String CREATE = "POST /compute";
    private static final String LABEL = "k8s.io_cluster-autoscaler_node-template_label_";

    @Test
    void makesAServerAsKopsWould() {
        GrowRequest request = request(1);

        cloud.grow(with("""
                'networks': [{'network': 'private', 'subnet': 'nodes', 'allowedAddressPairs': ['100.96.0.0/11'],
                              'floatingNetwork': 'public'}],
                'securityGroups': ['nodes'], 'keyName': 'ops', 'configDrive': true,
                'metadata': {'ig_generation': '3', 'KopsName': 'copied'}"""), request);

        JsonNode port = List.copyOf(fake.neutron.ports.values()).get(2);
        assertThat(NeutronPort.of(port).name()).isEqualTo("port-g-3-prod-k8s-local");
        assertThat(NeutronPort.of(port).networking())
                .isEqualTo(new NeutronPort.Networking(
                        FakeNeutron.NETWORK,
                        List.of(FakeNeutron.SUBNET),
                        List.of(FakeNeutron.SECURITY_GROUP),
                        List.of("100.96.0.0/11")));
        assertThat(OpenstackJson.texts(port.path("tags")))
                .containsExactly("KopsInstanceGroup=g", "KopsName=port-g-3", "KubernetesCluster=prod.k8s.local");
        assertThat(OpenstackJson.map(
                        List.copyOf(fake.neutron.floatingIps.values()).get(2)))
                .containsEntry("description", "fip-g-3-prod-k8s-local")
                .containsEntry("port_id", OpenstackJson.text(port, "id"));
        assertThat(OpenstackJson.text(sent(), "name")).matches("g-[a-z0-9]{6}");
        assertThat(OpenstackJson.texts(sent().path("tags"))).hasSize(2).contains("plimsoll-request=" + request.id());
        assertThat(OpenstackJson.map(sent()))
                .containsAllEntriesOf(Map.of(
                        "flavorRef",
                        "flavor-4",
                        "imageRef",
                        FakeOpenstack.IMAGE,
                        "key_name",
                        "ops",
                        "availability_zone",
                        "nova",
                        "config_drive",
                        "true"));
        assertThat(OpenstackJson.map(sent().path("metadata")))
                .isEqualTo(Map.of(
                        "k8s",
                        "prod.k8s.local",
                        "KubernetesCluster",
                        "prod.k8s.local",
                        "KopsInstanceGroup",
                        "g",
                        "KopsRole",
                        "Node",
                        "KopsName",
                        "g-3-prod-k8s-local",
                        "KopsNetwork",
                        "private",
                        LABEL + "kops.k8s.io_instancegroup",
                        "g",
                        "ig_generation",
                        "3"));
        assertThat(server(2).serverGroup()).isEqualTo("g");
    }

    @Test
    void aKopsServerGetsTheNodeLabelsOfItsGeneration() {
        server(0)
                .metadata()
                .put("ig_generation", "3")
                .put(LABEL + "team", "data")
                .put(LABEL + "tier", "old");
        server(1).metadata().put("ig_generation", "2").put(LABEL + "dropped", "since");
        GroupRef registered = with("'metadata': {'ig_generation': '3', '" + LABEL + "tier': 'mine'}");

        cloud.grow(registered, request(1));

        assertThat(OpenstackJson.map(sent().path("metadata")))
                .containsEntry(LABEL + "team", "data")
                .containsEntry(LABEL + "tier", "mine")
                .doesNotContainKey(LABEL + "dropped");
        assertThat(slice(registered).definition().template().labels())
                .containsEntry("team", "data")
                .containsEntry("kops.k8s.io/instancegroup", "g");
    }

    @Test
    void kopsIsToldTheNameOfANetworkThatWasGivenById() {
        cloud.grow(with("'networks': [{'network': '" + FakeNeutron.NETWORK + "'}]"), request(1));

        assertThat(OpenstackJson.map(sent().path("metadata"))).containsEntry("KopsNetwork", "private");
    }

    @Test
    void aLimitOnAResourceClassBacksOffTheGroupsWhoseFlavorAsksForIt() {
        fake.nova.extraSpecs.put("resources:VGPU", "1");
        fake.answer(
                CREATE,
                Answer.error(
                        403,
                        "forbidden",
                        "Project 37 is over a limit for [Resource class:VGPU is over limit of 0 due to current usage 0 and delta 1]"));

        CloudFailure failure = failureOf(() -> cloud.grow(group, request(1)));

        assertThat(slice().definition().quotas()).contains(failure.quota());
    }

    @Test
    void shortensALongTagAsKopsDoes() {
        KopsNames names = new KopsNames(
                new OpenstackServers.Kops("a-cluster-with-a-very-long-name.eu-west.example.com", "GPU_nodes"));

        assertThat(names.portTags(names.kopsName(2)))
                .containsExactly(
                        "KopsInstanceGroup=gpu-nodes",
                        "KopsName=port-gpu-nodes-2",
                        "KubernetesCluster=a-cluster-with-a-very-long-name.eu--1sf5mh");
    }

    @Test
    void takesTheLowestFreeIndexWithWhatKopsLeftThere() {
        fake.nova.destroy(server(0));
        fake.neutron.floatingIps.values().iterator().next().putNull("port_id");

        cloud.grow(group, request(2));
        rig.settle();

        assertThat(portNames())
                .containsExactly("port-g-2-prod-k8s-local", "port-g-1-prod-k8s-local", "port-g-3-prod-k8s-local");
        assertThat(fake.neutron.floatingIps).hasSize(3);
        assertThat(rig.leftovers()).isEmpty();
    }

    @Test
    void aBootVolumeGoesWithItsServer() {
        cloud.grow(with("'bootVolume': {'sizeGib': 100, 'type': 'ssd'}"), request(1));

        assertThat(sent().has("imageRef")).isFalse();
        assertThat(OpenstackJson.map(sent().at("/block_device_mapping_v2/0")))
                .containsAllEntriesOf(Map.of(
                        "uuid",
                        FakeOpenstack.IMAGE,
                        "volume_size",
                        "100",
                        "volume_type",
                        "ssd",
                        "delete_on_termination",
                        "true"));
    }

    @Test
    void aScriptThatWasSavedOnWindowsStillRuns() {
        cloud.grow(with("'userData': '\uFEFF#!/bin/sh\\r\\necho é\\r\\n'"), request(1));

        assertThat(Base64.getDecoder().decode(OpenstackJson.text(sent(), "user_data")))
                .asString(StandardCharsets.UTF_8)
                .isEqualTo("#!/bin/sh\necho é\n");
    }

    @ParameterizedTest(name = "write {0}")
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void aRequestThatIsRepeatedAfterALostReplyMakesNoDuplicate(int lost) {
        GrowRequest request = request(2);
        rig.loseReplyToWrite(lost);
        assertThat(failureOf(() -> cloud.grow(group, request)).kind()).isEqualTo(Kind.UNKNOWN_OUTCOME);

        rig.open().grow(group, request);
        rig.open().grow(group, request);
        rig.settle();

        assertThat(rig.running("g")).hasSize(4).hasSize(rig.launched("g"));
        assertThat(portNames()).hasSize(4).doesNotHaveDuplicates();
        assertThat(rig.leftovers()).isEmpty();
    }

    @Test
    void anIndexIsUsedAgainButANameIsNot() {
        cloud.grow(group, request(1));
        cloud.remove(group, server(2).id(), UUID.randomUUID());
        rig.settle();
        cloud.grow(group, request(1));

        assertThat(server(3).metadata().get("KopsName"))
                .isEqualTo(server(2).metadata().get("KopsName"));
        assertThat(server(3).json().get("name")).isNotEqualTo(server(2).json().get("name"));
    }

    @Test
    void aQuotaThatIsMetPartWayKeepsTheServersAndTheCloudsMessage() {
        fake.nova.mostServers = 4;

        cloud.grow(group, request(5));
        rig.settle();

        assertThat(List.of(slice().target(), slice().unfilled())).containsExactly(7, 3);
        assertThat(slice().launchFailure().message()).contains("already used 4 of 4 instances");
        assertThat(slice().definition().quotas())
                .contains(slice().launchFailure().quota());
        assertThat(rig.leftovers()).isEmpty();

        cloud.trimUnfilled(group, "g");

        assertThat(slice()).returns(4, Slice::target).returns(null, Slice::launchFailure);
    }

    @Test
    void aRefusalThatNobodyCancelsExpires() {
        fake.nova.mostServers = 3;
        cloud.grow(group, request(2));

        time.advance(Duration.ofMinutes(15));

        assertThat(slice().target()).isEqualTo(3);
    }

    @Test
    void throttlingPartWayIsNeitherARefusalNorAFailure() {
        fake.before = call -> rig.launched("g") == 3 && call.is(CREATE) ? Answer.of(429, "") : null;

        cloud.grow(group, request(3));

        assertThat(slice()).returns(3, Slice::target).returns(null, Slice::launchFailure);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POST /compute                  | 403 | Quota exceeded for cores, ram: Requested 2, 2048 | true
            POST /compute                  | 403 | Quota exceeded, too many servers in group        | false
            POST /compute | 403 | Project 37 is over a limit for [Resource servers is over limit of 2 due to current usage 2 and delta 1] | true
            POST /compute | 403 | Project 37 is over a limit for [Resource class:VCPU is over limit of 8 due to current usage 8 and delta 4] | true
            POST /compute | 403 | Project 37 is over a limit for [Resource class:MEMORY_MB is over limit of 9 due to current usage 8 and delta 4] | true
            POST /compute | 403 | Project 37 is over a limit for [Resource class:DISK_GB is over limit of 90 due to current usage 80 and delta 40] | true
            POST /compute | 403 | Project None is over a limit for [Resource server_group_members is over limit of 2 due to current usage 2 and delta 1] | false
            POST /network/v2.0/ports       | 409 | Quota exceeded for resources: ['port'].          | true
            POST /network/v2.0/floatingips | 409 | Quota exceeded for resources: ['floatingip'].    | true
            """)
    void aQuotaBacksOffTheGroupsThatShareIt(String call, int status, String words, boolean shared) {
        GroupRef other = new GroupRef("other", rig.addGroup("other", 0));
        fake.answer(call, Answer.error(status, "forbidden", words));

        CloudFailure failure = failureOf(() -> cloud.grow(group, request(2)));

        assertThat(failure).returns(Kind.QUOTA, CloudFailure::kind).returns(words, CloudFailure::message);
        assertThat(slice().definition().quotas()).contains(failure.quota());
        assertThat(slice(other).definition().quotas().contains(failure.quota())).isEqualTo(shared);
        assertThat(rig.leftovers()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            No valid host was found.                                          | STOCK_OUT
            Build of instance aborted: VolumeSizeExceedsAvailableQuota        | QUOTA
            Exceeded maximum number of retries. Exhausted all hosts available | REFUSED
            """)
    void aFailedBuildIsUnfilledAndSaysWhy(String fault, Kind kind) {
        fake.nova.faults.put("g", fault);

        cloud.grow(group, request(1));
        rig.settle();

        assertThat(slice().target()).isEqualTo(3);
        assertThat(slice().machines())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("drift")
                .isEqualTo(rig.running("g"));
        assertThat(slice().launchFailure().kind()).isEqualTo(kind);
        assertThat(slice().launchFailure().message()).endsWith(fault);
    }

    @Test
    void aFaultThatIsNotRecordedYetIsWaitedFor() {
        rig.addFailedLaunches("g", 1);
        server(2).json().remove("fault");
        assertThat(slice()).returns(1, Slice::unfilled).returns(null, Slice::launchFailure);

        time.advance(Duration.ofMinutes(1));

        assertThat(slice().launchFailure().message()).contains("no reason");
    }

    private JsonNode sent() {
        return fake.calls(CREATE).get(0).body().path("server");
    }
}
