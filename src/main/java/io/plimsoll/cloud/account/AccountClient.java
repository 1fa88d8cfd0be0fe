package io.plimsoll.cloud.account;

import com.github.benmanes.caffeine.cache.Cache;
import io.plimsoll.cloud.Cloud;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.cloud.ClusterLogin;
import io.plimsoll.cloud.DiscoveredGroup;
import io.plimsoll.cloud.GroupListing;
import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.cloud.ManagedCluster;
import io.plimsoll.cloud.QueueMessage;
import io.plimsoll.cloud.price.FetchedPrices;
import io.plimsoll.cloud.transport.CallRateLimiter;
import io.plimsoll.cloud.transport.CloudCaches;
import io.plimsoll.model.price.PriceFeed;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes one account's calls on this replica, within its rate limit. It opens the cloud on first use, and again when
 * the account changes.
 */
public final class AccountClient implements Cloud {
    private static final Logger LOG = LoggerFactory.getLogger(AccountClient.class);
    private static final Duration DISCOVERY_TTL = Duration.ofSeconds(30);

    private final List<CloudFactory> factories;
    private final Clock clock;
    private Session session;

    /** Holds one generation of the account. It is closed once it has been replaced and its last call has returned. */
    private final class Session {
        private final AccountConfig account;
        private final CallRateLimiter rateLimiter;
        private final AtomicInteger users = new AtomicInteger(1);
        private final Cache<UUID, List<DiscoveredGroup>> discovered;
        private @Nullable Cloud cloud;

        Session(AccountConfig account) {
            this.account = account;
            this.rateLimiter = new CallRateLimiter(account.callsPerSecond());
            this.discovered =
                    CloudCaches.builder(clock).expireAfterWrite(DISCOVERY_TTL).build();
        }

        synchronized Cloud cloud() {
            if (cloud == null) {
                cloud = factories.stream()
                        .flatMap(factory -> factory.open(account, rateLimiter, clock).stream())
                        .findFirst()
                        .orElseThrow(() -> CloudException.refused("This Plimsoll cannot open " + account.name() + "."));
            }
            return cloud;
        }

        void release() {
            if (users.decrementAndGet() == 0) {
                closeCloud();
            }
        }

        private synchronized void closeCloud() {
            if (cloud != null) {
                cloud.close();
                cloud = null;
            }
        }
    }

    AccountClient(AccountConfig account, List<CloudFactory> factories, Clock clock) {
        this.factories = factories;
        this.clock = clock;
        this.session = new Session(account);
    }

    @Override
    public GroupListing list(Set<GroupRef> groups) {
        return call(false, (cloud, used) -> cloud.list(groups));
    }

    @Override
    public void grow(GroupRef group, GrowRequest request) {
        write(cloud -> cloud.grow(group, request));
    }

    @Override
    public void remove(GroupRef group, String machineId, UUID requestId) {
        write(cloud -> cloud.remove(group, machineId, requestId));
    }

    @Override
    public void removeAtMinimum(GroupRef group, String machineId, UUID requestId) {
        write(cloud -> cloud.removeAtMinimum(group, machineId, requestId));
    }

    @Override
    public void trimUnfilled(GroupRef group, String slice) {
        write(cloud -> cloud.trimUnfilled(group, slice));
    }

    @Override
    public void protect(GroupRef group, String slice, List<String> machineIds, boolean on) {
        write(cloud -> cloud.protect(group, slice, machineIds, on));
    }

    @Override
    public String identity() {
        return call(false, (cloud, used) -> cloud.identity());
    }

    /** Caches the answer for a while, so that all the account's clusters share one. */
    @Override
    public List<DiscoveredGroup> discover() {
        return call(false, (cloud, used) -> used.discovered.get(used.account.id(), id -> cloud.discover()));
    }

    /** Signs in ahead of waiting reads, since the cluster's watches depend on it. */
    @Override
    public ClusterLogin login(ManagedCluster cluster) {
        return call(true, (cloud, used) -> cloud.login(cluster));
    }

    @Override
    public List<QueueMessage> receiveMessages() {
        return call(false, (cloud, used) -> cloud.receiveMessages());
    }

    @Override
    public void deleteMessages(List<QueueMessage> messages) {
        call(false, (cloud, used) -> {
            cloud.deleteMessages(messages);
            return true;
        });
    }

    @Override
    public FetchedPrices fetchPrices(PriceFeed feed, String currency) {
        return inSession(used -> used.cloud().fetchPrices(feed, currency));
    }

    @Override
    public synchronized void close() {
        session.release();
    }

    synchronized void useIfNewer(AccountConfig account) {
        if (account.generation() > session.account.generation()) {
            session.release();
            session = new Session(account);
        }
    }

    private void write(Consumer<Cloud> work) {
        call(true, (cloud, used) -> {
            work.accept(cloud);
            return true;
        });
    }

    private <T> T call(boolean urgent, BiFunction<Cloud, Session, T> work) {
        return inSession(used -> used.rateLimiter.withDeadline(urgent, () -> work.apply(used.cloud(), used)));
    }

    private <T> T inSession(Function<Session, T> work) {
        Session used = enter();
        try {
            return work.apply(used);
        } catch (CloudException failure) {
            throw failure;
        } catch (RuntimeException unexpected) {
            // An SDK's message may quote what was sent or received.
            String kind = unexpected.getClass().getName();
            LOG.warn(
                    "Account {} failed with {} at {}",
                    used.account.name(),
                    kind,
                    Stream.of(unexpected.getStackTrace()).limit(8).toList());
            throw CloudException.unknownOutcome("The cloud's answer could not be handled (" + kind + ").");
        } finally {
            used.release();
        }
    }

    private synchronized Session enter() {
        session.users.incrementAndGet();
        return session;
    }
}
