package io.plimsoll.access;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One entry of the audit trail. Its place in the trail is its {@code seq}. */
public record AuditEvent(
        long seq,
        UUID id,
        Instant at,
        String actor,
        String kind,
        String name,
        @Nullable JsonNode before,
        @Nullable JsonNode after) {}
