package io.plimsoll.cloud.aws;

import static io.plimsoll.cloud.aws.FakeGroup.ZONE_A;
import static io.plimsoll.cloud.aws.FakeGroup.ZONE_B;
import static io.plimsoll.cloud.aws.Xml.fields;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.GroupRef;
import io.plimsoll.model.cluster.Node;
import io.plimsoll.model.cluster.Resources;
import io.plimsoll.model.cluster.Taint;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.model.policy.ScaleDownOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DerivedTemplatesTest extends AwsFixture {
    private static final String TYPE = "node.kubernetes.io/instance-type";

    @Test
    void takesReservationsOffTheMachineAndLabelsItsPlace() {
        NodeTemplate template = template(ref);

        assertThat(template.allocatable().quantities())
                .isEqualTo(Map.of("cpu", "3920m", "memory", "14571Mi", "pods", "58", "ephemeral-storage", "17Gi"));
        assertThat(template.labels())
                .isEqualTo(Map.of(
                        "kubernetes.io/os",
                        "linux",
                        "kubernetes.io/arch",
                        "amd64",
                        TYPE,
                        "m5.xlarge",
                        "topology.kubernetes.io/region",
                        "eu-west-1",
                        "topology.kubernetes.io/zone",
                        ZONE_A,
                        "topology.ebs.csi.aws.com/zone",
                        ZONE_A));
    }

    @Test
    void promisesNoZoneForAGroupThatSpansSeveral() {
        group.zones = List.of(ZONE_B, ZONE_A);

        SliceDefinition definition = slice(ref).definition();

        assertThat(definition.template().labels().keySet()).noneMatch(label -> label.endsWith("/zone"));
        assertThat(definition.zones()).map(zone -> zone.get(Node.ZONE_LABEL)).containsExactly(ZONE_A, ZONE_B);
    }

    @Test
    void countsGpusAndTakesTheirOwnThreshold() {
        group.launch.type = "g4dn.xlarge";
        group.tags.put(TAG + "autoscaling-options/scaledownutilizationthreshold", "0.6");
        group.tags.put(TAG + "autoscaling-options/scaledowngpuutilizationthreshold", "0.3");
        group.tags.put(TAG + "autoscaling-options/scaledownunneededtime", "2m0s");

        assertThat(template(ref).allocatable().get("nvidia.com/gpu")).isOne();
        assertThat(listed(ref).options()).isEqualTo(new ScaleDownOptions(0.3, Duration.ofMinutes(2), null));
    }

    @Test
    void promisesOnlyWhatEveryOneOfSeveralTypesHas() {
        group.launch.anyOf("c5.2xlarge", "r5.large", "g4dn.xlarge", "z9.unheard-of");

        NodeTemplate template = template(ref);

        assertThat(template.allocatable().quantities())
                .contains(Map.entry("cpu", "1930m"), Map.entry("memory", "14571Mi"), Map.entry("pods", "29"))
                .doesNotContainKey("nvidia.com/gpu");
        assertThat(template.labels()).doesNotContainKey(TYPE).containsEntry("kubernetes.io/arch", "amd64");
    }

    @Test
    void takesTheMinimumsWhereTypesArePickedByAttributes() {
        group.launch.overrides = List.of(fields(
                "InstanceRequirements", fields("VCpuCount", fields("Min", 8), "MemoryMiB", fields("Min", 32768))));

        SliceDefinition definition = slice(ref).definition();

        assertThat(definition.template().allocatable().get(Resources.CPU)).isEqualTo(7910);
        assertThat(definition.template().labels()).doesNotContainKey(TYPE).containsEntry("kubernetes.io/arch", "amd64");
        assertThat(definition.stock()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "ami-linux, /dev/xvda, 89Gi",
        "ami-linux, /dev/xvdf, 17Gi",
        "ami-bottlerocket, /dev/xvdb, 89Gi",
        "ami-bottlerocket, /dev/xvda, 17Gi",
        "ami-deregistered, /dev/sda1, 89Gi",
        "resolve:ssm:/latest, /dev/xvda, 89Gi"
    })
    void measuresTheDiskThatPodsUse(String image, String device, String storage) {
        group.launch.image = image;
        group.launch.disks = Map.of(device, 100);

        assertThat(template(ref).allocatable().quantities()).containsEntry("ephemeral-storage", storage);
    }

    @Test
    void readsALaunchConfiguration() {
        group.launch.asConfiguration = true;
        group.launch.type = "m6g.xlarge";
        group.launch.spot = true;
        group.launch.disks = Map.of("/dev/xvda", 50);

        assertThat(template(ref).labels()).containsEntry("kubernetes.io/arch", "arm64");
        assertThat(template(ref).allocatable().quantities()).containsEntry("ephemeral-storage", "44Gi");
        assertThat(slice(ref).definition().spot()).isTrue();
    }

    @Test
    void honoursClusterAutoscalersTagsAndSkipsThoseThatAreMalformed() {
        group.tags.putAll(Map.of(
                TAG + "label/example.com/team",
                "data",
                TAG + "taint/dedicated",
                "data:NoSchedule",
                TAG + "taint/bare",
                ":NoExecute",
                TAG + "taint/broken",
                "data",
                TAG + "resources/memory",
                " 12Gi ",
                TAG + "resources/cpu",
                "many"));

        NodeTemplate template = template(ref);

        assertThat(template.labels()).containsEntry("example.com/team", "data");
        assertThat(template.taints())
                .map(Taint::toString)
                .containsExactly("bare:NoExecute", "dedicated=data:NoSchedule");
        assertThat(template.allocatable().quantities())
                .contains(Map.entry("memory", "12Gi"), Map.entry("cpu", "3920m"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readsTheKubeletsFlagsFromUserDataAndGuessesNoVariable(boolean packed) throws IOException {
        byte[] script = """
                #!/bin/bash\r
                # --node-labels=old=one\r
                /etc/eks/bootstrap.sh prod --use-max-pods false --kubelet-extra-args \\\r
                  '--node-labels=role=ci,zone=$ZONE --register-with-taints="ci=yes:NoSchedule" --max-pods=110'\r
                """.getBytes(StandardCharsets.UTF_8);
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
            out.write(script);
        }
        group.launch.userData = packed ? zipped.toByteArray() : script;

        NodeTemplate template = template(ref);

        assertThat(template.labels()).containsEntry("role", "ci").doesNotContainKeys("zone", "old");
        assertThat(template.taints()).map(Taint::toString).containsExactly("ci=yes:NoSchedule");
        assertThat(template.allocatable().get(Resources.PODS)).isEqualTo(110);
    }

    @ParameterizedTest(name = "named as an Auto Scaling group: {0}")
    @ValueSource(booleans = {false, true})
    void whatEksSaysWinsOverTags(boolean asAsg) {
        GroupRef managed = nodeGroup("jobs", 0);
        FakeGroup asg = rig.group("jobs");
        asg.launch.type = "m5.4xlarge";
        asg.tags.putAll(Map.of(TAG + "label/role", "stale", TAG + "resources/memory", "1Gi"));
        rig.nodeGroup("jobs")
                .putAll(Map.of(
                        "labels", Map.of("role", "jobs"),
                        "taints", List.of(Map.of("key", "jobs", "effect", "PREFER_NO_SCHEDULE")),
                        "tags", Map.of(TAG + "resources/memory", "50Gi"),
                        "capacityType", "SPOT"));

        SliceDefinition definition = slice(asAsg ? new GroupRef("jobs", new AwsAsg("main", asg.name)) : managed)
                .definition();

        assertThat(definition.template().labels())
                .containsAllEntriesOf(Map.of(
                        "role",
                        "jobs",
                        "eks.amazonaws.com/nodegroup",
                        "jobs",
                        "eks.amazonaws.com/capacityType",
                        "SPOT"));
        assertThat(definition.template().taints()).containsExactly(new Taint("jobs", "", Taint.PREFER_NO_SCHEDULE));
        assertThat(definition.template().allocatable().quantities())
                .contains(Map.entry("memory", "50Gi"), Map.entry("pods", "110"));
        assertThat(definition.spot()).isTrue();
    }

    @Test
    void copiedTagsDoNotMakeAGroupPartOfEks() {
        nodeGroup("jobs", 0);
        group.tags.putAll(rig.group("jobs").tags);

        assertThat(template(ref).labels()).doesNotContainKey("eks.amazonaws.com/nodegroup");
    }

    @Test
    void theFingerprintFollowsWhatIsLaunchedAndNotTheSize() {
        group.launch.alias = "$Latest";
        String first = slice(ref).definition().fingerprint();
        group.add(ZONE_A);
        group.max = 9;
        group.tags.put("owner", "finance");
        pass(90);
        assertThat(slice(ref).definition().fingerprint()).isEqualTo(first);

        group.launch.version++;
        for (int seconds = 0; seconds < 90; seconds += 10) {
            pass(10);
            slice(ref);
        }

        assertThat(slice(ref).definition().fingerprint()).isNotEqualTo(first);
    }

    @Test
    void sharesStockAndQuotasOnlyWithGroupsThatCompeteForThem() {
        List<GroupRef> others = Stream.of("spot", "elsewhere", "gpu", "mixed")
                .map(name -> asg(name, 0))
                .toList();
        rig.group("spot").launch.spot = true;
        rig.group("elsewhere").zones = List.of(ZONE_B);
        rig.group("gpu").launch.type = "g4dn.xlarge";
        rig.group("mixed").launch.anyOf("m5.xlarge");
        rig.group("mixed").launch.onDemandShare = 50;

        SliceDefinition own = slice(ref).definition();

        assertThat(others)
                .filteredOn(other -> slice(other).definition().stock().containsAll(own.stock()))
                .map(GroupRef::name)
                .containsExactly("mixed");
        assertThat(others)
                .filteredOn(other -> slice(other).definition().quotas().containsAll(own.quotas()))
                .map(GroupRef::name)
                .containsExactly("elsewhere", "mixed");
    }
}
