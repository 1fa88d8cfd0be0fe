package io.plimsoll.engine.price;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.plimsoll.model.price.FeedStatus;
import io.plimsoll.model.price.PriceFeed;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Supplier;

/** Shows how old one feed's prices are, and how many of its fetches in a row have failed. */
final class FeedMeters implements AutoCloseable {
    private final MeterRegistry registry;
    private final List<Gauge> gauges;
    private volatile FeedStatus status = FeedStatus.NEVER_TRIED;

    FeedMeters(MeterRegistry registry, String account, PriceFeed feed, InstantSource clock) {
        this.registry = registry;
        Tags tags = Tags.of("account", account, "region", feed.region(), "feed", feed.name());
        this.gauges = List.of(
                register("plimsoll.prices.age.seconds", tags, () -> ageAt(clock.instant())),
                register("plimsoll.prices.fetch.failures", tags, () -> status.failures()));
    }

    void record(FeedStatus latest) {
        status = latest;
    }

    /** Leaves the series of a feed that has taken this one's place, as after a change of the account's endpoint. */
    @Override
    @SuppressWarnings("ReferenceEquality") // Meters are equal by their ids alone.
    public void close() {
        gauges.stream()
                .filter(own -> registry.find(own.getId().getName())
                                .tags(own.getId().getTags())
                                .gauge()
                        == own)
                .forEach(registry::remove);
    }

    private double ageAt(Instant now) {
        Instant fetchedAt = status.fetchedAt();
        return fetchedAt == null
                ? Double.NaN
                : (double) Duration.between(fetchedAt, now).toSeconds();
    }

    private Gauge register(String name, Tags tags, Supplier<Number> value) {
        registry.find(name).tags(tags).meters().forEach(registry::remove);
        return Gauge.builder(name, value).tags(tags).register(registry);
    }
}
