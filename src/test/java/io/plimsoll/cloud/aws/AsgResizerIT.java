package io.plimsoll.cloud.aws;

import static io.plimsoll.cloud.aws.FakeGroup.ZONE_A;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.aws.settings.AwsAccount;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.Machine;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AsgResizerIT extends AwsFixture {
    @Test
    void growingNeverLowersWhatSomeoneElseHasRaised() {
        group.setDesired(7);

        grow(ref, 0, 2);

        assertThat(group.desired).isEqualTo(7);
    }

    @ParameterizedTest
    @CsvSource({
        "500, InternalFailure, UNKNOWN_OUTCOME",
        "503, ServiceUnavailable, UNKNOWN_OUTCOME",
        "408, RequestTimeout, UNKNOWN_OUTCOME",
        "400, Throttling, THROTTLED",
        "503, RequestLimitExceeded, THROTTLED",
        "400, ScalingActivityInProgress, THROTTLED",
        "500, ResourceContention, THROTTLED",
        "400, ValidationError, REFUSED",
        "403, AccessDenied, REFUSED",
        "403, ExpiredToken, REFUSED",
        "302, Found, REFUSED"
    })
    void sendsATerminationOnceAndSaysWhetherItMayHaveHappened(int status, String code, CloudFailure.Kind kind) {
        FakeGroup.Member victim = group.add(ZONE_A);
        aws.refuse("Terminate", new FakeAwsError(status, code, "In AWS's words"));

        CloudFailure failure = failureOf(() -> remove(ref, victim));

        assertThat(failure.kind()).isEqualTo(kind);
        assertThat(failure.message()).contains(code + ": In AWS's words");
        assertThat(aws.calls)
                .containsExactly(
                        "autoscaling:DescribeAutoScalingGroups", "autoscaling:TerminateInstanceInAutoScalingGroup");
    }

    @Test
    void doesNotSendAgainWhenTheConnectionBreaks() {
        group.add(ZONE_A);
        FakeGroup.Member victim = group.add(ZONE_A);
        aws.loseReplyToWrite(1);

        assertThat(failureOf(() -> remove(ref, victim)).kind()).isEqualTo(CloudFailure.Kind.UNKNOWN_OUTCOME);
        assertThat(group.desired).isOne();
    }

    @Test
    void aFailedReadBeforeAWriteLeavesNoDoubt() {
        aws.refuse("Describe", FakeAwsError.broken());

        assertThat(failureOf(() -> grow(ref, 0, 1)).kind()).isEqualTo(CloudFailure.Kind.THROTTLED);
    }

    @Test
    void aMachineThatGoesJustBeforeItsTerminationIsDoneButAGroupAtItsMinimumIsNot() {
        FakeGroup.Member gone = group.add(ZONE_A);
        FakeGroup.Member last = group.add(ZONE_A);
        aws.after = action -> group.members.remove(gone);
        remove(ref, gone);
        group.min = 2;

        assertThat(failureOf(() -> remove(ref, last)).message()).contains("desiredSize equals minSize");
    }

    @Test
    void aFailingMachineAtTheMinimumIsTerminatedWithoutLoweringTheSize() {
        FakeGroup.Member first = group.add(ZONE_A);
        FakeGroup.Member second = group.add(ZONE_A);
        group.min = 1;

        cloud.removeAtMinimum(ref, first.id, UUID.randomUUID());
        assertThat(group.desired).isOne();
        cloud.removeAtMinimum(ref, second.id, UUID.randomUUID());

        assertThat(group.desired).isOne();
        assertThat(group.members).noneMatch(member -> member.state.equals("InService"));
    }

    @Test
    void removesASurplusMachineWithoutLoweringTheSizeFurther() {
        List<FakeGroup.Member> kept = List.of(group.add(ZONE_A), group.add(ZONE_A));
        kept.forEach(member -> member.protectedFromScaleIn = true);
        group.setDesired(0);
        assertThat(slice(ref).target()).isEqualTo(2);
        assertThat(listed(ref).hazards().get(0).message()).contains("2 machines and a desired capacity of 0");

        remove(ref, kept.get(1));

        assertThat(group.live()).containsExactly(kept.get(0));
        assertThat(slice(ref).target()).isOne();
    }

    @Test
    void lowersTheSizeForARemovalWhileAwsHasLaunchedAhead() {
        FakeGroup.Member drained = group.add(ZONE_A);
        FakeGroup.Member atRisk = group.add(ZONE_A);
        group.capacityRebalance = true;
        listed(ref);
        group.launchAheadOf(atRisk, "");

        remove(ref, drained);

        assertThat(group.desired).isOne();
    }

    @Test
    void aMachineLaunchedAheadBecomesASurplusOnceProtectionHasHeldAwsUp() {
        FakeGroup.Member kept = group.add(ZONE_A);
        group.capacityRebalance = true;
        listed(ref);
        group.launchAheadOf(kept, "").state = "InService";
        protectAll();
        assertThat(slice(ref).target()).isOne();

        pass(121);

        assertThat(slice(ref).target()).isEqualTo(2);
    }

    @Test
    void aLoweredSizeIsASurplusInAGroupThatRebalancesToo() {
        group.add(ZONE_A);
        group.add(ZONE_A);
        group.capacityRebalance = true;
        protectAll();

        group.setDesired(1);

        assertThat(slice(ref).target()).isEqualTo(2);
    }

    @Test
    void refusesToResizeAWeightedGroup() {
        group.extra = new Object[] {"DesiredCapacityType", "vcpu"};

        assertThat(failureOf(() -> grow(ref, 0, 1)).kind()).isEqualTo(CloudFailure.Kind.REFUSED);
        assertThat(group.desired).isZero();
    }

    /** Giving up takes three calls. The machine that comes is never counted on to survive, since it runs nothing yet. */
    @ParameterizedTest(name = "before call {0}")
    @ValueSource(ints = {1, 2, 3})
    void givingUpSparesEveryRunningMachineWheneverAnotherArrives(int call) {
        List<FakeGroup.Member> busy =
                Stream.generate(() -> group.add(ZONE_A)).limit(6).toList();
        group.setDesired(8);
        protectAll();
        aws.calls.clear();
        aws.before = action -> {
            if (aws.calls.size() == call) {
                group.add(ZONE_A);
                group.desired--;
            }
        };

        catchThrowableOfType(CloudException.class, () -> cloud.trimUnfilled(ref, "g"));
        protectAll();
        cloud.trimUnfilled(ref, "g");
        rig.settle();

        assertThat(aws.calls).hasSizeGreaterThanOrEqualTo(call);
        assertThat(group.live()).containsAll(busy).hasSize(group.desired).hasSizeLessThan(8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Pending:Wait", "Hibernating"})
    void givesUpNothingWhileAMachineCannotBeProtected(String state) {
        group.add(ZONE_A).state = state;
        group.setDesired(3);

        assertThat(failureOf(() -> cloud.trimUnfilled(ref, "g")).kind()).isEqualTo(CloudFailure.Kind.THROTTLED);
        assertThat(group.desired).isEqualTo(3);
    }

    @Test
    void givesUpNothingWhileAMachineIsUnprotectedAndProtectsNoneItself() {
        group.add(ZONE_A);
        group.setDesired(3);

        assertThat(failureOf(() -> cloud.trimUnfilled(ref, "g")).message()).contains("not protected yet");
        assertThat(group.desired).isEqualTo(3);
        assertThat(aws.calls).doesNotContain("SetInstanceProtection");
    }

    @Test
    void givesUpNoMoreThanTheGroupsMinimumAllows() {
        group.min = 2;
        group.setDesired(5);

        cloud.trimUnfilled(ref, "g");

        assertThat(group.desired).isEqualTo(2);
    }

    @Test
    void protectsInBatchesAndPassesOverMachinesThatHaveLeft() {
        List<String> ids =
                Stream.generate(() -> group.add(ZONE_A).id).limit(120).toList();
        FakeGroup.Member other = group.add(ZONE_A);
        group.terminate(group.members.get(0), true);

        cloud.protect(ref, "g", ids, true);
        assertThat(slice(ref).machines())
                .filteredOn(Machine::unprotected)
                .map(Machine::id)
                .containsExactly(other.id);
        assertThat(aws.count("SetInstanceProtection")).isEqualTo(3);

        cloud.protect(ref, "g", ids, false);
        assertThat(group.live()).noneMatch(member -> member.protectedFromScaleIn);
    }

    private void protectAll() {
        cloud.protect(ref, "g", group.live().stream().map(member -> member.id).toList(), true);
    }

    @Test
    void namesThePermissionThatAwsSaysIsMissing() {
        var role = new AwsAccount.AssumeRole(FakeAccount.ROLE, "agreed");
        Cloud assuming = rig.open(
                new AwsAccount(
                        "eu-west-1", "test", "test", null, role, null, aws.url().toString(), null),
                Networks.DIRECT);
        aws.refuse(
                "AssumeRole",
                new FakeAwsError(
                        403,
                        "AccessDenied",
                        "User: pod is not authorized to perform: sts:TagSession on resource: " + FakeAccount.ROLE));

        assertThat(failureOf(assuming::identity).message())
                .startsWith("The account lacks the permission sts:TagSession.");
    }
}
