package io.plimsoll.engine;

import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.registry.Registrations;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes sure that no other registration stands for the same group in the cloud, under whatever account or name. */
final class GroupClaims {
    private final Registrations registrations;
    private final Map<UUID, Set<String>> held = new HashMap<>();

    GroupClaims(Registrations registrations) {
        this.registrations = registrations;
    }

    Optional<Reason> rival(NodeGroup group) {
        UUID id = group.settings().id();
        Set<String> slices = Stream.ofNullable(group.cloud().listing())
                .flatMap(listing -> listing.slices().stream())
                .map(Slice::id)
                .filter(slice -> !slice.isEmpty())
                .collect(Collectors.toSet());
        if (held.getOrDefault(id, Set.of()).containsAll(slices)) {
            return Optional.empty();
        }
        Optional<String> rival = registrations.claimSlices(id, slices);
        if (rival.isEmpty()) {
            held.put(id, slices);
        }
        String name = group.settings().name();
        return rival.map(other -> ReasonCode.DUPLICATE_GROUP.about(
                Subject.nodeGroup(name),
                "Group %s is already registered as %s, so it is only observed here.".formatted(name, other)));
    }
}
