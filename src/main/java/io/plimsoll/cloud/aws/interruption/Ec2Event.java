package io.plimsoll.cloud.aws.interruption;

import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.InterruptionNotice.GroupReplacement;
import io.plimsoll.model.group.InterruptionNotice.Kind;
import io.plimsoll.model.group.NoticeUpdate;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads a message that EventBridge or a lifecycle hook has put in a queue.
 *
 * @param at when AWS sent it
 */
record Ec2Event(JsonNode detail, Instant at) {
    private static final Pattern INSTANCE = Pattern.compile("i-[0-9a-f]{8,32}");
    /** By then an instance that was about to go has left its group, or the notice was wrong. */
    private static final Duration LIFETIME = Duration.ofMinutes(10);

    private static final Duration RECOMMENDATION_LIFETIME = Duration.ofHours(1);
    /** A scheduled event that states no end is taken to last this long. */
    private static final Duration USUAL_WINDOW = Duration.ofHours(2);

    private static final Pattern DISRUPTIVE =
            Pattern.compile("AWS_EC2_\\w{0,60}(RETIREMENT|STOP|TERMINAT|REBOOT|MAINTENANCE)\\w{0,60}");
    private static final int MAX_TOPIC_LENGTH = 500;
    /** A message with a time that the database refuses could never be stored, and so never be deleted. */
    private static final Instant LATEST = Instant.parse("9999-01-01T00:00:00Z");

    /**
     * Returns what the message says about each instance. It is empty for anything else, such as a hook's test message.
     *
     * @param sentAt when it entered the queue, which stands in for a time that is missing or later
     */
    static List<NoticeUpdate> updatesIn(String body, Instant sentAt) {
        JsonNode message = parse(body);
        if (text(message, "Type").equals("Notification")) {
            // An SNS topic has passed it on.
            message = parse(text(message, "Message"));
        }
        if (message.has("LifecycleTransition")) {
            return text(message, "LifecycleTransition").equals("autoscaling:EC2_INSTANCE_TERMINATING")
                    ? new Ec2Event(message, timeOf(message, "Time", sentAt)).termination()
                    : List.of();
        }
        Ec2Event event = new Ec2Event(message.path("detail"), timeOf(message, "time", sentAt));
        return switch (text(message, "source") + ": " + text(message, "detail-type")) {
            case "aws.ec2: EC2 Spot Instance Interruption Warning" ->
                event.update("instance-id", "spot", LIFETIME, id -> Ec2Notices.spot(id, event.at));
            case "aws.ec2: EC2 Instance Rebalance Recommendation" -> event.recommendation();
            case "aws.ec2: EC2 Instance State-change Notification" -> event.stateChange();
            case "aws.ec2: EC2 Capacity Reservation Instance Interruption Warning" -> event.reservationEnd();
            case "aws.autoscaling: EC2 Instance-terminate Lifecycle Action" -> event.termination();
            case "aws.health: AWS Health Event" -> event.scheduledChange();
            default -> List.of();
        };
    }

    private List<NoticeUpdate> recommendation() {
        return update(
                "instance-id",
                "rebalance",
                RECOMMENDATION_LIFETIME,
                id -> new InterruptionNotice(
                        Kind.REBALANCE_RECOMMENDATION,
                        "AWS says that the spot instance %s is at a raised risk of interruption.".formatted(id),
                        null,
                        GroupReplacement.AHEAD));
    }

    private List<NoticeUpdate> stateChange() {
        String state = text(detail, "state");
        return switch (state) {
            case "stopping", "stopped", "shutting-down", "terminated" ->
                update("instance-id", "state", LIFETIME, id -> shutdown("Instance %s is %s.".formatted(id, state), at));
            // An instance keeps its id through a stop, or a stay in a warm pool.
            case "pending" ->
                Stream.of("state", "spot", "lifecycle", "reservation")
                        .flatMap(topic -> update("instance-id", topic, LIFETIME, id -> null).stream())
                        .toList();
            case "running" -> update("instance-id", "state", LIFETIME, id -> null);
            default -> List.of();
        };
    }

    private List<NoticeUpdate> reservationEnd() {
        return update(
                "instance-id",
                "reservation",
                LIFETIME,
                id -> shutdown(
                        "AWS is taking back the capacity reservation of instance %s.".formatted(id),
                        at.plus(Ec2Notices.WARNING)));
    }

    private List<NoticeUpdate> termination() {
        return update(
                "EC2InstanceId",
                "lifecycle",
                LIFETIME,
                id -> shutdown("Its Auto Scaling group is terminating instance %s.".formatted(id), null));
    }

    private List<NoticeUpdate> scheduledChange() {
        String code = text(detail, "eventTypeCode");
        Optional<Instant> begins = instant(text(detail, "startTime"));
        if (!text(detail, "service").equals("EC2")
                || !text(detail, "eventTypeCategory").equals("scheduledChange")
                || !DISRUPTIVE.matcher(code).matches()
                || begins.isEmpty()) {
            return List.of();
        }
        String arn = text(detail, "eventArn");
        String topic = arn.matches("\\p{Graph}{1," + MAX_TOPIC_LENGTH + "}") ? arn : code;
        boolean over = text(detail, "statusCode").equals("closed") || code.matches(".*(CANCEL|COMPLETE).*");
        // The envelope's time may be the event's start, which is the same in every update.
        Instant updatedAt = instant(text(detail, "lastUpdatedTime")).orElse(at);
        Instant ends = instant(text(detail, "endTime"))
                .filter(begins.get()::isBefore)
                .orElse(begins.get().plus(USUAL_WINDOW));
        return detail.path("affectedEntities")
                .valueStream()
                .filter(entity -> INSTANCE.matcher(text(entity, "entityValue")).matches())
                .map(entity -> {
                    String id = text(entity, "entityValue");
                    boolean resolved = over || text(entity, "status").equals("RESOLVED");
                    return new NoticeUpdate(
                            id, topic, updatedAt, ends, resolved ? null : Ec2Notices.scheduled(id, code, begins.get()));
                })
                .toList();
    }

    private List<NoticeUpdate> update(
            String field, String topic, Duration lifetime, Function<String, @Nullable InterruptionNotice> notice) {
        String id = text(detail, field);
        return INSTANCE.matcher(id).matches()
                ? List.of(new NoticeUpdate(id, topic, at, at.plus(lifetime), notice.apply(id)))
                : List.of();
    }

    private static InterruptionNotice shutdown(String message, @Nullable Instant goesAt) {
        return new InterruptionNotice(Kind.SHUTDOWN, message, goesAt, GroupReplacement.AFTERWARDS);
    }

    private static Instant timeOf(JsonNode message, String field, Instant sentAt) {
        return instant(text(message, field)).filter(sentAt::isAfter).orElse(sentAt);
    }

    /** Reads a time in ISO form, or as AWS Health writes it, whose weekday need not fit the date. */
    private static Optional<Instant> instant(String text) {
        try {
            return Optional.of(
                            text.matches("\\d{4}-.*")
                                    ? Instant.parse(text)
                                    : Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(
                                            text.replaceFirst("^\\w+, ", ""))))
                    .filter(time -> time.isAfter(Instant.EPOCH) && time.isBefore(LATEST));
        } catch (DateTimeException unreadable) {
            return Optional.empty();
        }
    }

    private static String text(JsonNode object, String field) {
        return object.path(field).isString() ? object.path(field).asString() : "";
    }

    private static JsonNode parse(String text) {
        try {
            return JsonMapper.shared().readTree(text);
        } catch (JacksonException notJson) {
            return JsonMapper.shared().missingNode();
        }
    }
}
