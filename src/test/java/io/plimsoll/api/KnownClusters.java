package io.plimsoll.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.kubernetes.ClusterAccess;
import io.plimsoll.kubernetes.ClusterConnection;
import io.plimsoll.kubernetes.ClusterConnector;
import io.plimsoll.kubernetes.ClusterListener;
import io.plimsoll.model.ClusterChanged;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.context.annotation.Primary;
import org.springframework.context.event.EventListener;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Stands in for every cluster, and for the engine that listens for changes. It never opens a connection. */
@Primary
public final class KnownClusters implements ClusterConnector {
    private final Map<String, String> uids = new ConcurrentHashMap<>();
    private final List<String> asked = new CopyOnWriteArrayList<>();
    private final List<UUID> announced = new CopyOnWriteArrayList<>();

    /** Makes the server of that name answer. All others are unreachable. */
    public void answers(String host, String uid) {
        uids.put(host + ".invalid", uid);
    }

    public void goesDown(String host) {
        uids.remove(host + ".invalid");
    }

    public int timesAsked(String host) {
        return Collections.frequency(asked, host + ".invalid");
    }

    public int changesAnnounced(UUID cluster) {
        return Collections.frequency(announced, cluster);
    }

    @EventListener
    void changed(ClusterChanged event) {
        requireNoTransaction();
        announced.add(event.clusterId());
    }

    @Override
    public Optional<String> identify(ClusterAccess access) {
        requireNoTransaction();
        asked.add(access.server().getHost());
        return Optional.ofNullable(uids.get(access.server().getHost()));
    }

    @Override
    public ClusterConnection connect(ClusterAccess access, ClusterListener listener) {
        throw new IllegalStateException("The engine is off in API tests");
    }

    private static void requireNoTransaction() {
        assertThat(TransactionSynchronizationManager.isActualTransactionActive())
                .isFalse();
    }
}
