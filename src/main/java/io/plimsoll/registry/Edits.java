package io.plimsoll.registry;

import static java.util.Objects.requireNonNull;

import io.plimsoll.access.Audit;
import io.plimsoll.access.Caller;
import io.plimsoll.access.Change;
import io.plimsoll.model.ClusterChanged;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Runs changes to one cluster and its groups one at a time, across all replicas, so that none is lost. The lock is on
 * the cluster's name and not on its row, because there may be no row yet.
 */
@Component
final class Edits {
    private static final String ACCOUNT = "cloud-account/";

    private final TransactionTemplate transaction;
    private final JdbcClient jdbc;
    private final ClusterRows clusters;
    private final ApplicationEventPublisher events;
    private final Clock clock;
    private final Audit audit;
    private final Caller caller;
    private final boolean rehearsing;

    @Autowired
    Edits(
            PlatformTransactionManager transactions,
            JdbcClient jdbc,
            ClusterRows clusters,
            ApplicationEventPublisher events,
            Clock clock,
            Audit audit) {
        this.transaction = new TransactionTemplate(transactions);
        this.jdbc = jdbc;
        this.clusters = clusters;
        this.events = events;
        this.clock = clock;
        this.audit = audit;
        this.caller = Caller.SERVICE;
        this.rehearsing = false;
    }

    private Edits(Edits like, Caller caller, boolean rehearsing) {
        this.transaction = like.transaction;
        this.jdbc = like.jdbc;
        this.clusters = like.clusters;
        this.events = like.events;
        this.clock = like.clock;
        this.audit = like.audit;
        this.caller = caller;
        this.rehearsing = rehearsing;
    }

    /** Edits in that caller's name. Without one, they are the service's own. */
    Edits by(Caller someone) {
        return new Edits(this, someone, rehearsing);
    }

    Caller caller() {
        return caller;
    }

    /** Edits that go all the way to the database, and are then rolled back. */
    Edits rehearsal() {
        return new Edits(this, caller, true);
    }

    /** One transaction. What it changed is announced once it is committed. */
    <T> T apply(String clusterName, Function<Edit, T> work) {
        return under("cluster-name/" + clusterName, edit -> {
            clusters.live(clusterName).ifPresent(cluster -> new AppliedRules(jdbc).pinHolds(cluster, edit.now()));
            return work.apply(edit);
        });
    }

    /** The same for a budget or hold. */
    <T> T toRule(String name, Function<Edit, T> work) {
        return under("fleet-rule/" + name, work);
    }

    /** The same for a cloud account. It waits for the edits that {@link Edit#holdAccount hold} it. */
    <T> T toAccount(String name, Function<Edit, T> work) {
        return under(ACCOUNT + name, work);
    }

    private <T> T under(String key, Function<Edit, T> work) {
        Edit edit = new Edit();
        T result = transaction.execute(status -> {
            lock(key);
            T outcome = work.apply(edit);
            if (rehearsing) {
                status.flush();
                status.setRollbackOnly();
                edit.changed.clear();
                edit.onCommit.clear();
            }
            return outcome;
        });
        edit.changed.forEach(id -> events.publishEvent(new ClusterChanged(id)));
        edit.onCommit.forEach(Runnable::run);
        return requireNonNull(result);
    }

    void run(String clusterName, Consumer<Edit> work) {
        apply(clusterName, edit -> {
            work.accept(edit);
            return true;
        });
    }

    private void lock(String key) {
        jdbc.sql("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))")
                .param(key)
                .query(row -> {});
    }

    /** A transaction under way. */
    final class Edit {
        private final Set<UUID> changed = new HashSet<>();

        private final List<Runnable> onCommit = new ArrayList<>();

        Instant now() {
            return clock.instant();
        }

        Caller caller() {
            return caller;
        }

        void audit(Change change) {
            audit.record(caller, change);
        }

        void onCommit(Runnable task) {
            onCommit.add(task);
        }

        /** Keeps the account as it is until this edit ends. */
        void holdAccount(String name) {
            jdbc.sql("SELECT pg_advisory_xact_lock_shared(hashtextextended(?, 0))")
                    .param(ACCOUNT + name)
                    .query(row -> {});
        }

        /** Keeps any other group from taking this identity until this edit ends. */
        void holdIdentity(String identity) {
            lock("group-identity/" + identity);
        }

        /** Raises the cluster's revision. */
        void changed(ClusterRow cluster) {
            cluster.revise();
            changed.add(cluster.id());
        }

        /** Another cluster that has this UID. If there is none, none can take it until this edit ends. */
        Optional<Holder> otherHolder(ClusterRow cluster, String uid) {
            lock("cluster-uid/" + uid);
            return clusters.otherWithUid(cluster.id(), uid).map(Holder::of);
        }
    }
}
