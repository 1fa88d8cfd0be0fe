package io.plimsoll.engine.listing;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.Networks;
import io.plimsoll.cloud.QueueMessage;
import io.plimsoll.cloud.account.AccountConfig;
import io.plimsoll.cloud.account.Clouds;
import io.plimsoll.cloud.aws.settings.AwsAccount;
import io.plimsoll.cloud.aws.settings.AwsAsg;
import io.plimsoll.cloud.price.PriceSettings;
import io.plimsoll.engine.concurrent.TaskScheduler;
import io.plimsoll.journal.NoticeStore;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.group.InterruptionNotice.GroupReplacement;
import io.plimsoll.model.group.InterruptionNotice.Kind;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.NoticeUpdate;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.group.SliceDefinition;
import io.plimsoll.model.policy.FleetRules;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.registry.Registration;
import io.plimsoll.testing.cloud.ReadOnlyCloud;
import io.plimsoll.testing.memory.MemoryNotices;
import io.plimsoll.testing.memory.VirtualTime;
import io.plimsoll.testing.simulation.CallInterceptor;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class AccountQueueTest {
    private static final String QUEUE = "https://sqs.eu-west-1.amazonaws.com/123456789012/plimsoll";
    private static final GroupRef GROUP = new GroupRef("g", new AwsAsg("main", "g"));

    private final VirtualTime time = new VirtualTime(Instant.parse("2030-01-07T08:00:00Z"));
    private final CallInterceptor database = new CallInterceptor();
    private final NoticeStore store = database.tap(NoticeStore.class, new MemoryNotices());
    private final List<QueueMessage> queue = new ArrayList<>();
    private final InterruptionNotice spot = new InterruptionNotice(
            Kind.SPOT_INTERRUPTION, "Going.", time.instant().plusSeconds(120), GroupReplacement.AHEAD);
    private InterruptionNotice polled;

    /** Lists the group as one replica does, and shares the queue and the store with the others. */
    private final class Listings extends ReadOnlyCloud {
        final SimpleMeterRegistry meters = new SimpleMeterRegistry();
        final CloudListings listings = new CloudListings(
                new TaskScheduler(time, time.newProcess(), meters),
                new Clouds(List.of((account, limiter, clock) -> Optional.of(this)), time),
                List.of(),
                meters,
                store);
        final AccountLister.Subscription subscription;
        /** Holds the notice that the listing had at each pass that it asked for. */
        final List<InterruptionNotice> woken = new ArrayList<>();

        boolean getsMessages = true;
        CloudException failure;
        int receives;

        Listings(String endpoint, String address) {
            subscription = listings.subscribe(registration(1, endpoint, address), GROUP, () -> null, changed -> {
                if (changed) {
                    woken.add(notice());
                }
            });
        }

        InterruptionNotice notice() {
            return subscription
                    .view()
                    .listing()
                    .slices()
                    .get(0)
                    .machines()
                    .get(0)
                    .notice();
        }

        List<Hazard> hazards() {
            return subscription.view().listing().hazards();
        }

        @Override
        public GroupListing list(Set<GroupRef> groups) {
            Machine machine = new Machine("i-1", "aws:///a/i-1", null, false).withNotice(polled);
            Slice slice = new Slice(
                    "g", 1, List.of(machine), new SliceDefinition(NodeTemplate.UNKNOWN, "", true, List.of()), null);
            return GroupListing.of(Map.of(GROUP, new CloudGroup(List.of(slice), null, null)));
        }

        @Override
        public List<QueueMessage> receiveMessages() {
            receives++;
            if (failure != null) {
                throw failure;
            }
            return getsMessages ? List.copyOf(queue) : List.of();
        }

        @Override
        public void deleteMessages(List<QueueMessage> messages) {
            queue.removeAll(messages);
        }
    }

    @Test
    void aMessageThatAnotherReplicaReadsWakesTheOwnerWithinAQuarterOfASecond() {
        Listings owner = start(null, QUEUE);
        owner.getsMessages = false;
        start(null, QUEUE);
        owner.woken.clear();

        send("i-1", spot);
        while (!queue.isEmpty()) {
            time.advance(Duration.ofMillis(10));
        }
        time.advance(Duration.ofMillis(250));

        assertThat(owner.woken).containsExactly(spot.replacedNoSoonerThan(GroupReplacement.AFTERWARDS));
    }

    @Test
    void aMessageStaysInTheQueueUntilItsNoticeIsStored() {
        Listings replica = start(null, QUEUE);
        AtomicBoolean down = new AtomicBoolean(true);
        database.before(call -> {
            if (down.get() && call.is("put")) {
                throw new IllegalStateException(new SQLException("Connection refused", "08001"));
            }
        });

        send("i-1", spot);
        seconds(10);
        assertThat(queue).hasSize(1);

        down.set(false);
        seconds(3);
        assertThat(queue).isEmpty();
        assertThat(replica.notice()).isNotNull();
    }

    @Test
    void aNewOwnersFirstListingHasTheStoredNoticeOrWaitsForIt() {
        start(null, QUEUE);
        send("i-1", spot);
        seconds(2);
        Instant upAt = time.instant().plusSeconds(3);
        database.before(call -> {
            if (call.is("inForce") && time.instant().isBefore(upAt)) {
                throw new IllegalStateException(new SQLException("Connection refused", "08001"));
            }
        });

        Listings next = start(null, QUEUE);
        seconds(5);

        assertThat(next.woken).isNotEmpty().doesNotContainNull();
    }

    @Test
    void aNoticeIsWithdrawnByAMessageOrByItsAge() {
        Listings replica = start(null, QUEUE);
        replica.woken.clear();
        for (InterruptionNotice notice : Arrays.asList(spot, null, spot)) {
            send("i-1", notice);
            seconds(2);
        }
        assertThat(replica.woken).map(Objects::nonNull).containsExactly(true, false, true);

        seconds(600);

        assertThat(replica.notice()).isNull();
    }

    @Test
    void junkAndOtherMachinesMessagesAreDeletedAndCountedAndWakeNobody() {
        Listings replica = start(null, QUEUE);
        replica.woken.clear();

        queue.add(new QueueMessage("junk", List.of()));
        send("i-2", spot);
        seconds(2);

        assertThat(queue).isEmpty();
        assertThat(replica.woken).isEmpty();
        assertThat(replica.meters.get("plimsoll.cloud.queue.messages").counters())
                .hasSize(2)
                .allMatch(counter -> counter.count() == 1);
    }

    @Test
    void aPolledEventsTimeHoldsOverAQueuedOneButNotOverAnInterruption() {
        polled = new InterruptionNotice(
                Kind.SCHEDULED_EVENT, "Put off.", time.instant().plusSeconds(90_000), GroupReplacement.NEVER);
        Listings replica = start(null, QUEUE);

        send(
                "i-1",
                new InterruptionNotice(
                        Kind.SCHEDULED_EVENT, "Soon.", time.instant().plusSeconds(60), GroupReplacement.NEVER));
        seconds(2);
        assertThat(replica.notice()).isEqualTo(polled);

        send("i-1", spot);
        seconds(2);
        assertThat(replica.notice().kind()).isEqualTo(Kind.SPOT_INTERRUPTION);
    }

    @Test
    void anotherEndpointsQueueOfTheSameAddressIsAnotherQueue() {
        Listings real = start(null, QUEUE);
        real.getsMessages = false;
        Listings emulated = start("http://127.0.0.1:1", QUEUE);

        send("i-1", spot);
        seconds(2);

        assertThat(emulated.notice()).isNotNull();
        assertThat(real.notice()).isNull();
    }

    @Test
    void aRefusalIsAWarningAtOnceAndAnOutageAfterAMinute() {
        Listings replica = start(null, QUEUE);
        replica.failure = CloudException.tryAgain("Busy.");
        seconds(50);
        assertThat(replica.hazards()).isEmpty();
        seconds(20);
        assertThat(replica.hazards()).hasSize(1);
        replica.failure = null;
        seconds(3);
        assertThat(replica.hazards()).isEmpty();

        replica.failure = CloudException.refused("The account lacks the permission sqs:ReceiveMessage.");
        seconds(2);

        assertThat(replica.hazards())
                .singleElement()
                .returns(Hazard.Stops.NOTHING, Hazard::stops)
                .extracting(Hazard::message)
                .asString()
                .contains("sqs:ReceiveMessage");
    }

    @Test
    void theQueueIsReadOnlyWhileTheAccountsNewestSettingsNameItAndAGroupIsListed() {
        Listings replica = start(null, null);
        assertThat(receivesInFiveSeconds(replica)).isZero();

        replica.listings.updateCredentials(registration(2, null, QUEUE));
        replica.listings.updateCredentials(registration(1, null, null));
        assertThat(receivesInFiveSeconds(replica)).isBetween(5, 6);

        replica.listings.unsubscribe(replica.subscription);
        assertThat(receivesInFiveSeconds(replica)).isZero();
    }

    private int receivesInFiveSeconds(Listings replica) {
        replica.receives = 0;
        seconds(5);
        return replica.receives;
    }

    private Listings start(String endpoint, String address) {
        Listings replica = new Listings(endpoint, address);
        time.advance(Duration.ofMillis(1100));
        return replica;
    }

    private void send(String machine, InterruptionNotice notice) {
        queue.add(new QueueMessage(
                "receipt",
                List.of(new NoticeUpdate(
                        machine, "topic", time.instant(), time.instant().plusSeconds(600), notice))));
    }

    private void seconds(int count) {
        time.advance(Duration.ofSeconds(count));
    }

    private static Registration registration(long generation, String endpoint, String address) {
        AwsAccount settings = new AwsAccount("eu-west-1", "test", "test", null, null, null, endpoint, address);
        return new Registration(
                new ClusterSettings(new UUID(0, 1), "prod", Map.of(), 1, Mode.ACTIVE, Policy.DEFAULT),
                0,
                null,
                List.of(),
                Map.of(
                        "main",
                        new AccountConfig(
                                new UUID(0, 2),
                                "main",
                                generation,
                                settings,
                                Networks.DIRECT,
                                1,
                                PriceSettings.DEFAULT)),
                List.of(),
                FleetRules.NONE,
                null);
    }
}
