package io.plimsoll.kubernetes.watch;

import io.plimsoll.kubernetes.ClusterListener;
import io.plimsoll.kubernetes.ClusterProblem;
import io.plimsoll.kubernetes.Observation;
import io.plimsoll.kubernetes.http.ApiServer;
import io.plimsoll.model.cluster.ClusterState;
import io.plimsoll.model.cluster.DaemonSet;
import io.plimsoll.model.cluster.DisruptionBudget;
import io.plimsoll.model.cluster.Node;
import io.plimsoll.model.cluster.OtherAutoscaler;
import io.plimsoll.model.cluster.Pod;
import io.plimsoll.model.cluster.PodStatus;
import io.plimsoll.model.cluster.Storage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All the watches on one cluster, and what they show together. */
public final class Watches implements AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(Watches.class);

    private final ClusterListener listener;
    private final Identity identity;
    private final Reflector.Source source;
    private final List<Reflector<?>> reflectors = new ArrayList<>();
    private final Mirror<Node> nodes;
    private final Mirror<Pod> pods;
    private final Mirror<DaemonSet> daemonSets;
    private final Mirror<DisruptionBudget> budgets;
    private final Mirror<OtherAutoscaler> autoscaler;
    private final List<Mirror<String>> controllers;

    private volatile boolean closed;
    private List<List<String>> controllerLists = List.of();
    private Set<String> controllerUids = Set.of();
    private Standing announced = new Standing(Optional.empty(), false, List.of());

    private record Standing(Optional<String> uid, boolean synced, List<ClusterProblem> problems) {}

    public Watches(ApiServer server, Kinds kinds, Pace pace, ClusterListener listener) {
        this.listener = listener;
        identity = new Identity(server, pace);
        source = new Reflector.Source(server, identity, pace, () -> closed, this::progressed);
        nodes = mirror(kinds.nodes(), this::nodeChanged);
        pods = mirror(kinds.pods(), this::podChanged);
        daemonSets = mirror(kinds.daemonSets(), (before, after) -> {});
        budgets = mirror(kinds.budgets(), (before, after) -> {});
        autoscaler = mirror(kinds.autoscalerStatus(), (before, after) -> {});
        controllers = kinds.controllers().stream()
                .map(kind -> mirror(kind, (before, after) -> {}))
                .toList();
    }

    public void start() {
        reflectors.forEach(Reflector::run);
    }

    public synchronized Observation observe() {
        Standing standing = standing();
        // Read first, so that the time never vouches for more than the lists hold.
        Instant heardAt = reflectors.stream()
                .map(reflector -> reflector.mirror().heardAt())
                .min(Comparator.naturalOrder())
                .orElseThrow();
        ClusterState state = new ClusterState(
                heardAt,
                nodes.items(),
                pods.items(),
                daemonSets.items(),
                budgets.items(),
                controllerUids(),
                Map.of(),
                Storage.NONE,
                autoscaler.items().stream().findFirst().orElse(null));
        boolean whole = standing.synced() && synced(standing.uid());
        return new Observation(standing.uid().orElse(null), whole ? state : ClusterState.UNREAD, standing.problems());
    }

    @Override
    public void close() {
        closed = true;
    }

    private <T> Mirror<T> mirror(Kind<T> kind, Mirror.Changes<T> changes) {
        Mirror<T> mirror = new Mirror<>(changes);
        reflectors.add(new Reflector<>(kind, mirror, source));
        return mirror;
    }

    private Set<String> controllerUids() {
        List<List<String>> now = controllers.stream().map(Mirror::items).toList();
        if (!now.equals(controllerLists)) {
            controllerUids = now.stream().flatMap(List::stream).collect(Collectors.toUnmodifiableSet());
        }
        controllerLists = now;
        return controllerUids;
    }

    /** If another cluster comes to answer at the address, nothing is shown until all has been listed from that one. */
    private boolean synced(Optional<String> uid) {
        return reflectors.stream().allMatch(reflector -> reflector.mirror().listedFrom(uid));
    }

    private Standing standing() {
        Optional<String> uid = identity.uid();
        List<ClusterProblem> problems = Stream.concat(
                        identity.problem().stream(),
                        reflectors.stream().flatMap(reflector -> reflector.problem().stream()))
                .distinct()
                .toList();
        return new Standing(uid, synced(uid), problems);
    }

    private void progressed() {
        synchronized (this) {
            Standing now = standing();
            if (now.equals(announced)) {
                return;
            }
            announced = now;
        }
        tell(listener::changed);
    }

    private void nodeChanged(@Nullable Node before, @Nullable Node after) {
        boolean matters = before == null
                || after == null
                || !before.uid().equals(after.uid())
                || (after.status().ready() && !before.status().ready());
        if (matters && synced(identity.uid())) {
            tell(listener::changed);
        }
    }

    private void podChanged(@Nullable Pod before, @Nullable Pod after) {
        boolean newly = after != null
                && unschedulable(after)
                && (before == null || !unschedulable(before) || !before.uid().equals(after.uid()));
        if (newly && synced(identity.uid())) {
            tell(listener::podUnschedulable);
        }
    }

    private static boolean unschedulable(Pod pod) {
        return pod.status().phase() == PodStatus.Phase.UNSCHEDULABLE;
    }

    private void tell(Runnable news) {
        try {
            if (!closed) {
                news.run();
            }
        } catch (RuntimeException e) {
            LOG.warn("A cluster's listener failed", e);
        }
    }
}
