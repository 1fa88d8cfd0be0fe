package io.plimsoll.api;

import io.plimsoll.access.Caller;
import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.journal.Journal;
import io.plimsoll.journal.JournalEntries;
import io.plimsoll.journal.LastPass;
import io.plimsoll.journal.Lease;
import io.plimsoll.journal.Leases;
import io.plimsoll.journal.PassRecord;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.registry.cluster.ClusterRegistry;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.beans.factory.annotation.Autowired;

/** An active cluster with the group {@code web}, for which the test writes the journal as the engine would. */
public abstract class JournalFixture extends ApiFixture {
    protected ClusterSettings cluster;
    protected UUID web;

    @Autowired
    protected Journal journal;

    @Autowired
    private Leases leases;

    @Autowired
    private ClusterRegistry clusters;

    @BeforeEach
    protected void registerTheCluster() {
        register(name, "{'mode': 'ACTIVE', 'labels': {'test': '" + name + "', 'tier': '10', 'env': 'prod'}}");
        web = registerGroup(name, "web");
        cluster = clusters.get(Caller.ADMIN, name).settings();
    }

    protected Lease lease() {
        return leases.acquire(cluster.id()).orElseThrow();
    }

    protected void report(LastPass lastPass) {
        journal.commit(lease(), new PassRecord(cluster, lastPass, null, null, List.of(), List.of()));
    }

    /** Returns the decision's id. */
    protected String decide(DecisionRecord decision, Operation... operations) {
        journal.commit(
                lease(),
                new PassRecord(
                        cluster,
                        JournalEntries.lastPass(decision.at()),
                        null,
                        decision,
                        List.of(operations),
                        List.of()));
        return decision.id().toString();
    }
}
