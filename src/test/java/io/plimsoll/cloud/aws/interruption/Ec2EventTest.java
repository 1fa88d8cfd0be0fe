package io.plimsoll.cloud.aws.interruption;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.InterruptionNotice.GroupReplacement;
import io.plimsoll.model.group.InterruptionNotice.Kind;
import io.plimsoll.model.group.NoticeUpdate;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class Ec2EventTest {
    private static final String ID = "i-0123456789abcdef0";
    private static final Instant AT = Instant.parse("2030-01-07T08:00:00Z");
    private static final Instant SENT = AT.plusSeconds(3);
    private static final String SPOT = "EC2 Spot Instance Interruption Warning";
    private static final String HEALTH = """
        'service': 'EC2', 'eventTypeCategory': 'scheduledChange', 'eventArn': 'arn:aws:health:eu-west-1::event/EC2/1',
        'eventTypeCode': 'AWS_EC2_INSTANCE_RETIREMENT_SCHEDULED', 'startTime': 'Sat, 16 Jan 2030 15:10:09 GMT',
        'affectedEntities': [{'entityValue': '%s'}, {'entityValue': 'vol-0123456789abcdef0'}]""".formatted(ID);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        aws.ec2         | EC2 Spot Instance Interruption Warning                 | 'instance-id'                      | SPOT_INTERRUPTION        | 120 | AHEAD
        aws.ec2         | EC2 Instance Rebalance Recommendation                  | 'instance-id'                      | REBALANCE_RECOMMENDATION |     | AHEAD
        aws.ec2         | EC2 Instance State-change Notification                 | 'state': 'stopping', 'instance-id' | SHUTDOWN                 | 0   | AFTERWARDS
        aws.ec2         | EC2 Capacity Reservation Instance Interruption Warning | 'instance-id'                      | SHUTDOWN                 | 120 | AFTERWARDS
        aws.autoscaling | EC2 Instance-terminate Lifecycle Action                | 'EC2InstanceId'                    | SHUTDOWN                 |     | AFTERWARDS
        """)
    void readsEachEventAboutOneInstance(
            String source, String type, String field, Kind kind, Integer seconds, GroupReplacement replacement) {
        NoticeUpdate update = only(event(source, type, field + ": '" + ID + "'"));

        assertThat(update).returns(ID, NoticeUpdate::machineId).returns(AT, NoticeUpdate::at);
        assertThat(update.notice())
                .returns(kind, InterruptionNotice::kind)
                .returns(seconds == null ? null : AT.plusSeconds(seconds), InterruptionNotice::goesAt)
                .returns(replacement, InterruptionNotice::replacement);
    }

    @Test
    void anInstanceThatRunsAgainWithdrawsItsStop() {
        NoticeUpdate stopped = only(stateChange("stopped"));

        assertThat(only(stateChange("running")))
                .returns(stopped.topic(), NoticeUpdate::topic)
                .returns(null, NoticeUpdate::notice);
    }

    @Test
    void anInstanceThatStartsAgainLosesTheWarningsOfItsLastRun() {
        NoticeUpdate warning = only(json("""
                {'source': 'aws.ec2', 'detail-type': 'EC2 Spot Instance Interruption Warning', 'detail': {'instance-id': '%s'}}""".formatted(ID)));
        NoticeUpdate hook =
                only(json("{'LifecycleTransition': 'autoscaling:EC2_INSTANCE_TERMINATING', 'EC2InstanceId': '%s'}"
                        .formatted(ID)));

        assertThat(Ec2Event.updatesIn(stateChange("pending"), warning.at()))
                .allMatch(update -> update.notice() == null)
                .extracting(NoticeUpdate::topic)
                .contains(
                        warning.topic(),
                        hook.topic(),
                        only(stateChange("stopped")).topic());
    }

    @Test
    void readsAHooksOwnMessageAlsoThroughSns() {
        String hook = json(
                "{'LifecycleTransition': 'autoscaling:EC2_INSTANCE_TERMINATING', 'EC2InstanceId': '%s', 'Time': '2030-01-07T08:00:00.000Z'}"
                        .formatted(ID));
        String passedOn = JsonMapper.shared().writeValueAsString(Map.of("Type", "Notification", "Message", hook));

        assertThat(only(hook).notice().kind()).isEqualTo(Kind.SHUTDOWN);
        assertThat(only(passedOn)).isEqualTo(only(hook));
    }

    @Test
    void aScheduledChangeCarriesItsStartWhateverTheWeekdaySays() {
        NoticeUpdate update = only(health("'endTime': 'Wed, 16 Jan 2030 20:00:00 GMT'"));

        assertThat(update.notice())
                .returns(Kind.SCHEDULED_EVENT, InterruptionNotice::kind)
                .returns(Instant.parse("2030-01-16T15:10:09Z"), InterruptionNotice::goesAt);
        assertThat(update.expiresAt()).isEqualTo("2030-01-16T20:00:00Z");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'statusCode': 'closed'",
                "'affectedEntities': [{'entityValue': '" + ID + "', 'status': 'RESOLVED'}]"
            })
    void aScheduledChangeThatIsOverIsWithdrawn(String field) {
        assertThat(only(health(field)))
                .returns(only(health("'statusCode': 'upcoming'")).topic(), NoticeUpdate::topic)
                .returns(null, NoticeUpdate::notice);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'service': 'RDS'",
                "'eventTypeCategory': 'issue'",
                "'eventTypeCode': 'AWS_EC2_PLANNED_LIFECYCLE_EVENT'",
                "'startTime': 'soon'",
                "'startTime': 'Wed, 16 Jan 999999 15:10:09 GMT'"
            })
    void otherHealthEventsAndThoseWithoutATimeSayNothing(String field) {
        assertThat(Ec2Event.updatesIn(health(field), SENT)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "abcd",
                "null",
                "[1]",
                "{'source': {}, 'detail': 7}",
                "{'Type': 'Notification', 'Message': 'hello'}",
                "{'Event': 'autoscaling:TEST_NOTIFICATION', 'AutoScalingGroupName': 'g'}",
                "{'LifecycleTransition': 'autoscaling:EC2_INSTANCE_LAUNCHING', 'EC2InstanceId': '" + ID + "'}",
                "{'source': 'shop', 'detail-type': '" + SPOT + "', 'detail': {'instance-id': '" + ID + "'}}",
                "{'source': 'aws.ec2', 'detail-type': '" + SPOT + "', 'detail': {'instance-id': 'i-\\u0000'}}"
            })
    void junkAndTestMessagesSayNothing(String body) {
        assertThat(Ec2Event.updatesIn(json(body), SENT)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"2999-01-01T00:00:00Z", "yesterday"})
    void aTimeThatCannotBeRightIsTakenFromTheQueue(String time) {
        assertThat(only(event("aws.ec2", SPOT, "'instance-id': '" + ID + "'").replace(AT.toString(), time))
                        .at())
                .isEqualTo(SENT);
    }

    private static NoticeUpdate only(String body) {
        return assertThat(Ec2Event.updatesIn(body, SENT)).singleElement().actual();
    }

    private static String stateChange(String state) {
        return event(
                "aws.ec2",
                "EC2 Instance State-change Notification",
                "'instance-id': '%s', 'state': '%s'".formatted(ID, state));
    }

    /** Writes a retirement. The field replaces the one of its name. */
    private static String health(String field) {
        return event("aws.health", "AWS Health Event", HEALTH + ", " + field);
    }

    private static String event(String source, String type, String detail) {
        return json("{'version': '0', 'source': '%s', 'detail-type': '%s', 'time': '%s', 'detail': {%s}}"
                .formatted(source, type, AT, detail));
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }
}
