package io.plimsoll.cloud.aws;

import static io.plimsoll.cloud.aws.FakeGroup.ZONE_A;
import static io.plimsoll.cloud.aws.FakeGroup.ZONE_B;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.aws.settings.AwsAsg;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the whole engine on a fake account. */
class AwsScalingIT {
    private static final String ADDRESS = "vpc.amazonaws.com/PrivateIPv4Address";

    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");
    private final AwsRig rig = new AwsRig(world.clock(), false);

    @BeforeEach
    void useRig() {
        world.use(rig);
    }

    @AfterEach
    void closeRig() {
        rig.close();
    }

    @Test
    void growsAManagedGroupFromZeroOnlyForPodsThatTolerateItsTaint() {
        cluster.group("jobs", 0, 3, rig.addNodeGroup("jobs", 0));
        rig.group("jobs").launchTakes = Duration.ofMinutes(1);
        rig.nodeGroup("jobs")
                .putAll(Map.of(
                        "labels",
                        Map.of("role", "jobs"),
                        "taints",
                        List.of(Map.of("key", "jobs", "effect", "NO_SCHEDULE"))));

        assertThat(sizesAfter(app("intolerant").cpu(1).selecting("role", "jobs"), "jobs"))
                .containsExactly(0);
        assertThat(whyPending("intolerant")).contains("jobs:NoSchedule");
        assertThat(sizesAfter(app("job").cpu(1).selecting("role", "jobs").tolerating("jobs"), "jobs"))
                .containsExactly(1);
    }

    @Test
    void growsFromZeroForAsMuchStorageAsTheRootDiskHas() {
        slowGroup("g").launch.disks = Map.of("/dev/xvda", 100);

        assertThat(sizesAfter(app("huge").requesting("ephemeral-storage", 200L << 30), "g"))
                .containsExactly(0);
        assertThat(whyPending("huge")).contains("ephemeral-storage");
        assertThat(sizesAfter(app("modest").requesting("ephemeral-storage", 30L << 30), "g"))
                .containsExactly(1);
    }

    @Test
    void growsAWindowsGroupFromZeroWithoutChargingItLinuxDaemons() {
        register("lin", 1, 3, 1);
        slowGroup("win").launch.image = "ami-windows";
        cluster.sandbox()
                .pods()
                .addDaemonSet(app("agent")
                        .cpu(2)
                        .selecting("kubernetes.io/os", "linux")
                        .daemon());

        Workload pod = big("iis")
                .selecting("kubernetes.io/os", "windows")
                .selecting("node.kubernetes.io/windows-build", "10.0.20348")
                .requesting(ADDRESS, 1);

        assertThat(sizesAfter(pod, "lin", "win")).containsExactly(1, 1);
    }

    @ParameterizedTest
    @CsvSource({"arm64, 0, 1", "amd64, 1, 0"})
    void growsTheGroupOfAPodsArchitectureThoughNoneIsDeclared(String architecture, int x86, int arm) {
        slowGroup("x86");
        slowGroup("arm").launch.type = "m6g.xlarge";

        assertThat(sizesAfter(big("job").selecting("kubernetes.io/arch", architecture), "x86", "arm"))
                .containsExactly(x86, arm);
    }

    @ParameterizedTest
    @CsvSource({
        "There is no Spot capacity available that matches your request., 3",
        "Max spot instance count exceeded., 1"
    })
    void fallsBackFromSpotToOnDemandAndTriesNoGroupTwice(String error, int spotGroupsTried) {
        List<String> types = List.of("m5.xlarge", "m5a.xlarge", "m6i.xlarge");
        for (String type : types) {
            register(type, 0, 5, 0).priority(1 + types.indexOf(type));
            FakeGroup spot = rig.group(type);
            spot.launch.type = type;
            spot.launch.spot = true;
            spot.launchError = error;
            spot.launchTakes = Duration.ofSeconds(10);
        }
        register("od", 0, 5, 0);
        Workload job = cluster.deploy(big("job"), 2);

        world.minutes(2);

        assertThat(cluster.ready(job)).isEqualTo(2);
        assertThat(rig.group("od").desired).isEqualTo(2);
        assertThat(types).allMatch(type -> rig.group(type).desired == 0);
        assertThat(cluster.operations(ActionType.GROW))
                .map(grow -> grow.target().slice())
                .doesNotHaveDuplicates()
                .hasSize(spotGroupsTried + 1)
                .endsWith("od");
    }

    @Test
    void keepsZonesEvenWhileAwsWouldRebalanceThem() {
        AwsAsg settings = rig.addAsg("g", 0);
        FakeGroup group = rig.group("g");
        group.zones = List.of(ZONE_A, ZONE_B);
        List<FakeGroup.Member> members =
                Stream.of(ZONE_A, ZONE_A, ZONE_B, ZONE_B).map(group::add).toList();
        members.forEach(member -> cluster.sandbox()
                .nodes()
                .add(
                        member.id,
                        member.machine().providerId(),
                        GroupFixture.labelled(GroupFixture.NODE, Node.ZONE_LABEL, member.zone),
                        Duration.ZERO));
        cluster.policy(policy -> policy.noUnneededWait().parallelDrains(5)).group("g", 1, 6, settings);
        cluster.fill(members.get(0).id, members.get(1).id);

        world.minutes(1);
        assertThat(group.live()).hasSize(3).containsAll(members.subList(0, 2));
        assertThat(cluster.latest().why(group.live().get(2).id)).contains(ReasonCode.ZONE_REBALANCING);

        group.suspended.add("AZRebalance");
        world.minutes(1);
        assertThat(group.live()).isEqualTo(members.subList(0, 2));
    }

