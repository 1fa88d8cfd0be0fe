package io.plimsoll.cloud.aws;

import static io.plimsoll.cloud.aws.FakeGroup.ZONE_A;
import static io.plimsoll.cloud.aws.Xml.fields;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.QueueMessage;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.InterruptionNotice.GroupReplacement;
import io.plimsoll.model.group.InterruptionNotice.Kind;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.reason.ReasonCode;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolledNoticesIT extends AwsFixture {
    private static final String SPOT = "DescribeSpotInstanceRequests";
    private static final String STATUS = "DescribeInstanceStatus";
    private final FakeGroup.Member member = group.add(ZONE_A);
    private final Instant inNineDays = time.instant().plus(Duration.ofDays(9));

    @ParameterizedTest
    @CsvSource({
        "marked-for-termination, false, , AFTERWARDS",
        "marked-for-stop, true, , AHEAD",
        "marked-for-termination, true, Launch, NEVER",
        "marked-for-termination, false, ReplaceUnhealthy, NEVER"
    })
    void theNextListingShowsAMarkedSpotInstanceAndWhetherItsGroupReplacesIt(
            String status, boolean rebalances, String suspended, GroupReplacement replacement) {
        group.launch.spot = true;
        group.capacityRebalance = rebalances;
        Optional.ofNullable(suspended).ifPresent(group.suspended::add);
        mark("fulfilled");
        assertThat(notice()).isNull();

        mark(status);
        pass(10);

        assertThat(notice())
                .isEqualTo(new InterruptionNotice(
                        Kind.SPOT_INTERRUPTION,
                        "AWS is taking back the spot instance " + member.id + ".",
                        member.spotStatusAt.plusSeconds(120),
                        replacement));
        assertThat(cloud.list(Set.of(ref)).groups().get(ref).replacement()).isEqualTo(replacement);
    }

    @Test
    void aSpotNoticeOutlastsItsMarkButNotForEver() {
        group.launch.spot = true;
        mark("marked-for-termination");
        notice();

        mark("instance-terminated-no-capacity");
        pass(150);
        assertThat(notice()).isNotNull();

        pass(300);
        assertThat(notice()).isNull();
    }

    @Test
    void aMinuteOfListingsCostsOneCallForEventsAndSixForSpotOnlyIfAGroupHasSpotMachines() {
        Set<GroupRef> groups = new HashSet<>(Set.of(ref, asg("empty", 0)));
        rig.group("empty").launch.spot = true;
        listForAMinute(groups);
        assertThat(List.of(aws.count(STATUS), aws.count(SPOT))).containsExactly(1L, 0L);

        for (String name : List.of("a", "b", "c")) {
            groups.add(asg(name, 2));
            rig.group(name).launch.anyOf("m5.xlarge");
            rig.group(name).launch.onDemandShare = 50;
        }
        aws.calls.clear();
        listForAMinute(groups);
        assertThat(List.of(aws.count(STATUS), aws.count(SPOT))).containsExactly(1L, 6L);
    }

    @ParameterizedTest
    @CsvSource({"instance-retirement, AFTERWARDS", "instance-stop, AFTERWARDS", "system-reboot, NEVER"})
    void aScheduledEventCarriesItsTime(String code, GroupReplacement replacement) {
        group.capacityRebalance = true;
        schedule("system-maintenance", "Later", inNineDays.plusSeconds(1));
        schedule(code, "Degraded hardware", inNineDays);

        assertThat(notice())
                .returns(Kind.SCHEDULED_EVENT, InterruptionNotice::kind)
                .returns(inNineDays, InterruptionNotice::goesAt)
                .returns(replacement, InterruptionNotice::replacement);
    }

    @ParameterizedTest
    @CsvSource({"[Completed] Reboot, 0", "[Canceled] Reboot, 0", "Reboot, 10"})
    void anEventThatIsOverIsWithdrawn(String description, int daysLater) {
        schedule("system-reboot", "Reboot", inNineDays);
        assertThat(notice()).isNotNull();

        member.events.clear();
        schedule("system-reboot", description, inNineDays);
        time.advance(Duration.ofDays(daysLater).plusMinutes(1));

        assertThat(notice()).isNull();
    }

    @Test
    void aFailedPollWithdrawsNothingAndIsReportedOnlyIfItLasts() {
        schedule("instance-stop", "", inNineDays);
        notice();
        aws.refuse(STATUS, FakeAwsError.throttled());

        pass(60);
        assertThat(listed(ref).hazards()).isEmpty();
        pass(120);

        assertThat(notice()).isNotNull();
        assertThat(listed(ref).hazards())
                .singleElement()
                .extracting(Hazard::message)
                .asString()
                .contains("scheduled events", "throttled");
    }

    @Test
    void aMissingPermissionIsNamedStopsNothingAndIsTriedOnceAMinute() {
        group.launch.spot = true;
        aws.refuse(SPOT, FakeAwsError.denied());

        assertThat(listed(ref).hazards())
                .singleElement()
                .returns(Hazard.Stops.NOTHING, Hazard::stops)
                .returns(ReasonCode.NOTICES_UNAVAILABLE, Hazard::code)
                .extracting(Hazard::message)
                .asString()
                .contains("ec2:" + SPOT);
        listForAMinute(Set.of(ref));
        assertThat(aws.count(SPOT)).isOne();

        aws.stopRefusing();
        assertThat(listed(ref).hazards()).isEmpty();
    }

    @Test
    void aMissingPermissionOnTheQueueIsNamedAsAPolicyNamesIt() {
        Cloud queued = rig.open(rig.withQueue(), Networks.DIRECT);
        assertThat(queued.receiveMessages()).isEmpty();
        aws.refuse("sqs:", FakeAwsError.denied());

        assertThat(failureOf(queued::receiveMessages).message()).contains("permission sqs:ReceiveMessage.");
        assertThat(failureOf(() -> queued.deleteMessages(List.of(new QueueMessage("r", List.of()))))
                        .message())
                .contains("permission sqs:DeleteMessage.");
    }

    @Test
    void aGroupWhoseInterruptionsAreTurnedOffCostsNoCall() {
        group.launch.spot = true;

        listed(new GroupRef("g", ref.settings(), NodeTemplate.UNKNOWN, false));

        assertThat(aws.count(SPOT) + aws.count(STATUS)).isZero();
    }

    private void listForAMinute(Set<GroupRef> groups) {
        for (int i = 0; i < 6; i++) {
            cloud.list(groups);
            cloud.list(groups);
            pass(10);
        }
    }

    private void mark(String status) {
        member.spotStatus = status;
        member.spotStatusAt = time.instant();
    }

    private void schedule(String code, String description, Instant begins) {
        member.events.add(fields(
                "code", code, "description", description, "notBefore", begins, "notAfter", begins.plusSeconds(7200)));
    }

    private InterruptionNotice notice() {
        return slice(ref).machines().get(0).notice();
    }
}
