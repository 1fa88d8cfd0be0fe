package io.plimsoll.engine.snapshot;

import static java.util.Objects.requireNonNull;

import io.plimsoll.engine.listing.AccountLister;
import io.plimsoll.engine.listing.AccountLister.Subscription;
import io.plimsoll.engine.listing.CloudListings;
import io.plimsoll.engine.ownership.FencedJournal;
import io.plimsoll.engine.price.ClusterPrices;
import io.plimsoll.journal.LastPass;
import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.kubernetes.Observation;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.CloudView;
import io.plimsoll.model.group.NodeGroup;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.registry.Registration;
import io.plimsoll.registry.Registrations;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds what is currently known of one cluster: its registration, its watches and its groups' listings. Builds
 * snapshots of it.
 */
public final class ClusterView implements AutoCloseable {
    /** A pass waits this long for the first answer of a cluster or a cloud, and then plans without it. */
    private static final Duration INITIAL_SYNC_TIMEOUT = Duration.ofSeconds(5);

    private final FencedJournal journal;
    private final UUID clusterId;
    private final InstantSource clock;
    private final Registrations registrations;
    private final Function<Registration, ClusterSession> openSession;
    private final CloudListings listings;
    private final GroupDiscoveryLoop discovery;
    private final ClusterPrices prices;
    private final DuplicateGroupDetector duplicateGroups;
    private final Map<UUID, Subscription> subscriptions = new HashMap<>();
    private AccountLister.Listener listingListener = changed -> {};
    private @Nullable Registration registration;
    private @Nullable ClusterSession session;
    private @Nullable String claimedUid;

    /** The name of another registration that reaches the same cluster, and claimed it first. */
    private @Nullable String duplicateOf;

    private boolean closed;
    private volatile @Nullable ClusterProblem statusMapFailure;

    /** The parts that keep what the clouds say of the cluster up to date. */
    public record CloudSources(CloudListings listings, GroupDiscoveryLoop discovery, ClusterPrices prices) {}

    public ClusterView(
            FencedJournal journal,
            InstantSource clock,
            Registrations registrations,
            Function<Registration, ClusterSession> openSession,
            CloudSources cloud) {
        this.prices = cloud.prices();
        this.journal = journal;
        this.clusterId = journal.lease().clusterId();
        this.clock = clock;
        this.registrations = registrations;
        this.openSession = openSession;
        this.listings = cloud.listings();
        this.discovery = cloud.discovery();
        this.duplicateGroups = new DuplicateGroupDetector(clusterId, registrations, clock);
    }

    /** Sets who is told when one of the cluster's groups has been listed. Call it before the first reload. */
    public synchronized void onListing(AccountLister.Listener listener) {
        listingListener = listener;
    }

    /** Reads the registration again, and connects and subscribes as it says. Returns false if it no longer exists. */
    public synchronized boolean reload() {
        Registration current = closed ? null : registrations.find(clusterId).orElse(null);
        if (current == null) {
            return false;
        }
        registration = current;
        listings.updateCredentials(current);
        if (session == null || !session.endpoint().equals(current.endpoint())) {
            disconnect();
            session = openSession.apply(current);
        }
        session.update(current);
        discovery.update(current, this::connection);
        duplicateGroups.update(current);
        Map<UUID, Subscription> unused = new HashMap<>(subscriptions);
        subscriptions.clear();
        for (Registration.Group group : current.groups()) {
            Subscription existing = unused.remove(group.settings().id());
            Subscription subscription = existing != null
                    ? existing
                    : listings.subscribe(current, group.ref(), this::connection, listingListener);
            subscription.update(group.ref(), current.settings().policy().scanInterval());
            subscriptions.put(group.settings().id(), subscription);
        }
        unused.values().forEach(listings::unsubscribe);
        return true;
    }

    public synchronized Registration registration() {
        return requireNonNull(registration);
    }

    public UUID clusterId() {
        return clusterId;
    }

    public String clusterName() {
        return registration().settings().name();
    }

    /** Returns the current connection. Throws {@link ClusterException} while there is none. */
    public synchronized ClusterConnection connection() {
        return requireNonNull(session).connection();
    }

    /** Returns the cluster as its watches show it. */
    public synchronized ClusterState watchedState() {
        return requireNonNull(session).observe().state();
    }

    /** Returns the reasons of the holds now in force. A hold is an administrator's pause of scale-up or scale-down. */
    public List<Reason> holdReasons() {
        Instant now = clock.instant();
        return registration().rules().holds().stream()
                .flatMap(hold -> hold.reasons(now).stream())
                .toList();
    }

