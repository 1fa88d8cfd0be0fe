package io.plimsoll.cloud.aws.interruption;

import io.plimsoll.cloud.aws.client.AwsClients;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.InterruptionNotice;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.InstanceStatus;
import software.amazon.awssdk.services.ec2.model.InstanceStatusEvent;
import software.amazon.awssdk.services.ec2.model.SpotInstanceRequest;

/** Polls EC2 for spot instances that it has marked, and for scheduled events. Each takes one call for the whole account. */
public final class PolledNotices {
    /** This is below the usual interval of listings, so that each of those asks, but not those that follow a write. */
    private static final Duration SPOT_INTERVAL = Duration.ofSeconds(5);

    private static final Duration EVENT_INTERVAL = Duration.ofMinutes(1);
    /** EC2 drops its mark as the instance ends, while the group still lists it. So the notice is kept for this long. */
    private static final Duration SPOT_NOTICE_OUTLASTS = Duration.ofMinutes(5);

    private static final String MARKED = "marked-for-";
    private static final List<String> EVENT_CODES =
            List.of("instance-retirement", "instance-stop", "instance-reboot", "system-reboot", "system-maintenance");
    /** EC2 lists an event for up to a week after it is over, and says so only in its description. */
    private static final Pattern OVER = Pattern.compile("(?i)\\[(Completed|Cancell?ed)]");

    private static final int PAGE_SIZE = 1000;

    private final AwsClients aws;
    private final Clock clock;
    private final NoticePoll spot;
    private final NoticePoll events;

    public PolledNotices(AwsClients aws, Clock clock) {
        this.aws = aws;
        this.clock = clock;
        this.spot = new NoticePoll(clock, SPOT_INTERVAL, this::readSpot);
        this.events = new NoticePoll(clock, EVENT_INTERVAL, last -> readEvents());
    }

    /**
     * Polls for what can happen to a group's machines, if that is due.
     *
     * @param unreadable is told what could not be read, and why
     */
    public void poll(boolean launchesSpot, BiConsumer<String, CloudFailure> unreadable) {
        if (launchesSpot) {
            spot.runIfDue();
            spot.problem().ifPresent(failure -> unreadable.accept("spot interruptions", failure));
        }
        events.runIfDue();
        events.problem().ifPresent(failure -> unreadable.accept("scheduled events", failure));
    }

    /** Returns the instance's most urgent notice. */
    public Optional<InterruptionNotice> noticeOf(String instance) {
        return spot.noticeOf(instance).filter(this::isRecent).or(() -> events.noticeOf(instance));
    }

    private Map<String, InterruptionNotice> readSpot(Map<String, InterruptionNotice> last) {
        Map<String, InterruptionNotice> found = new HashMap<>(last);
        found.values().removeIf(notice -> !isRecent(notice));
        Filter marked =
                Filter.builder().name("status-code").values(MARKED + "*").build();
        for (SpotInstanceRequest request : aws.ec2()
                .describeSpotInstanceRequestsPaginator(
                        query -> query.filters(marked).maxResults(PAGE_SIZE))
                .spotInstanceRequests()) {
            if (request.instanceId() != null
                    && request.status() != null
                    && String.valueOf(request.status().code()).startsWith(MARKED)) {
                Instant markedAt = Objects.requireNonNullElse(request.status().updateTime(), clock.instant());
                found.putIfAbsent(request.instanceId(), Ec2Notices.spot(request.instanceId(), markedAt));
            }
        }
        return found;
    }

    private boolean isRecent(InterruptionNotice notice) {
        return clock.instant().isBefore(Objects.requireNonNull(notice.goesAt()).plus(SPOT_NOTICE_OUTLASTS));
    }

    private Map<String, InterruptionNotice> readEvents() {
        Map<String, InterruptionNotice> found = new HashMap<>();
        Filter scheduled =
                Filter.builder().name("event.code").values(EVENT_CODES).build();
        for (InstanceStatus status : aws.ec2()
                .describeInstanceStatusPaginator(
                        query -> query.filters(scheduled).maxResults(PAGE_SIZE))
                .instanceStatuses()) {
            status.events().stream()
                    .filter(this::isAhead)
                    .map(event -> Ec2Notices.scheduled(status.instanceId(), event.codeAsString(), event.notBefore()))
                    .min(InterruptionNotice.MOST_URGENT_FIRST)
                    .ifPresent(notice -> found.put(status.instanceId(), notice));
        }
        return found;
    }

    private boolean isAhead(InstanceStatusEvent event) {
        return EVENT_CODES.contains(String.valueOf(event.codeAsString()))
                && event.notBefore() != null
                && (event.notAfter() == null || event.notAfter().isAfter(clock.instant()))
                && !OVER.matcher(String.valueOf(event.description())).lookingAt();
    }
}
