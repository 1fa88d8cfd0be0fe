package io.plimsoll.planning;

import static io.plimsoll.model.decision.DrainTerms.Room.BUY_IN_ANY_GROUP;
import static io.plimsoll.model.decision.DrainTerms.Term.IGNORES_JOBS;
import static io.plimsoll.model.decision.DrainTerms.Term.IGNORES_WINDOWS;
import static io.plimsoll.model.reason.ReasonCode.AT_MAX_SIZE;
import static io.plimsoll.model.reason.ReasonCode.AT_MIN_SIZE;
import static io.plimsoll.model.reason.ReasonCode.NO_CONTROLLER;
import static io.plimsoll.model.reason.ReasonCode.UPGRADE_IN_PROGRESS;
import static io.plimsoll.model.reason.ReasonCode.WAITING_FOR_ROOM;
import static io.plimsoll.testing.simulation.ClusterFixture.app;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.decision.Decision;
import io.plimsoll.model.decision.DrainTerms;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.operation.Action;
import io.plimsoll.model.operation.Operation;
import io.plimsoll.model.pod.JobRetries;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.planning.disruption.Candidate;
import io.plimsoll.planning.disruption.Cause;
import io.plimsoll.planning.disruption.CauseList;
import io.plimsoll.planning.disruption.Disruption;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.PassResult;
import io.plimsoll.testing.simulation.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A cause that the planner has never heard of gets the whole mechanism by stating its terms. */
class NewCauseTest {
    private static final DrainTerms OUTDATED = DrainTerms.of(BUY_IN_ANY_GROUP);
    private static final DrainTerms SURGING = DrainTerms.of(BUY_IN_ANY_GROUP, DrainTerms.Term.SURGES);
    private static final DrainTerms UNHEALTHY = DrainTerms.of(BUY_IN_ANY_GROUP, IGNORES_WINDOWS, IGNORES_JOBS);

    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");
    private final List<Operation> running = new ArrayList<>();

    /** Wants node g-1 gone. */
    private record FirstNode(DrainTerms terms) implements Cause {
        @Override
        public Set<ReasonCode> codes() {
            return Set.of(UPGRADE_IN_PROGRESS);
        }

        @Override
        public void propose(List<Candidate> candidates, Disruption disruption) {
            candidates.stream()
                    .filter(candidate -> candidate.node().name().equals("g-1"))
                    .forEach(candidate -> disruption
                            .newRemoval(
                                    UPGRADE_IN_PROGRESS.about(candidate.node().subject(), "It must go."))
                            .remove(candidate));
        }
    }

    @Test
    void buysRoomWaitsUntilItIsUsableAndThenDrains() {
        GroupFixture group = cluster.group("g", 0, 3).size(1);
        cluster.fill("g-1");

        PassResult buying = plan(OUTDATED);
        assertThat(buying.does()).containsExactly("g +1");
        assertThat(buying.why("g-1")).containsExactly(UPGRADE_IN_PROGRESS, WAITING_FOR_ROOM);

        group.slice().raise(1);
        PassResult waiting = plan(OUTDATED);
        assertThat(waiting.does()).isEmpty();
        assertThat(waiting.why("g-1")).containsExactly(UPGRADE_IN_PROGRESS, WAITING_FOR_ROOM);

        group.slice().resize(1);
        group.slice().addRunning(1);
        PassResult draining = plan(OUTDATED);
        assertThat(draining.does()).containsExactly("drain g-1");

        start(draining);
        assertThat(plan(OUTDATED).does()).isEmpty();
    }

    @Test
    void buysNothingWhereFreeRoomWillDo() {
        cluster.group("g", 1, 3).size(2);
        cluster.run(app("web").cpu(1), "g-1", "g-2");

        assertThat(plan(OUTDATED).does()).containsExactly("drain g-1");
    }

    @Test
    void replacesEvenAnEmptyNodeFirstAtTheGroupsMinimum() {
        GroupFixture group = cluster.group("g", 2, 3).size(2);

        assertThat(plan(OUTDATED).does()).containsExactly("g +1");

        group.slice().addRunning(1);
        assertThat(plan(OUTDATED).does()).containsExactly("drain g-1");
    }

    @Test
    void keepsToTheGroupsBounds() {
        cluster.group("g", 2, 2).size(2);

        PassResult plan = plan(UNHEALTHY);

        assertThat(plan.does()).isEmpty();
        assertThat(plan.why("g-1")).containsExactly(UPGRADE_IN_PROGRESS, AT_MIN_SIZE, AT_MAX_SIZE);
    }

    @Test
    void surgesPastTheMaximumAndKeepsTheNewNode() {
        GroupFixture group = cluster.group("g", 2, 2).size(2);
        cluster.run(app("web").cpu(1), "g-1", "g-2");

        PassResult buying = plan(SURGING);
        assertThat(buying.does()).containsExactly("g +1");
        assertThat(buying.actions().get(0).surge()).isEqualTo(1);

        group.slice().raise(1);
        assertThat(plan(SURGING).does()).isEmpty();

        group.slice().resize(2);
        group.slice().addRunning(1);
        PassResult draining = plan(SURGING);
        assertThat(draining.does()).containsExactly("drain g-1");

        start(draining);
        assertThat(plan(SURGING).does()).isEmpty();
    }

    @Test
    void surgesForPodsInAGroupThatIsAboveItsMinimum() {
        cluster.group("g", 0, 1).size(1);
        cluster.fill("g-1");

        assertThat(plan(OUTDATED).does()).isEmpty();
        assertThat(plan(SURGING).does()).containsExactly("g +1");
    }

    @Test
    void neverSurgesPastTheCloudsMaximum() {
        cluster.group("g", 2, 2).size(2).slice().bounds(new Bounds(0, 2));

        PassResult plan = plan(SURGING);

        assertThat(plan.does()).isEmpty();
        assertThat(plan.why("g-1")).containsExactly(UPGRADE_IN_PROGRESS, AT_MIN_SIZE, ReasonCode.AT_CLOUD_MAXIMUM);
    }

    @Test
    void neverPassesABlockerOrBuysForABlockedNode() {
        cluster.group("g", 0, 3).size(1);
        cluster.run(app("bare").ownedBy(null), "g-1");

        PassResult plan = plan(UNHEALTHY);

        assertThat(plan.does()).isEmpty();
        assertThat(plan.why("g-1")).startsWith(UPGRADE_IN_PROGRESS, NO_CONTROLLER);
    }

    @Test
    void waitsForJobsUnlessItsTermsIgnoreThem() {
        cluster.group("g", 0, 3).size(2);
        cluster.run(app("batch").job(JobRetries.DEFAULT), "g-1");

        assertThat(plan(OUTDATED).actions()).singleElement().matches(Action::waitsForJobs);
        PassResult unhealthy = plan(UNHEALTHY);
        assertThat(unhealthy.why("g-1")).containsExactly(UPGRADE_IN_PROGRESS);

        start(unhealthy);
        assertThat(plan(UNHEALTHY).does()).isEmpty();
    }

    private PassResult plan(DrainTerms terms) {
        cluster.sandbox().tick();
        CauseList causes = new CauseList(Stream.concat(Stream.of(new FirstNode(terms)), Planner.CAUSES.all().stream())
                .toList());
        Decision decision = Planner.plan(cluster.snapshot().withOperations(running), causes);
        return new PassResult(decision.actions(), decision.report());
    }

    private void start(PassResult plan) {
        for (Action action : plan.actions()) {
            UUID id = new UUID(0, running.size());
            running.add(Operation.planned(id, id, action, world.now()));
        }
    }
}
