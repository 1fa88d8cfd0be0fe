package io.plimsoll.cloud.openstack;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.Listing;
import io.plimsoll.cloud.openstack.FakeCall.Answer;
import io.plimsoll.model.cluster.Taint;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.SliceDefinition;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionsTest extends OnFake {

    @Test
    void derivesANodeFromFlavorImageAndVolume() {
        fake.architecture = "aarch64";

        NodeTemplate node =
                slice(with("'bootVolume': {'sizeGib': 100}")).definition().template();

        assertThat(node.allocatable().quantities())
                .isEqualTo(Map.of("cpu", "4", "memory", "15464Mi", "pods", "110", "ephemeral-storage", "85Gi"));
        assertThat(node.labels())
                .containsEntry("kubernetes.io/arch", "arm64")
                .containsEntry("node.kubernetes.io/instance-type", "m1.large")
                .containsEntry("topology.kubernetes.io/region", "RegionOne")
                .containsEntry("topology.cinder.csi.openstack.org/zone", "nova");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            resources:VGPU        | 1                  | 1
            pci_passthrough:alias | a100:2, my-gpu:1   | 3
            pci_passthrough:alias | connectx6:2        | 0
            """)
    void countsGpus(String key, String value, long gpus) {
        fake.nova.extraSpecs.put(key, value);

        assertThat(slice().definition().template().allocatable().gpus()).isEqualTo(gpus);
    }

    @Test
    void readsClusterAutoscalersTagsAsKopsWritesThem() {
        CloudGroup listed = listed(with("""
                'metadata': {'@label_kops.k8s.io_instancegroup': 'g', '@label_my_team': 'data',
                             '@taint_example.com_spot_pool': 'yes:NoSchedule', '@taint_odd': 'no effect',
                             '@resources_pods': '30', '@autoscaling-options_scaledownunneededtime': '2m'}""".replace("@", "k8s.io_cluster-autoscaler_node-template_")));

        NodeTemplate node = listed.slices().get(0).definition().template();
        assertThat(node.labels())
                .containsEntry("kops.k8s.io/instancegroup", "g")
                .containsEntry("my_team", "data");
        assertThat(node.taints()).containsExactly(new Taint("example.com/spot_pool", "yes", "NoSchedule"));
        assertThat(node.allocatable().get("pods")).isEqualTo(30);
        assertThat(listed.options().unneededFor()).hasMinutes(2);
    }

    @Test
    void theFingerprintChangesOnlyWithWhatIsLaunched() {
        String before = fingerprint("");
        cloud.grow(group, request(1));

        assertThat(fingerprint("'flavor': 'flavor-4', 'image': '" + FakeOpenstack.IMAGE + "'"))
                .isEqualTo(before);
        assertThat(Stream.of("", "'flavor': 'm1.small'", "'userData': 'new'", "'securityGroups': ['nodes']")
                        .map(this::fingerprint))
                .doesNotHaveDuplicates();
    }

    @Test
    void aStockOutIsSharedByFlavorAndZoneUnlessThePolicyIsStrict() {
        fake.nova.addServerGroup("strict", "anti-affinity");
        fake.nova.addServerGroup("soft", "soft-affinity");

        assertThat(stock("'serverGroup': 'soft'")).isEqualTo(stock(""));
        assertThat(Stream.of("", "'serverGroup': 'strict'", "'flavor': 'm1.small'", "'availabilityZone': 'b'")
                        .map(this::stock))
                .doesNotHaveDuplicates();
    }

    @Test
    void whatWasFoundStandsWhileGlanceIsDown() {
        SliceDefinition before = slice().definition();
        fake.answer("GET /image", Answer.of(503, ""));
        time.advance(Duration.ofMinutes(11));
        GroupRef unknown = with("'image': 'debian'");

        Listing listing = cloud.list(Set.of(group, unknown));

        assertThat(listing.groups().get(group).slices().get(0).definition()).isEqualTo(before);
        assertThat(listing.failures()).containsOnlyKeys(unknown);
    }

    @Test
    void aChangedFlavorIsSeenWithinTenMinutes() {
        slice();
        fake.nova.extraSpecs.put("resources:VGPU", "1");
        time.advance(Duration.ofMinutes(10));

        assertThat(slice().definition().template().allocatable().gpus()).isOne();
    }

    private String fingerprint(String fields) {
        return slice(with(fields)).definition().fingerprint();
    }

    private List<String> stock(String fields) {
        return slice(with(fields)).definition().stock();
    }
}
