package io.plimsoll.cloud.openstack;

import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.openstack.client.NovaServer;
import io.plimsoll.cloud.template.DefinitionHash;
import io.plimsoll.model.group.Drift;
import java.time.Clock;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Says which servers of a group differ from its settings. */
record ServerDrift(OpenstackLookups lookups, Clock clock) {
    /** Starts the tag that records which settings Plimsoll launched a server from. */
    static final String TAG = "plimsoll-definition=";

    /**
     * Returns the drift of each server, by its id. A name may have come to stand for another image since it was looked up,
     * so only a look-up made after a server was created can show it to be outdated.
     */
    Map<String, Drift> of(GroupServers group, ServerSpec cached) {
        Map<String, Drift> found = compare(group, cached);
        List<NovaServer> differing = group.servers().stream()
                .filter(server -> Objects.requireNonNull(found.get(server.id())).state() == Drift.State.OUTDATED)
                .toList();
        if (differing.isEmpty()) {
            return found;
        }
        Instant newest = differing.stream()
                .map(ServerDrift::createdAt)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        try {
            // A cloud's clock may be ahead of ours.
            return compare(
                    group, ServerSpec.of(group, lookups.readSince(Collections.min(List.of(newest, clock.instant())))));
        } catch (CloudException failure) {
            differing.forEach(server -> found.put(server.id(), unreadable(failure)));
            return found;
        }
    }

    static Drift unreadable(CloudException failure) {
        return Drift.unknown("What the group launches could not be looked up. "
                + failure.failure().message());
    }

    private static Map<String, Drift> compare(GroupServers group, ServerSpec spec) {
        DefinitionHash hash = spec.hash();
        Map<String, Drift> found = new HashMap<>();
        for (NovaServer server : group.servers()) {
            found.put(
                    server.id(),
                    server.tags().stream()
                            .filter(tag -> tag.startsWith(TAG))
                            .findFirst()
                            .map(tag -> hash.driftOf(tag.substring(TAG.length()), "definition"))
                            .orElseGet(() -> ofUntagged(server.launch(), spec)));
        }
        return found;
    }

    /** Judges a server that someone else launched. Nova hides its user data, so it cannot be shown to be current. */
    private static Drift ofUntagged(NovaServer.Launch launch, ServerSpec spec) {
        if (!launch.flavor().isEmpty() && !launch.flavor().equals(spec.flavor().name())) {
            return Drift.outdated("It has the flavor %s, and the group has %s."
                    .formatted(launch.flavor(), spec.flavor().name()));
        }
        if (!launch.image().isEmpty() && !launch.image().equals(spec.image().getId())) {
            return Drift.outdated("It has the image %s, and the group has %s."
                    .formatted(launch.image(), spec.image().getId()));
        }
        return Drift.unknown(
                "It has no record of the definition that it was made from, and neither its flavor nor its image is seen to differ.");
    }

    private static Instant createdAt(NovaServer server) {
        try {
            return Instant.parse(server.launch().created());
        } catch (DateTimeParseException unstated) {
            return Instant.EPOCH;
        }
    }
}
