package io.plimsoll.kubernetes.client.watch;

import static java.util.Objects.requireNonNull;

import io.plimsoll.kubernetes.ClusterListener;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.kubernetes.Observation;
import io.plimsoll.kubernetes.client.transport.ApiServerClient;
import io.plimsoll.kubernetes.resources.ClusterStateAssembler;
import io.plimsoll.kubernetes.resources.ResourceKind;
import io.plimsoll.kubernetes.resources.WatchedKinds;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cluster.Deployments;
import io.plimsoll.model.cluster.KarpenterPool;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodStatus;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs all the watches on one cluster, and reports what they show together. */
public final class ClusterWatches implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(ClusterWatches.class);

    private final ClusterListener listener;
    private final ClusterIdentity identity;
    private final Map<ResourceKind<?>, GuardedInformer<?>> byKind = new LinkedHashMap<>();

    /** Leaves out the optional watches. Nothing waits for those, and their failures are not reported. */
    private final List<GuardedInformer<?>> required;

    private final List<GuardedInformer<?>> forDeployments;
    private final ResourceKind<KarpenterPool> karpenterPools;
    private final ClusterStateAssembler assembler;

    private volatile boolean closed;
    private SyncStatus announced = new SyncStatus(Optional.empty(), false, List.of());

    private record SyncStatus(Optional<String> uid, boolean synced, List<ClusterProblem> problems) {}

    public ClusterWatches(ApiServerClient server, WatchedKinds kinds, ClusterListener listener) {
        this.listener = listener;
        identity = new ClusterIdentity(server);
        GuardedInformer.Source source =
                new GuardedInformer.Source(server, identity, server.limits(), this::announceSyncStatus);
        assembler = new ClusterStateAssembler(kinds);
        karpenterPools = kinds.karpenterPools();
        add(kinds.nodes(), this::nodeChanged, source);
        add(kinds.pods(), this::podChanged, source);
        kinds.all().forEach(kind -> add(kind, (before, after) -> {}, source));
        required = List.copyOf(byKind.values());
        GuardedInformer.Source slowRetrying =
                new GuardedInformer.Source(server, identity, server.limits().withBackoffTimes(60), () -> {});
        kinds.optional().forEach(kind -> add(kind, (before, after) -> {}, slowRetrying));
        // These must start soon after their role is granted, since drains wait for them from then on.
        GuardedInformer.Source retrying =
                new GuardedInformer.Source(server, identity, server.limits().withBackoffTimes(6), () -> {});
        kinds.deployments().all().forEach(kind -> add(kind, (before, after) -> {}, retrying));
        forDeployments = kinds.deployments().all().stream()
                .<GuardedInformer<?>>map(byKind::get)
                .toList();
    }

    public void start() {
        byKind.values().forEach(each -> each.informer().start());
    }

    public synchronized Observation observe() {
        SyncStatus status = syncStatus();
        // The time is read first, so that it is never newer than the objects.
        Instant heardAt = required.stream()
                .map(informer -> informer.store().heardAt())
                .min(Comparator.naturalOrder())
                .orElseThrow();
        Deployments.Access access = deploymentAccess(status.uid());
        ClusterState state =
                assembler.state(heardAt, this::items).withKarpenterPools(itemsIfReadable(karpenterPools, status.uid()));
        if (access != Deployments.Access.ALLOWED) {
            state = state.withDeployments(Deployments.UNKNOWN.with(access));
        }
        boolean fullySynced = status.synced() && synced(status.uid());
        return new Observation(status.uid().orElse(null), fullySynced ? state : ClusterState.UNREAD, status.problems());
    }

    @Override
    public void close() {
        closed = true;
        byKind.values().forEach(each -> each.informer().stop());
    }

    private <T> void add(ResourceKind<T> kind, ResourceStore.Changes<T> changes, GuardedInformer.Source source) {
        byKind.putIfAbsent(kind, new GuardedInformer<>(kind, new ResourceStore<>(changes), source));
    }

    /** Returns null for a resource that the cluster lacks or does not let be read, which is not the same as none. */
    private <T> @Nullable List<T> itemsIfReadable(ResourceKind<T> kind, Optional<String> uid) {
        GuardedInformer<?> informer = requireNonNull(byKind.get(kind));
        return informer.store().listedFrom(uid)
                        && informer.problem().stream()
                                .allMatch(problem -> problem.kind() == ClusterProblem.Kind.UNREACHABLE)
                ? items(kind)
                : null;
    }

    @SuppressWarnings("unchecked") // Each store is kept under the resource that fills it.
    private <T> List<T> items(ResourceKind<T> kind) {
        return (List<T>) requireNonNull(byKind.get(kind)).store().items();
    }

    /**
     * Returns whether everything was listed from this cluster, which stops being so if another answers at the address.
     */
    private boolean synced(Optional<String> uid) {
        return required.stream().allMatch(informer -> informer.store().listedFrom(uid));
    }

    /** Judges by the watches alone. A list that is missing or out of date must not pass for an empty one. */
    private Deployments.Access deploymentAccess(Optional<String> uid) {
        List<ClusterProblem.Kind> problems = forDeployments.stream()
                .flatMap(informer -> informer.problem().stream())
                .map(ClusterProblem::kind)
                .toList();
        if (problems.contains(ClusterProblem.Kind.FORBIDDEN)) {
            return Deployments.Access.DENIED;
        }
        if (problems.contains(ClusterProblem.Kind.REFUSED)) {
            return Deployments.Access.UNKNOWN;
        }
        return problems.isEmpty()
                        && forDeployments.stream()
                                .allMatch(informer -> informer.store().listedFrom(uid))
                ? Deployments.Access.ALLOWED
                : Deployments.Access.PENDING;
    }

    private SyncStatus syncStatus() {
        Optional<String> uid = identity.uid();
        List<ClusterProblem> problems = Stream.concat(
                        identity.problem().stream(), required.stream().flatMap(informer -> informer.problem().stream()))
                .distinct()
                .toList();
        return new SyncStatus(uid, synced(uid), problems);
    }

    private void announceSyncStatus() {
        synchronized (this) {
            SyncStatus now = syncStatus();
            if (now.equals(announced)) {
                return;
            }
            announced = now;
        }
        notifyListener(listener::changed);
    }

    private void nodeChanged(@Nullable Node before, @Nullable Node after) {
        boolean marked = after != null
                && (before == null
                        || !before.marks().taints().equals(after.marks().taints())
                        || !before.labels().equals(after.labels())
                        || !before.status().conditions().equals(after.status().conditions()));
        if (marked && synced(identity.uid())) {
            notifyListener(() -> listener.nodeMarked(before, requireNonNull(after)));
        }
        boolean matters = before == null
                || after == null
                || !before.uid().equals(after.uid())
                || (after.status().ready() && !before.status().ready());
        if (matters && synced(identity.uid())) {
            notifyListener(listener::changed);
        }
    }

    private void podChanged(@Nullable Pod before, @Nullable Pod after) {
        boolean newly = after != null
                && unschedulable(after)
                && (before == null || !unschedulable(before) || !before.uid().equals(after.uid()));
        if (newly && synced(identity.uid())) {
            notifyListener(listener::podUnschedulable);
        }
    }

    private static boolean unschedulable(Pod pod) {
        return pod.status().phase() == PodStatus.Phase.UNSCHEDULABLE;
    }

    private void notifyListener(Runnable notification) {
        try {
            if (!closed) {
                notification.run();
            }
        } catch (RuntimeException e) {
            LOG.warn("A cluster's listener failed", e);
        }
    }
}
