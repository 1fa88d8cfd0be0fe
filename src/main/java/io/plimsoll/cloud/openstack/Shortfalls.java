package io.plimsoll.cloud.openstack;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.plimsoll.cloud.Provider;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.CloudFailure.Kind;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The part of a group's target that has no machine: failed servers, the refused rest of a grow, and stray ports.
 *
 * <p>A restart may forget all of this. Servers and ports are found again, and a refusal is met again by the next grow.
 */
final class Shortfalls {
    /** Nobody gives a shortfall up while the group is only observed, or is another replica's. */
    private static final Duration REFUSAL_LASTS = Duration.ofMinutes(15);

    /** Until then, what a listing shows may be a launch that is still under way. */
    private static final Duration SETTLED_AFTER = Provider.DEADLINE.multipliedBy(2);

    private static final Comparator<Server> NEWEST_FIRST =
            Comparator.comparing(server -> server.origin().created(), Comparator.reverseOrder());

    private final Nova nova;
    private final Clock clock;
    private final Map<String, Refusal> refusals = new ConcurrentHashMap<>();
    private final Cache<String, Instant> firstSeen =
            CacheBuilder.newBuilder().maximumSize(10_000).build();

    record Shortfall(int count, @Nullable CloudFailure failure) {}

    private record Refusal(int count, CloudFailure failure, Instant until) {}

    Shortfalls(Nova nova, Clock clock) {
        this.nova = nova;
        this.clock = clock;
    }

    void refused(Members group, int count, CloudFailure failure) {
        refusals.put(group.id(), new Refusal(count, failure, clock.instant().plus(REFUSAL_LASTS)));
    }

    void givenUp(Members group) {
        refusals.remove(group.id());
    }

    Shortfall of(Members group, List<Port> unattached) {
        refusals.values().removeIf(refusal -> !clock.instant().isBefore(refusal.until()));
        Optional<Refusal> refusal = Optional.ofNullable(refusals.get(group.id()));
        List<Server> failed = group.in(Server.State.FAILED);
        int strays = strays(group, unattached);
        Optional<CloudFailure> failure = refusal.map(Refusal::failure)
                .or(() -> failed.stream()
                        .sorted(NEWEST_FIRST)
                        .map(nova::withFault)
                        // Nova sets ERROR a moment before it records the fault.
                        .filter(server -> !server.fault().isEmpty() || settled(server.id()))
                        .findFirst()
                        .map(server -> failure(server, group)))
                .or(() -> Optional.of(CloudFailure.of(
                                Kind.THROTTLED,
                                "A port that was made for a server of " + group.name() + " has no server."))
                        .filter(unused -> strays > 0));
        return new Shortfall(failed.size() + refusal.map(Refusal::count).orElse(0) + strays, failure.orElse(null));
    }

    /** Listing must not write. So strays are shown as unfilled, and the engine then has them given up. */
    private int strays(Members group, List<Port> unattached) {
        return (int) group.strays(unattached).stream()
                .filter(port -> settled(port.id()))
                .map(Port::slot)
                .distinct()
                .count();
    }

    private boolean settled(String id) {
        Instant now = clock.instant();
        return !firstSeen
                .asMap()
                .computeIfAbsent(id, unused -> now)
                .plus(SETTLED_AFTER)
                .isAfter(now);
    }

    private static CloudFailure failure(Server server, Members group) {
        String said = "Server %s failed to build: %s"
                .formatted(server.name(), server.fault().isEmpty() ? "Nova gives no reason." : server.fault());
        Optional<String> quota = Quotas.namedIn(server.fault());
        if (quota.isPresent()) {
            return Quotas.qualified(new CloudFailure(Kind.QUOTA, said, quota.get()), group);
        }
        if (!server.fault().startsWith("No valid host")) {
            return CloudFailure.of(Kind.REFUSED, said);
        }
        ServerGroup placed = group.serverGroup();
        return CloudFailure.of(
                Kind.STOCK_OUT,
                placed != null && placed.strict()
                        ? said
                                + " The %s policy of server group %s may be the cause."
                                        .formatted(placed.policy(), placed.name())
                        : said);
    }
}
