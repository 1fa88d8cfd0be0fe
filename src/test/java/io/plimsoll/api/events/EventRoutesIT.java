package io.plimsoll.api.events;

import static io.plimsoll.journal.JournalEntries.NOW;
import static io.plimsoll.journal.JournalEntries.decision;
import static io.plimsoll.journal.JournalEntries.drain;
import static io.plimsoll.journal.JournalEntries.lastPass;
import static io.plimsoll.journal.JournalEntries.planned;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.plimsoll.api.JournalFixture;
import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.journal.Lease;
import io.plimsoll.journal.PassRecord;
import io.plimsoll.model.ClusterSettings;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.testing.jar.Reply;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.catalina.core.StandardContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.tomcat.TomcatWebServer;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class EventRoutesIT extends JournalFixture {
    private static final String EVENTS = "/api/v1/events";

    @Autowired
    private EventStreams streams;

    @AfterEach
    void endAllStreams() {
        streams.stop();
        streams.start();
    }

    @Test
    void tellsOfADecisionAndThenOfEachStepOnce() throws InterruptedException {
        decide(decision(NOW));
        Listener listener = listen("");
        Operation drain = planned(drain("web", "n1"));

        String id = decide(decision(NOW, drain.action()), drain);
        Operation waiting = journal.updateOperation(
                lease(), drain.withNextRevision().withWaitingFor(drain.action().reasons()));
        journal.updateOperation(
                lease(), waiting.moveTo(Step.CLOSED, NOW, "Two\nlines.").moveTo(Step.DRAINED, NOW, "Empty."));

        Listener.Received first = listener.next();
        assertThat(first.name()).isEqualTo("decision");
        assertThat(first.data().path("decision"))
                .isEqualTo(api().get("/api/v1/decisions/" + id).ok());
        List<Listener.Received> steps = List.of(listener.next(), listener.next(), listener.next());
        assertThat(steps)
                .extracting(
                        step -> step.name() + " " + step.data().at("/step/step").asString())
                .containsExactly("step PLANNED", "step CLOSED", "step DRAINED");
        assertThat(steps.get(1).data().at("/step/note").asString()).isEqualTo("Two\nlines.");
        assertThat(steps.get(1).data().at("/step/operationId").asString())
                .isEqualTo(drain.id().toString());
    }

    @Test
    void resumesBehindTheLastIdThroughManyBatches() throws InterruptedException {
        Listener first = listen("");
        first.close();
        List<String> missed =
                Stream.generate(() -> decide(decision(NOW))).limit(120).toList();

        Listener second = listen(first.lastId());

        for (String id : missed) {
            assertThat(second.nextDecision()).isEqualTo(id);
        }
    }

    @Test
    void aTransactionThatCommitsLateIsNotLostAndHoldsUpNoOther(@Autowired PlatformTransactionManager transactions)
            throws InterruptedException {
        Listener listener = Listener.to(api(), "", "");
        ClusterSettings other = cluster;
        Lease itsLease = lease();
        api().delete(path);
        registerTheCluster();
        Lease lease = lease();
        DecisionRecord slow = decision(NOW);
        DecisionRecord quick = decision(NOW);
        String before = listener.lastId();

        new TransactionTemplate(transactions).executeWithoutResult(open -> {
            journal.commit(lease, new PassRecord(cluster, lastPass(NOW), null, slow, List.of(), List.of()));
            CompletableFuture.runAsync(() -> journal.commit(
                            itsLease, new PassRecord(other, lastPass(NOW), null, quick, List.of(), List.of())))
                    .join();
            await().until(() -> !listener.lastId().equals(before));
        });

        Listener.Received early = listener.next();
        assertThat(early.data().at("/decision/id").asString())
                .isEqualTo(quick.id().toString());
        assertThat(listener.nextDecision()).isEqualTo(slow.id().toString());
        assertThat(listen(early.id()).nextDecision()).isEqualTo(slow.id().toString());
    }

    @Test
    void filtersAndTheScopeLeaveOtherClustersOutAndHeartbeatsMoveTheIdOn() throws InterruptedException {
        List<Listener> others = List.of(
                Listener.to(api(), "cluster=other", ""),
                Listener.to(api(), "labelSelector=env%3Dtest", ""),
                Listener.to(token("VIEWER", "env=test"), "cluster=" + name, ""));
        Listener own = Listener.to(token("VIEWER", "env=prod"), "labelSelector=test%3D" + name, "");

        String id = decide(decision(NOW));

        assertThat(own.nextDecision()).isEqualTo(id);
        await().until(() ->
                others.stream().allMatch(listener -> listener.lastId().equals(own.lastId())));
        streams.stop();
        for (Listener listener : others) {
            assertThat(listener.untilTheEnd()).isEmpty();
        }
    }

    @Test
    void aClientThatDoesNotReadDelaysNeitherAnotherNorTheEnd(@Autowired WebServerApplicationContext context)
            throws Exception {
        try (Socket stuck = new Socket()) {
            stuck.setReceiveBufferSize(1024);
            stuck.connect(new InetSocketAddress(
                    InetAddress.getLoopbackAddress(), api().address().getPort()));
            stuck.getOutputStream()
                    .write("GET %s HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer %s\r\n\r\n"
                            .formatted(EVENTS, TOKEN)
                            .getBytes(StandardCharsets.UTF_8));
            assertThat(stuck.getInputStream().read()).isEqualTo('H');
            Listener listener = listen("");
            Reason bulky = ReasonCode.UNNEEDED.about(Subject.cluster(name), "x".repeat(1 << 16));

            for (int i = 0; i < 90; i++) {
                decide(new DecisionRecord(
                        UUID.randomUUID(), NOW, Mode.ACTIVE, List.of(), List.of(), List.of(), List.of(bulky)));
            }

            for (int i = 0; i < 90; i++) {
                assertThat(listener.next()
                                .data()
                                .at("/decision/reasons/0/message")
                                .asString())
                        .hasSize(1 << 16);
            }
            // This is what a graceful shutdown waits for.
            StandardContext servlets = (StandardContext) ((TomcatWebServer) context.getWebServer())
                    .getTomcat()
                    .getHost()
                    .findChildren()[0];
            assertThat(servlets.getInProgressAsyncCount()).isEqualTo(2);
            streams.stop();
            await().until(() -> servlets.getInProgressAsyncCount() == 0);
            assertThat(streams.getPhase()).isGreaterThan(WebServerApplicationContext.GRACEFUL_SHUTDOWN_PHASE);
        }
    }

    @Test
    void streamsAreCappedAndOneThatItsClientHasLeftMakesRoom() throws InterruptedException {
        List<Listener> open = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            open.add(listen(""));
        }

        Reply refusal = api().get(EVENTS);

        assertProblem(refusal, 429);
        assertThat(refusal.headers().firstValue("Retry-After")).contains("10");
        open.get(0).close();
        await().until(() -> streams.count() == 4);
        assertThat(listen("").lastId()).isNotEmpty();
    }

    @Test
    void aStreamEndsWithItsTokenAndTellsNothingMore(@Autowired JdbcClient jdbc) throws InterruptedException {
        String secret = api().post("/api/v1/tokens", json("{'name': '" + name + "', 'role': 'VIEWER'}"))
                .ok()
                .path("secret")
                .asString();
        Listener revoked = Listener.to(holding(secret), "", "");
        Listener expired = Listener.to(token("VIEWER", "test=" + name), "", "");

        api().delete("/api/v1/tokens/" + name);
        jdbc.sql("UPDATE token SET expires_at = now() WHERE scope = ?")
                .param("test=" + name)
                .update();
        decide(decision(NOW));

        assertThat(revoked.untilTheEnd()).isEmpty();
        assertThat(expired.untilTheEnd()).isEmpty();
    }

    @Test
    void anIdThatIsMalformedOrNotKeptIsRefused() {
        assertThat(badFields(call("GET", EVENTS).header("Last-Event-ID", "-1").send()))
                .containsExactly("Last-Event-ID");
        assertProblem(
                call("GET", EVENTS)
                        .header("Accept", "text/event-stream")
                        .header("Last-Event-ID", "999999999")
                        .send(),
                410);
    }

    private Listener listen(String lastEventId) throws InterruptedException {
        return Listener.to(api(), "cluster=" + name, lastEventId);
    }
}
