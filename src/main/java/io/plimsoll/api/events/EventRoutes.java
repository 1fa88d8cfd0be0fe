package io.plimsoll.api.events;

import static java.util.Objects.requireNonNull;

import io.plimsoll.access.Caller;
import io.plimsoll.api.events.EventStreams.EventSettings;
import io.plimsoll.api.support.ApiException;
import io.plimsoll.api.support.ApiRoutes;
import io.plimsoll.api.support.ClusterSelection;
import io.plimsoll.api.support.ErrorStatuses;
import io.plimsoll.journal.history.EventLog;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.security.oauth2.server.resource.web.DefaultBearerTokenResolver;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Opens a stream of server-sent events. */
@RestController
@EnableConfigurationProperties(EventSettings.class)
@Tag(name = "Events", description = "Decisions and the steps of operations, as they happen.")
final class EventRoutes {
    private static final String LAST_EVENT_ID = "Last-Event-ID";
    private static final Pattern ID = Pattern.compile("[0-9]{1,18}");

    private final EventLog events;
    private final EventStreams streams;

    EventRoutes(EventLog events, EventStreams streams) {
        this.events = events;
        this.streams = streams;
    }

    @GetMapping(ApiRoutes.V1 + "/events")
    @ErrorStatuses(HttpStatus.GONE)
    @Operation(
            summary = "Follow decisions and operations",
            description =
                    "Server-sent events named `decision`, `step` and `rollout`. Any replica resumes a stream, and answers 410 if the events behind that id are no longer kept.",
            responses =
                    @ApiResponse(
                            responseCode = "200",
                            description = "A stream that stays open",
                            content =
                                    @Content(
                                            mediaType = MediaType.TEXT_EVENT_STREAM_VALUE,
                                            schema = @Schema(implementation = EventView.class))))
    void followEvents(
            @Parameter(description = "Only those of a cluster with this name.")
                    @RequestParam(required = false)
                    @Nullable
                    String cluster,
            @ParameterObject ClusterSelection selection,
            @Parameter(description = "The last id that was received. Without it, the stream begins now.")
                    @RequestHeader(name = LAST_EVENT_ID, required = false)
                    @Nullable
                    String lastEventId,
            Caller caller,
            HttpServletRequest request,
            ServletResponse response)
            throws IOException {
        String token = requireNonNull(new DefaultBearerTokenResolver().resolve(request));
        Subscriber subscriber = new Subscriber(caller, token, cluster, caller.narrow(selection.selector()));
        streams.open(subscriber, start(lastEventId), request, response);
    }

    private long start(@Nullable String lastEventId) {
        if (lastEventId == null || lastEventId.isEmpty()) {
            return events.assignPositions().newest();
        }
        if (!ID.matcher(lastEventId).matches()) {
            throw ApiException.badRequest(LAST_EVENT_ID, "Must be the id of an event.");
        }
        long position = Long.parseLong(lastEventId);
        if (!events.range().contains(position)) {
            throw ApiException.of(
                    HttpStatus.GONE,
                    "The events behind that id are not kept. Connect without " + LAST_EVENT_ID
                            + ", and read what was missed from /decisions and /operations.");
        }
        return position;
    }
}
