package io.plimsoll.cloud.openstack;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Strings;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.openstack.client.Flavor;
import io.plimsoll.cloud.openstack.client.Neutron;
import io.plimsoll.cloud.openstack.client.Nova;
import io.plimsoll.cloud.openstack.client.OpenstackSession;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.openstack4j.model.image.v2.Image;
import org.openstack4j.openstack.common.BasicResourceEntity;

/**
 * Looks up the flavors, images and network resources that a group's settings name, and caches them. It refuses a name
 * that matches none, or several.
 */
final class OpenstackLookups {
    private static final Duration FOUND_LIFETIME = Duration.ofMinutes(10);
    private static final Duration MISSING_LIFETIME = Duration.ofSeconds(30);

    private final OpenstackSession session;
    private final Nova nova;
    private final Neutron neutron;
    private final Clock clock;
    private final Caches caches;
    /** Answers that were read before this are read again. */
    private final Instant oldestUsable;

    private record Caches(
            Cache<String, Answer<Flavor>> flavors,
            Cache<String, Answer<Flavor>> allFlavors,
            Cache<String, Answer<Image>> images,
            Cache<String, Answer<BasicResourceEntity>> networkResources) {}

    private record Answer<T>(List<T> found, Instant readAt, Instant until) {}

    OpenstackLookups(OpenstackSession session, Nova nova, Neutron neutron, Clock clock) {
        this(session, nova, neutron, clock, new Caches(newCache(), newCache(), newCache(), newCache()), Instant.MIN);
    }

    private OpenstackLookups(
            OpenstackSession session, Nova nova, Neutron neutron, Clock clock, Caches caches, Instant oldestUsable) {
        this.session = session;
        this.nova = nova;
        this.neutron = neutron;
        this.clock = clock;
        this.caches = caches;
        this.oldestUsable = oldestUsable;
    }

    /** Returns look-ups on the same caches that give no answer from before the time, and throw if they cannot get one. */
    OpenstackLookups readSince(Instant time) {
        return new OpenstackLookups(session, nova, neutron, clock, caches, time);
    }

    Flavor flavor(String name) {
        return one(
                caches.flavors(),
                "flavor",
                name,
                () -> all(caches.allFlavors(), "", MISSING_LIFETIME, nova::flavors).stream()
                        .filter(flavor ->
                                flavor.name().equals(name) || flavor.id().equals(name))
                        .toList());
    }

    Image image(String name) {
        // Hidden and community images are not listed, but can be read by id.
        return one(
                caches.images(),
                "image",
                name,
                () -> Neutron.ID.matcher(name).matches()
                        ? session.find(client -> client.imagesV2().get(name)).stream()
                                .toList()
                        : List.<Image>copyOf(
                                session.call(client -> client.imagesV2().list(Map.of("name", name)))));
    }

    /** Returns the id of a {@code network}, {@code subnet} or {@code security group}. */
    String id(String kind, String nameOrId) {
        return networkResource(kind, nameOrId).getId();
    }

    String networkName(String nameOrId) {
        return Strings.nullToEmpty(networkResource("network", nameOrId).getName());
    }

    private BasicResourceEntity networkResource(String kind, String nameOrId) {
        return one(
                caches.networkResources(), kind, nameOrId, () -> neutron.find(kind.replace(' ', '-') + "s", nameOrId));
    }

    private static <T> Cache<String, Answer<T>> newCache() {
        return Caffeine.newBuilder().maximumSize(2000).build();
    }

    private <T> T one(Cache<String, Answer<T>> answers, String kind, String name, Supplier<List<T>> search) {
        List<T> found = all(answers, kind + "/" + name, FOUND_LIFETIME, search);
        if (found.size() != 1) {
            throw CloudException.refused(
                    found.isEmpty()
                            ? "The project has no %s '%s'.".formatted(kind, name)
                            : "More than one %s is named '%s'. Give its id.".formatted(kind, name));
        }
        return found.get(0);
    }

    /** Returns the search's result. An expired entry is kept, to be used while the cloud cannot answer. */
    private <T> List<T> all(Cache<String, Answer<T>> answers, String key, Duration lifetime, Supplier<List<T>> search) {
        Instant now = clock.instant();
        Answer<T> answer = Optional.ofNullable(answers.getIfPresent(key))
                .filter(known -> !known.readAt().isBefore(oldestUsable))
                .orElse(null);
        if (answer != null && now.isBefore(answer.until())) {
            return answer.found();
        }
        try {
            List<T> found = search.get();
            answer = new Answer<>(found, now, now.plus(found.size() == 1 ? lifetime : MISSING_LIFETIME));
        } catch (CloudException failed) {
            if (answer == null) {
                throw failed;
            }
            answer = new Answer<>(answer.found(), answer.readAt(), now.plus(MISSING_LIFETIME));
        }
        answers.put(key, answer);
        return answer.found();
    }
}
