package io.plimsoll.cloud.openstack;

import static io.plimsoll.cloud.openstack.OpenstackFixtures.failureOf;
import static io.plimsoll.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.DiscoveredGroup;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.openstack.client.OpenstackJson;
import io.plimsoll.cloud.openstack.settings.OpenstackAccount;
import io.plimsoll.cloud.openstack.settings.OpenstackServers;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.CloudFailure.Kind;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.Slice;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests the provider against real Keystone, Nova, Neutron and Glance. {@code .ci/openstack} runs it. */
class ProviderTrial {
    private final RealProject project = new RealProject();
    private Cloud cloud = open(project.withPassword("secret"));
    private GroupRef group = group("");

    @AfterEach
    void end() {
        cloud.close();
        project.close();
    }

    @Test
    void aKopsGroupGrowsOnceIsDiscoveredAndLeavesNothingBehind() {
        cloud = open(project.withApplicationCredential());
        project.addExternalNetwork();
        group = group(OpenstackFixtures.kops("g") + """
                , 'securityGroups': ['default'], 'networks': [{'network': 'private', 'subnet': 'nodes',
                    'allowedAddressPairs': ['100.96.0.0/11'], 'floatingNetwork': '%s'}]""".formatted(project.name));
        GrowRequest request = request(3);

        // On a slow machine one call may run out of time, and a repeated one makes only the rest.
        eventually(() -> {
            cloud.grow(group, request);
            assertThat(project.active()).hasSize(3);
        });

        assertThat(slice()).returns(3, Slice::target).returns(0, Slice::unfilled);
        assertThat(project.userData(slice().machines().get(0).id())).isEqualTo("#!/bin/sh\njoin --token=hush");
        assertThat(project.ports())
                .flatMap(port -> OpenstackJson.texts(port.path("tags")))
                .contains("KopsName=port-g-1", "KopsName=port-g-3");
        assertThat(project.floatingIps()).hasSize(3);
        DiscoveredGroup found = assertThat(cloud.discover()).singleElement().actual();
        assertThat(found.missing()).containsExactly("userData");
        assertThat(found.settings())
                .usingRecursiveComparison()
                .comparingOnlyFields("kops", "serverGroup", "flavor", "availabilityZone")
                .isEqualTo(group.settings());
        assertThat(((OpenstackServers) found.settings()).networks())
                .singleElement()
                .returns(List.of("100.96.0.0/11"), OpenstackServers.Network::allowedAddressPairs);

        for (Machine machine : slice().machines()) {
            cloud.remove(group, machine.id(), request.id());
            cloud.remove(group, machine.id(), request.id());
        }

        assertThat(slice().target()).isZero();
        assertNothingIsLeft();
    }

    @Test
    void aPasswordSignsInAndAWrongOneIsNamed() {
        assertThat(cloud.identity()).contains(project.name);
        assertThat(slice().definition().template().labels())
                .containsEntry("kubernetes.io/arch", "amd64")
                .containsEntry("node.kubernetes.io/instance-type", "m1.large");

        CloudFailure failure = failureOf(open(project.withPassword("wrong-secret"))::identity);

        assertThat(failure.kind()).isEqualTo(Kind.REFUSED);
        assertThat(failure.message()).contains("credential").doesNotContain("wrong-secret");
    }

    @ParameterizedTest
    @CsvSource({
        "cores, 2, Quota exceeded for cores",
        "server_group_members, 1, too many servers in group",
        "port, 1, Quota exceeded for resources"
    })
    void aQuotaThatIsMetPartWayKeepsWhatWasMade(String quota, int most, String words) {
        project.limit(quota, most);
        GrowRequest first = request(1);
        cloud.grow(group, first);
        eventually(() -> assertThat(project.active()).hasSize(1));

        cloud.grow(group, new GrowRequest(first.id(), "g", 0, 3, NodeTemplate.UNKNOWN));

        Slice slice = slice();
        assertThat(slice).returns(3, Slice::target).returns(2, Slice::unfilled);
        assertThat(slice.launchFailure().message()).contains(words);
        assertThat(slice.definition().quotas()).contains(slice.launchFailure().quota());
        cloud.trimUnfilled(group, "g");
        assertThat(slice().target()).isOne();
        assertThat(failureOf(() -> cloud.grow(group, request(1))).kind()).isEqualTo(Kind.QUOTA);
        assertThat(project.ports()).hasSize(1);
    }

    @Test
    void aRolloutToNewUserDataLeavesOnlyACurrentServer() {
        cloud.grow(group, request(1));
        eventually(() -> assertThat(project.active()).hasSize(1));
        Machine old = slice().machines().get(0);
        assertThat(old.drift()).isEqualTo(Drift.CURRENT);

        group = group("'userData': '#!/bin/sh\\njoin --version=2'");
        cloud.grow(group, request(1));
        eventually(() -> assertThat(project.active()).hasSize(2));
        assertThat(slice().machines())
                .extracting(machine -> machine.drift().state())
                .containsExactlyInAnyOrder(Drift.State.OUTDATED, Drift.State.CURRENT);
        cloud.remove(group, old.id(), UUID.randomUUID());

        eventually(
                () -> assertThat(slice().machines()).extracting(Machine::drift).containsExactly(Drift.CURRENT));
    }

    @Test
    void aStockOutIsShownAndCancelled() {
        group = group("'flavor': 'g1.large'");

        cloud.grow(group, request(2));

        Slice slice = eventually(
                this::slice,
                now -> assertThat(now).returns(2, Slice::unfilled).doesNotReturn(null, Slice::launchFailure));
        assertThat(slice.definition().template().allocatable().gpus()).isOne();
        assertThat(slice.launchFailure().kind()).isEqualTo(Kind.STOCK_OUT);
        assertThat(slice.launchFailure().message()).contains("No valid host was found");
        cloud.trimUnfilled(group, "g");
        assertNothingIsLeft();
    }

    @Test
    void aServerThatRanAndIsNowInErrorStaysAMachine() {
        cloud.grow(group, request(1));
        eventually(() -> assertThat(project.active()).hasSize(1));
        project.putInError(slice().machines().get(0).id());

        cloud.trimUnfilled(group, "g");

        assertThat(project.servers())
                .map(server -> OpenstackJson.text(server, "status"))
                .containsExactly("ERROR");
        assertThat(slice().machines()).singleElement().returns(false, Machine::deleting);
    }

    @Test
    void aWrongKeyNameIsRefusedInNovasWords() {
        group = group("'keyName': 'nobody'");

        CloudFailure failure = failureOf(() -> cloud.grow(group, request(1)));

        assertThat(failure.kind()).isEqualTo(Kind.REFUSED);
        assertThat(failure.message()).contains("Invalid key_name");
        assertNothingIsLeft();
    }

    private void assertNothingIsLeft() {
        eventually(() -> assertThat(project.servers()).isEmpty());
        assertThat(project.ports()).isEmpty();
        assertThat(project.floatingIps()).isEmpty();
    }

    private Slice slice() {
        GroupListing listing = cloud.list(Set.of(group));
        assertThat(listing.failures()).isEmpty();
        return listing.groups().get(group).slices().get(0);
    }

    private static GroupRef group(String fields) {
        return new GroupRef("g", OpenstackFixtures.servers("'serverGroup': 'g'", fields));
    }

    private static GrowRequest request(int count) {
        return new GrowRequest(UUID.randomUUID(), "g", 0, count, NodeTemplate.UNKNOWN);
    }

    private static Cloud open(OpenstackAccount account) {
        return OpenstackFixtures.open(account, Networks.DIRECT, Clock.systemUTC());
    }
}
