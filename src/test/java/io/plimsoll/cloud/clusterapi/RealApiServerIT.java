package io.plimsoll.cloud.clusterapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudNetwork;
import io.plimsoll.cloud.DiscoveredGroup;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.account.Clouds;
import io.plimsoll.cloud.price.PriceSettings;
import io.plimsoll.cloud.transport.CallRateLimiter;
import io.plimsoll.kubernetes.CustomObjects;
import io.plimsoll.kubernetes.InstallationId;
import io.plimsoll.kubernetes.client.Fabric8Connector;
import io.plimsoll.kubernetes.kubeconfig.Kubeconfig;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.Slice;
import io.plimsoll.testing.controlplane.ControlPlane;
import io.plimsoll.testing.controlplane.ControlPlaneExtension;
import io.plimsoll.testing.controlplane.KubeconfigText;
import io.plimsoll.testing.controlplane.Role;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the provider on a real API server, under the role in {@code deploy/rbac}. */
@ExtendWith(ControlPlaneExtension.class)
class RealApiServerIT {
    @AutoClose
    private final Fabric8Connector connector = new Fabric8Connector(new InstallationId("test"));

    private final ControlPlane plane;
    private final RealStore store;
    private final FakeControllers controllers;

    RealApiServerIT(ControlPlane plane) {
        this.plane = plane;
        this.store = new RealStore(plane);
        this.controllers = new FakeControllers(store);
    }

    @ParameterizedTest
    @ValueSource(strings = {ClusterApiGroup.DEPLOYMENT, ClusterApiGroup.POOL})
    void discoversGrowsFromZeroAndRemovesTheNamedMachineOnce(String kind) {
        GroupRef group = new GroupRef("g", controllers.add("management", kind, "default", "g", 0));
        Cloud cloud = open(plane.kubeconfig(Role.CLUSTER_API), Networks.DIRECT);
        assertThat(cloud.discover())
                .map(DiscoveredGroup::settings)
                .singleElement()
                .isEqualTo(group.settings());
        Slice empty = slice(cloud, group);
        assertThat(empty.definition().template().allocatable().get("cpu")).isEqualTo(4000);

        cloud.grow(group, new GrowRequest(UUID.randomUUID(), empty.name(), 0, 3, NodeTemplate.UNKNOWN));
        controllers.settle();
        List<Machine> machines = controllers.running("g");
        cloud.remove(group, machines.get(1).id(), UUID.randomUUID());
        cloud.remove(group, machines.get(1).id(), UUID.randomUUID());
        controllers.settle();
        cloud.remove(group, machines.get(1).id(), UUID.randomUUID());

        assertThat(controllers.running("g")).containsExactly(machines.get(0), machines.get(2));
        assertThat(slice(cloud, group).machines()).map(Machine::deleting).containsExactly(false, true, false);
        assertThat(slice(cloud, group).target()).isEqualTo(2);
    }

    @Test
    void aWriteFromAnOldReadingIsNotCarriedOut() {
        controllers.add(null, ClusterApiGroup.DEPLOYMENT, "default", "g", 1);
        CustomObjects objects = connector.customObjects(
                Kubeconfig.read(plane.kubeconfig(Role.CLUSTER_API), null, null).access());
        CapiClient api = new CapiClient(() -> objects, new CallRateLimiter(1000), Clock.systemUTC());
        Supplier<CapiGroup> read = () -> CapiGroupReader.read(api, "", Set.of(ClusterApiGroup.DEPLOYMENT))
                .get(0);
        CapiGroup old = read.get();

        assertThat(List.of(api.scale(old, 2), api.scale(old, 0))).containsExactly(true, false);
        CapiMachine machine = old.members().get(0);
        assertThat(api.annotate(machine, CapiMachine.DELETE_ANNOTATION, "x")).isTrue();
        assertThat(api.annotate(machine, CapiMachine.DELETE_ANNOTATION, null)).isFalse();

        assertThat(read.get().replicas()).isEqualTo(2);
        assertThat(controllers.marked()).hasSize(1);
        api.annotate(read.get().members().get(0), CapiMachine.DELETE_ANNOTATION, null);
        assertThat(controllers.marked()).isEmpty();
    }

    @Test
    void namesAWrongTokenAndAMissingPermissionAndTrustsTheAccountsAuthority() {
        String wrong =
                KubeconfigText.server(plane.url()).user("token", "wrong-secret").text();

        assertThatThrownBy(open(wrong, Networks.DIRECT)::identity).hasMessageContaining("not signed by a trusted");
        assertThatThrownBy(open(wrong, new CloudNetwork(null, plane.authority().certificate()))::identity)
                .hasMessageContaining("does not accept the credentials")
                .hasMessageNotContaining("wrong-secret");
        assertThatThrownBy(open(plane.kubeconfig(Role.OBSERVE), Networks.DIRECT)::identity)
                .hasMessageContaining("lacks the permission to list machine");
    }

    private Cloud open(String kubeconfig, CloudNetwork network) {
        AccountConfig account = new AccountConfig(
                UUID.randomUUID(),
                "management",
                1,
                new ClusterApiAccount(kubeconfig, null, null),
                network,
                1000,
                PriceSettings.DEFAULT);
        return new Clouds(List.of(new ClusterApiFactory(connector, Clock.systemUTC())), Clock.systemUTC())
                .openTemporary(account);
    }

    private static Slice slice(Cloud cloud, GroupRef group) {
        GroupListing listing = cloud.list(Set.of(group));
        assertThat(listing.failures()).isEmpty();
        return listing.groups().get(group).slices().get(0);
    }
}