    @ParameterizedTest(name = "with a restart: {0}")
    @ValueSource(booleans = {false, true})
    void aMachineThatNeverJoinedLowersTheSizeOnceThoughItStaysListedAsInService(boolean restart) {
        register("g", 0, 9, 4);
        FakeGroup group = rig.group("g");
        List<FakeGroup.Member> busy = group.live();
        cluster.fill(busy.stream().map(member -> member.id).toArray(String[]::new));
        FakeGroup.Member stray = group.add(ZONE_A);
        stray.joins = false;
        rig.slowDeletions(true);
        rig.aws.after = action -> stray.state = "InService";
        world.interceptor().beforeFirst("remove", () -> rig.loseReplyToWrite(1));

        world.until(rig::lostAReply);
        if (restart) {
            world.restartAfter(Duration.ofSeconds(5));
        }
        world.minutes(2);
        rig.slowDeletions(false);
        world.seconds(30);

        assertThat(group.members).isEqualTo(busy);
        assertThat(group.desired).isEqualTo(4);
    }

    @Test
    void busyMachinesSurviveALaunchThatSucceedsJustAsItIsGivenUp() {
        register("g", 0, 9, 6);
        List<Machine> busy = rig.running("g");
        cluster.fill(busy.stream().map(Machine::id).toArray(String[]::new));
        rig.addFailedLaunches("g", 1);
        rig.launchJustBeforeShrinking("g");

        world.minutes(1);

        assertThat(rig.launched("g")).isEqualTo(7);
        assertThat(rig.running("g")).isEqualTo(busy);
    }

    @Test
    void aHundredClustersOfFourManagedGroupsShareAFewCallsAndTakeNoThrottledReadForEmpty() {
        List<ClusterFixture> clusters =
                IntStream.range(0, 100).mapToObj(i -> world.cluster("c" + i)).toList();
        for (int i = 0; i < 400; i++) {
            int size = i == 0 ? 1 : 0;
            clusters.get(i / 4).group("g" + i, size, 3, rig.addNodeGroup("g" + i, size));
        }
        world.until(() -> rig.aws.count("LaunchTemplateVersions") == 400);
        world.seconds(10);
        rig.aws.calls.clear();

        world.seconds(60);
        assertThat(rig.aws.count("DescribeAutoScalingGroups")).isEqualTo(6 * 4);
        assertThat(rig.aws.count("DescribeInstanceStatus")).isOne();
        assertThat(rig.aws.calls).hasSizeLessThanOrEqualTo(6 * (4 + 2) + 2);

        Workload job = clusters.get(99).deploy(big("job"), 1);
        world.until(() -> clusters.get(99).ready(job) == 1);
        assertThat(rig.aws.count("SetDesiredCapacity")).isOne();

        rig.throttle(true);
        world.seconds(11);
        assertThat(clusters.get(0).latest().condition("g0", "Listed").reason()).isEqualTo(ReasonCode.LISTING_FAILED);
        assertThat(clusters.get(0).latest().group("g0").sizes().ready()).isOne();
        assertThat(world.interceptor().count("grow")).isOne();
    }

    private GroupFixture register(String name, int min, int max, int running) {
        return cluster.group(name, min, max, rig.addAsg(name, running));
    }

    /** Registers an empty group whose machines do not arrive during the test. */
    private FakeGroup slowGroup(String name) {
        register(name, 0, 3, 0);
        rig.group(name).launchTakes = Duration.ofMinutes(5);
        return rig.group(name);
    }

    private List<Integer> sizesAfter(Workload pod, String... groups) {
        cluster.deploy(pod, 1);
        world.seconds(15);
        return Stream.of(groups).map(name -> rig.group(name).desired).toList();
    }

    private String whyPending(String workload) {
        return cluster.latest().pending(workload).reasons().stream()
                .map(Reason::message)
                .collect(Collectors.joining(" "));
    }

    @Test
    void drainsTheSurplusWhenTheMaximumIsLoweredInAwsFirst() {
        register("g", 0, 9, 4);
        FakeGroup group = rig.group("g");
        List<FakeGroup.Member> busy = group.live().subList(0, 2);
        cluster.fill(busy.get(0).id, busy.get(1).id);
        world.seconds(15);

        group.max = 2;
        group.setDesired(2);
        world.minutes(2);

        assertThat(group.members).isEqualTo(busy);
        assertThat(group.desired).isEqualTo(2);
        assertThat(cluster.operations(ActionType.DRAIN)).hasSize(2);
    }
}
