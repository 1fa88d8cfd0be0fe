package io.plimsoll.api.timeline;

import io.plimsoll.api.Page;
import io.plimsoll.api.Paging;
import io.plimsoll.api.Routes;
import io.plimsoll.journal.Position;
import io.plimsoll.journal.Timeline;
import io.plimsoll.registry.Directory;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Timeline", description = "Sizes, pending pods and cost over time.")
final class TimelineRoutes {
    private final Directory directory;
    private final Timeline timeline;
    private final Clock clock;
    private final Currency currency;

    TimelineRoutes(Directory directory, Timeline timeline, Clock clock, Currency currency) {
        this.directory = directory;
        this.timeline = timeline;
        this.clock = clock;
        this.currency = currency;
    }

    @GetMapping(
            path = Routes.V1 + "/clusters/{cluster}/timeline",
            produces = {MediaType.APPLICATION_JSON_VALUE, MediaType.APPLICATION_YAML_VALUE})
    @Operation(
            summary = "Read a cluster's timeline, oldest first",
            description =
                    "Without a step, there is a point for each change, beginning with the one that was in force at since.")
    Page<TimelinePoint> getTimeline(
            @PathVariable String cluster, @ParameterObject Span span, @ParameterObject Paging paging) {
        UUID id = directory.cluster(cluster).id();
        Instant now = clock.instant();
        Optional<Instant> lastSent = paging.after(Position::parseTime);
        Instant from = lastSent.orElse(span.start(now));
        // A later page begins with the point that ended the one before, which is dropped.
        int limit = paging.size() + 2;
        List<Timeline.Point> points = span
                .interval()
                .map(step -> timeline.samples(id, from, span.end(now), step, limit))
                .orElseGet(() -> timeline.changes(id, from, span.end(now), limit))
                .stream()
                .filter(point -> lastSent.map(point.at()::isAfter).orElse(true))
                .toList();
        return paging.page(points, point -> point.at().toString()).map(point -> TimelinePoint.of(point, currency));
    }
}
