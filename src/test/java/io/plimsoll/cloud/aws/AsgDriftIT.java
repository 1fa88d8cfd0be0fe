package io.plimsoll.cloud.aws;

import static io.plimsoll.cloud.aws.FakeGroup.ZONE_A;
import static io.plimsoll.cloud.aws.Xml.fields;
import static io.plimsoll.model.group.Drift.State.CURRENT;
import static io.plimsoll.model.group.Drift.State.OUTDATED;
import static io.plimsoll.model.group.Drift.State.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.GroupRef;
import io.plimsoll.model.group.Drift;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AsgDriftIT extends AwsFixture {
    private static final String TEMPLATES = "DescribeLaunchTemplateVersions";

    @Test
    void aMachineFromANewerLatestVersionThanWasCachedIsCurrent() {
        group.launch.alias = "$Latest";
        group.add(ZONE_A);
        assertThat(states(ref)).containsExactly(CURRENT);

        group.launch.newVersion("ami-bottlerocket");
        group.add(ZONE_A);

        assertThat(states(ref)).containsExactly(OUTDATED, CURRENT);
        assertThat(why(0))
                .isEqualTo("It was launched from launch template lt-g version 1, and the group has lt-g version 2.");
    }

    @Test
    void aMachineBornJustAfterTheDefaultVersionWentBackIsCurrent() {
        group.launch.alias = "$Default";
        group.add(ZONE_A);
        group.launch.version = 2;
        group.add(ZONE_A);
        assertThat(states(ref)).containsExactly(OUTDATED, CURRENT);

        group.launch.version = 1;
        group.add(ZONE_A);

        assertThat(states(ref)).containsExactly(CURRENT, OUTDATED, CURRENT);
    }

    @Test
    void outdatedMachinesCostNoCallOnceTheyAreKnown() {
        group.launch.alias = "$Latest";
        IntStream.range(0, 5).forEach(i -> group.add(ZONE_A));
        group.launch.version++;

        for (int i = 0; i < 3; i++) {
            assertThat(states(ref)).hasSize(5).containsOnly(OUTDATED);
        }

        assertThat(aws.count(TEMPLATES)).isOne();
        assertThat(aws.count("DescribeInstanceRefreshes")).isOne();
    }

    @Test
    void aVersionThatCannotBeConfirmedIsUnknownAtTheCostOfOneCall() {
        group.launch.alias = "$Latest";
        group.add(ZONE_A);
        states(ref);
        group.launch.version++;
        group.add(ZONE_A);
        group.add(ZONE_A);
        aws.calls.clear();
        aws.refuse(TEMPLATES, FakeAwsError.broken());

        assertThat(states(ref)).containsExactly(CURRENT, UNKNOWN, UNKNOWN);
        assertThat(aws.count(TEMPLATES)).isOne();
    }

    @Test
    void aMissingPermissionIsNamed() {
        group.add(ZONE_A);
        group.launch.version++;
        aws.refuse(TEMPLATES, FakeAwsError.denied());

        assertThat(states(ref)).containsExactly(UNKNOWN);
        assertThat(why(0)).contains("lacks the permission ec2:" + TEMPLATES);
    }

    @Test
    void anOverrideWithItsOwnTemplateIsCurrentAndATypeThatIsNoLongerListedIsNot() {
        asg("arm", 0);
        group.launch.overrides = List.of(
                fields("InstanceType", "m5.xlarge"),
                fields(
                        "InstanceType",
                        "m6g.xlarge",
                        "LaunchTemplateSpecification",
                        fields("LaunchTemplateId", "lt-arm", "Version", "$Latest")));
        group.add(ZONE_A);
        FakeGroup.Member arm = group.add(ZONE_A);
        arm.type = "m6g.xlarge";
        arm.template = "lt-arm";
        group.add(ZONE_A).type = "r5.large";

        assertThat(states(ref)).containsExactly(CURRENT, CURRENT, OUTDATED);
        assertThat(why(2)).contains("r5.large");
    }

    @Test
    void anyTypeIsCurrentUnderInstanceRequirements() {
        group.launch.overrides = List.of(fields(
                "InstanceRequirements", fields("VCpuCount", fields("Min", 2), "MemoryMiB", fields("Min", 4096))));
        group.add(ZONE_A).type = "r5.large";

        assertThat(states(ref)).containsExactly(CURRENT);
    }

    @Test
    void anOverridesOwnImageCounts() {
        group.launch.overrides = List.of(fields("InstanceType", "m5.xlarge", "ImageId", "ami-bottlerocket"));
        group.add(ZONE_A);
        group.add(ZONE_A).image = "ami-bottlerocket";
        group.add(ZONE_A).image = null;

        assertThat(states(ref)).containsExactly(OUTDATED, CURRENT, UNKNOWN);
    }

    @Test
    void anImageParameterThatHasMovedOutdatesOnlyTheEarlierMachines() {
        group.launch.image = "resolve:ssm:/aws/service/eks/image_id";
        group.launch.parameterValue = "ami-1";
        group.add(ZONE_A);
        assertThat(states(ref)).containsExactly(CURRENT);

        group.launch.parameterValue = "ami-2";
        group.add(ZONE_A);

        assertThat(states(ref)).containsExactly(OUTDATED, CURRENT);
    }

    @Test
    void aMoveFromALaunchConfigurationToATemplateOutdatesAndAnAttachedMachineIsUnknown() {
        group.launch.asConfiguration = true;
        group.add(ZONE_A);
        group.add(ZONE_A).configuration = "earlier";
        group.add(ZONE_A).configuration = null;
        assertThat(states(ref)).containsExactly(CURRENT, OUTDATED, UNKNOWN);

        group.launch.asConfiguration = false;
        group.add(ZONE_A);

        assertThat(states(ref)).containsExactly(OUTDATED, OUTDATED, UNKNOWN, CURRENT);
    }

    @Test
    void aMachineThatARefreshLaunchedAheadOfTheGroupIsNotOutdated() {
        group.add(ZONE_A);
        states(ref);

        group.refresh = "InProgress";
        group.refreshesTo = fields("LaunchTemplate", fields("LaunchTemplateId", "lt-g", "Version", 2));
        group.add(ZONE_A).version = 2;

        assertThat(states(ref)).containsExactly(CURRENT, UNKNOWN);
        assertThat(listed(ref).cloudUpdates("g")).hasSize(1);
    }

    @Test
    void inEksAVersionWithTheSameImageMayHaveBeenAppliedInPlace() {
        GroupRef managed = nodeGroup("jobs", 1);
        FakeLaunch launch = rig.group("jobs").launch;

        launch.newVersion(launch.image);
        assertThat(states(managed)).containsExactly(UNKNOWN);

        launch.newVersion("ami-bottlerocket");
        assertThat(states(managed)).containsExactly(OUTDATED);
    }

    private List<Drift.State> states(GroupRef which) {
        return slice(which).machines().stream()
                .map(machine -> machine.drift().state())
                .toList();
    }

    private String why(int position) {
        return slice(ref).machines().get(position).drift().why();
    }
}