    public synchronized Optional<Subscription> subscription(UUID groupId) {
        return Optional.ofNullable(subscriptions.get(groupId));
    }

    /** Returns the last complete listing of each group that has one. */
    public synchronized List<CloudGroup> listings() {
        return subscriptions.values().stream()
                .flatMap(subscription -> Stream.ofNullable(subscription.view().listing()))
                .toList();
    }

    /** Returns whether the watches or a listing were started moments ago, and have not answered yet. */
    public synchronized boolean awaitsInitialSync() {
        Instant cutoff = clock.instant().minus(INITIAL_SYNC_TIMEOUT);
        Observation observed = requireNonNull(session).observe();
        boolean unread = observed.state().unread() && observed.problems().isEmpty();
        return (unread && session.openedAt().isAfter(cutoff))
                || subscriptions.values().stream()
                        .anyMatch(subscription -> subscription.awaitsFirstListingSince(cutoff));
    }

    /** Claims the cluster's UID in the registry, so that a cluster which is registered twice is scaled only once. */
    public synchronized void claimClusterUid() {
        String uid = requireNonNull(session).observe().uid();
        if (uid != null && (!uid.equals(claimedUid) || duplicateOf != null)) {
            String otherRegistration =
                    registrations.claimClusterUid(clusterId, uid).orElse(null);
            // A hold that names the cluster only by its UID applies from the claim on, and changes the registration.
            if (otherRegistration == null && registrationChanged()) {
                reload();
            }
            duplicateOf = otherRegistration;
            claimedUid = uid;
        }
    }

    private boolean registrationChanged() {
        return registrations
                .find(clusterId)
                .filter(current -> current.revision() != registration().revision())
                .isPresent();
    }

    /**
     * Builds the planner's input. The cluster appears as unread until its UID is claimed.
     *
     * @param operations the open ones, read before this call, so that the listings are at least as new as they are
     */
    public synchronized Snapshot snapshot(List<Operation> operations) {
        ClusterSettings settings = registration().settings();
        Subject cluster = Subject.cluster(settings.name());
        ClusterSession current = requireNonNull(session);
        Observation observed = current.observe();
        List<Reason> problems = new ArrayList<>();
        observed.problems().forEach(problem -> problems.add(problem.reason(cluster)));
        current.missingDrainPermissions().forEach(problem -> problems.add(problem.reason(cluster)));
        problems.addAll(discovery.problems(cluster));
        problems.addAll(holdReasons());
        Optional.ofNullable(statusMapFailure)
                .ifPresent(failure -> problems.add(ReasonCode.STATUS_NOT_WRITTEN.about(cluster, failure.message())));
        if (duplicateOf != null) {
            problems.add(ReasonCode.DUPLICATE_CLUSTER.about(
                    cluster,
                    "This cluster is already registered as " + duplicateOf + ", so it is only observed here."));
        }
        List<NodeGroup> groups = registration().groups().stream()
                .filter(group -> group.removedAt() == null)
                .map(group -> new NodeGroup(
                        group.settings(),
                        subscription(group.settings().id())
                                .map(Subscription::view)
                                .orElse(CloudView.UNREAD)))
                .toList();
        groups.forEach(group -> duplicateGroups.claim(group, current.origin()).ifPresent(problems::add));
        Optional<LastPass> lastPass = lastPass();
        Snapshot unpriced = new Snapshot(
                clock.instant(),
                settings,
                observed.uid() != null && observed.uid().equals(claimedUid) ? observed.state() : ClusterState.UNREAD,
                List.copyOf(problems),
                groups,
                operations,
                lastPass.map(LastPass::memory).orElse(PlannerMemory.EMPTY),
                lastPass.map(last -> last.report().summary().observedAt()).orElse(Instant.EPOCH),
                List.of(),
                List.of(),
                List.of());
        return prices.addTo(unpriced, registration());
    }

    /** Reads the open rollouts. A snapshot has none until they are added, since most questions do not need them. */
    public List<Rollout> openRollouts() {
        return journal.openRollouts();
    }

    public Optional<LastPass> lastPass() {
        return journal.lastPass();
    }

    /** Records why the status ConfigMap could not be written, so that the next report says so. Null clears it. */
    public void setStatusMapFailure(@Nullable ClusterProblem failure) {
        statusMapFailure = failure;
    }

    @Override
    public synchronized void close() {
        closed = true;
        prices.close();
        disconnect();
    }

    /** Also drops the listings and the UID claim, since the next connection may reach another cluster. */
    private void disconnect() {
        subscriptions.values().forEach(listings::unsubscribe);
        subscriptions.clear();
        claimedUid = null;
        duplicateOf = null;
        if (session != null) {
            session.close();
        }
    }
}
