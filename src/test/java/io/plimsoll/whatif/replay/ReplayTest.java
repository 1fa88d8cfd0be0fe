package io.plimsoll.whatif.replay;

import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.plimsoll.journal.DecisionRecord;
import io.plimsoll.journal.JournalEntries;
import io.plimsoll.journal.codec.JsonDocuments;
import io.plimsoll.journal.codec.SnapshotCodec;
import io.plimsoll.model.Snapshot;
import io.plimsoll.model.decision.NodeVerdict;
import io.plimsoll.model.decision.Verdict;
import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.ActionType;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.registry.policy.PolicySpec;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.sandbox.SandboxSlice;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.Simulation;
import io.plimsoll.testing.simulation.Windows;
import io.plimsoll.whatif.simulation.SimulationInput;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class ReplayTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");

    @Test
    void everyDecisionOfAnEventfulRunIsMadeAgainFromItsStoredSnapshot() {
        GroupFixture general =
                cluster.group("general", 0, 9).inZones("a", "b").size(1).price(0.25);
        cluster.group("watched", 1, 2).mode(Mode.OBSERVE);
        Workload web = cluster.deploy(
                app("web").cpu(1.5).spreadOver(Node.ZONE_LABEL, true).stopsIn(Duration.ofSeconds(40)), 10);
        cluster.sandbox().minAvailable("web", web, 1);
        cluster.deploy(app("huge").cpu(64), 1);
        world.minutes(3);
        cluster.deploy(web, 2);
        cluster.requestRemoval(general, cluster.nodes().get(0));
        world.until(() -> cluster.operations(ActionType.DRAIN).size() > 1);
        cluster.cancel(cluster.operations(ActionType.DRAIN).get(1));
        world.minutes(15);
        general.bounds(0, 1);
        world.minutes(3);

        List<DecisionRecord> acted = acted();
        assertThat(acted)
                .flatExtracting(DecisionRecord::actions)
                .extracting(Action::type, Action::observedOnly)
                .contains(tuple(ActionType.GROW, false), tuple(ActionType.GROW, true), tuple(ActionType.DRAIN, false));
        assertThat(acted).hasSizeGreaterThan(5).allSatisfy(decision -> {
            Replay replay = Replay.of(decision, stored(decision));
            assertThat(replay.actions()).isEqualTo(decision.actions());
            assertThat(replay.identical()).isTrue();
        });
    }

    @Test
    void schedulesHeadroomAndWindowsAreReplayedAsOfTheirDecision() {
        cluster.policy(policy -> policy.evictingOnly(Windows.daily("09:02", "10:00")))
                .group("g", 0, 1)
                .schedule("early", Windows.daily("08:00", "09:01"), 1, 3)
                .headroom(2, 3);
        world.seconds(45);
        cluster.run(app("web").cpu(0.5), "g-1", "g-2");
        world.minutes(2);

        assertThat(acted())
                .flatExtracting(DecisionRecord::actions)
                .extracting(Action::type)
                .containsExactly(ActionType.GROW, ActionType.DRAIN);
        assertThat(acted())
                .allMatch(decision -> Replay.of(decision, stored(decision)).identical());
    }

    @Test
    void twoGrowsThatAreCalledOffAlikeKeepTheirOwnOperations() {
        SandboxSlice slice = cluster.group("g", 0, 5).slice();
        slice.bootIn(Duration.ofMinutes(10));
        Workload web = cluster.deploy(big("web"), 1);
        world.seconds(5);
        cluster.deploy(web, 2);
        world.seconds(5);
        slice.failLaunches(CloudFailure.of(CloudFailure.Kind.STOCK_OUT, "No capacity."));
        slice.raise(1);
        world.seconds(15);

        DecisionRecord calledOff = acted().get(2);
        assertThat(calledOff.actions()).extracting(Action::type).containsExactly(ActionType.CANCEL, ActionType.CANCEL);
        assertThat(Replay.of(calledOff, stored(calledOff)).actions()).isEqualTo(calledOff.actions());
    }

    @Test
    void aDecisionThatThePlannerWouldNotMakeIsNotCalledIdentical() {
        DecisionRecord real = firstDrain();
        NodeVerdict verdict = real.nodes().get(0);
        List<NodeVerdict> otherVerdict =
                List.of(JournalEntries.verdict(verdict.name(), verdict.nodeGroup(), Verdict.NEEDED));
        List<Reason> otherReason = List.of(ReasonCode.AT_MAX_SIZE.about(Subject.nodeGroup("g"), "It is full."));

        assertThat(Stream.of(
                        new DecisionRecord(
                                real.id(),
                                real.at(),
                                real.mode(),
                                List.of(JournalEntries.drain("g", "g-9")),
                                real.nodes(),
                                List.of(),
                                List.of()),
                        new DecisionRecord(
                                real.id(), real.at(), real.mode(), real.actions(), otherVerdict, List.of(), List.of()),
                        new DecisionRecord(
                                real.id(),
                                real.at(),
                                real.mode(),
                                real.actions(),
                                real.nodes(),
                                List.of(),
                                otherReason)))
                .noneMatch(forged -> Replay.of(forged, stored(real)).identical());
    }

    @Test
    void aRecordFromBeforeDriftPricesAndCostChangesIsStillIdentical() {
        cluster.group("g", 1, 5).size(2).price(0.25);
        world.until(() -> !acted().isEmpty());
        DecisionRecord real = acted().get(0);
        JsonNode document = JsonMapper.shared().readTree(JsonDocuments.write(real));
        for (String field : List.of("drift", "price", "costChange")) {
            assertThat(document.findParents(field))
                    .isNotEmpty()
                    .allSatisfy(parent -> ((ObjectNode) parent).remove(field));
        }
        DecisionRecord earlier = JsonDocuments.read(document.toString(), DecisionRecord.class);

        assertThat(Replay.of(earlier, stored(real)).identical()).isTrue();
    }

    @Test
    void anotherPolicyGivesAnotherDecision() {
        DecisionRecord drain = firstDrain();

        Replay replay = Replay.under(patience("1h"), drain, stored(drain));

        assertThat(replay.identical()).isFalse();
        assertThat(replay.actions()).isEmpty();
        assertThat(replay.report().nodes()).extracting(NodeVerdict::verdict).contains(Verdict.UNNEEDED);
    }

    @Test
    void aGroupKeepsTheValuesInWhichItDifferedFromItsCluster() {
        DecisionRecord drain = firstDrain();
        Snapshot kept = stored(drain);
        Snapshot overridden = new SimulationInput(kept, List.of())
                .withSettings(
                        kept.settings().with(Mode.ACTIVE, patience("30m")),
                        List.of(kept.groups().get(0).settings()),
                        Map.of())
                .snapshot();

        assertThat(Replay.under(patience("1h"), drain, overridden).identical()).isTrue();
    }

    private static Policy patience(String unneededFor) {

        return JsonMapper.shared()
                .convertValue(Map.of("scaleDown", Map.of("unneededFor", unneededFor)), PolicySpec.class)
                .over(Policy.DEFAULT, FieldChecks.ignored());
    }

    private DecisionRecord firstDrain() {
        cluster.group("g", 1, 5).size(2);
        world.until(() -> !acted().isEmpty());
        return acted().get(0);
    }

    private List<DecisionRecord> acted() {
        return cluster.history().stream()
                .filter(decision -> !decision.actions().isEmpty())
                .toList();
    }

    private Snapshot stored(DecisionRecord decision) {
        return SnapshotCodec.decode(SnapshotCodec.encode(
                world.snapshots().forDecision(decision.id()).orElseThrow().snapshot()));
    }
}
