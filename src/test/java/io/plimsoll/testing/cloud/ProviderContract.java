package io.plimsoll.testing.cloud;

import static io.plimsoll.testing.simulation.ClusterFixture.big;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.GrowRequest;
import io.plimsoll.cloud.Provider;
import io.plimsoll.model.group.CloudGroup;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.group.Machine;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.sandbox.SandboxCluster;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests what every provider must do, both called directly and under the whole engine on virtual time. */
public abstract class ProviderContract<R extends Rig> {
    protected Simulation world;
    protected ClusterFixture cluster;
    protected R rig;

    /** Returns an empty fake cloud. Only a provider that makes nodes itself needs the cluster. */
    protected abstract R newRig(Clock clock, SandboxCluster nodes);

    @BeforeEach
    protected void begin() {
        world = new Simulation();
        cluster = world.cluster("prod").policy(policy -> policy.noUnneededWait().parallelDrains(5));
        rig = newRig(world.clock(), cluster.sandbox());
        world.use(rig);
    }

    @AfterEach
    protected void end() {
        rig.close();
    }

    @Test
    void listsEachGroupWithItsOwnMachines() {
        GroupRef a = group("a", 2);
        GroupRef b = group("b", 0);

        Map<GroupRef, CloudGroup> listed = rig.open().list(Set.of(a, b)).groups();

        assertThat(List.of(listed.get(a).size(), listed.get(b).size())).containsExactly(2, 0);
        assertThat(listed.get(a).slices().get(0).machines())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("unprotected", "drift")
                .containsExactlyInAnyOrderElementsOf(rig.running("a"));
    }

    @Test
    void aListingBegunAfterAGrowShowsIt() {
        GroupRef group = group("g", 1);
        Provider provider = rig.open();

        grow(provider, group, 2);

        assertThat(slice(provider, group).target()).isEqualTo(3);
        rig.settle();
        assertThat(rig.running("g")).hasSize(3);
    }

    @Test
    void removesTheNamedMachineOnceHoweverOftenItIsAsked() {
        GroupRef group = group("g", 3);
        List<Machine> before = rig.running("g");
        UUID request = UUID.randomUUID();

        rig.open().remove(group, before.get(1).id(), request);
        rig.open().remove(group, before.get(1).id(), request);
        rig.settle();
        rig.open().remove(group, before.get(1).id(), UUID.randomUUID());
        rig.settle();

        assertThat(rig.running("g")).containsExactly(before.get(0), before.get(2));
        assertThat(slice(rig.open(), group).target()).isEqualTo(2);
        assertThat(rig.leftovers()).isEmpty();
    }

    @Test
    void removesNothingThatIsAnotherGroups() {
        GroupRef group = group("g", 1);
        group("other", 1);

        rig.open().remove(group, rig.running("other").get(0).id(), UUID.randomUUID());
        rig.settle();

        assertThat(List.of(rig.running("g").size(), rig.running("other").size()))
                .containsExactly(1, 1);
    }

    @Test
    void aRolloutByGrowingAndRemovingLeavesOnlyCurrentMachines() {
        Drift.State current = rig.showsDrift() ? Drift.State.CURRENT : Drift.State.UNKNOWN;
        Drift.State outdated = rig.showsDrift() ? Drift.State.OUTDATED : Drift.State.UNKNOWN;
        Provider provider = rig.open();
        GroupRef before = group("g", 0);
        grow(provider, before, 2);
        rig.settle();
        List<Machine> old = rig.running("g");
        assertThat(drift(provider, before).values()).containsExactly(current, current);

        GroupRef group = rig.changeDefinition(before);
        assertThat(drift(provider, group).values()).containsExactly(outdated, outdated);
        assertThat(slice(provider, group).machines())
                .noneMatch(machine -> machine.drift().why().isBlank());

        for (Machine machine : old) {
            List<Machine> earlier = rig.running("g");
            grow(provider, group, 1);
            rig.settle();
            Machine grown = rig.running("g").stream()
                    .filter(each -> !earlier.contains(each))
                    .findFirst()
                    .orElseThrow();
            assertThat(drift(provider, group))
                    .containsEntry(grown.id(), current)
                    .containsEntry(machine.id(), outdated);
            assertThat(cloudUpdates(provider, group)).isEmpty();
            provider.remove(group, machine.id(), UUID.randomUUID());
            rig.settle();
            rig.settle();
        }

        assertThat(rig.running("g")).hasSize(2).doesNotContainAnyElementsOf(old);
        assertThat(drift(rig.open(), group).values()).containsExactly(current, current);
        assertThat(rig.launched("g")).isEqualTo(4);
        assertThat(rig.leftovers()).isEmpty();
    }

    @Test
    void showsTheCloudsOwnUpdateIfItHasOne() {
        GroupRef group = group("g", 2);
        assertThat(cloudUpdates(rig.open(), group)).isEmpty();

        boolean started = rig.startOwnUpdate("g");

        assertThat(cloudUpdates(rig.open(), group)).hasSize(started ? 1 : 0);
    }

    @Test
    void aFailedReadIsNotAnEmptyGroup() {
        GroupFixture group = register("g", 0, 5, 2);
        rig.failReads(true);

        world.seconds(30);

        assertThat(cluster.latest().condition(group.name(), "Listed").reason()).isEqualTo(ReasonCode.LISTING_FAILED);
        assertThat(world.interceptor().writes()).isEmpty();
    }

    @Test
    void growsFromZeroAndReturnsToZero() {
        register("g", 0, 5, 0);
        Workload job = cluster.deploy(big("job"), 3);
        world.until(() -> cluster.ready(job) == 3);

        cluster.deploy(job, 0);
        world.until(() -> rig.running("g").isEmpty() && cluster.noOpenOperations());

        assertThat(rig.launched("g")).isEqualTo(3);
        assertThat(rig.leftovers()).isEmpty();
    }

    @Test
    void aMachineThatIsDeletedBehindOurBackCostsNoOther() {
        register("g", 1, 5, 4);
        List<Machine> before = rig.running("g");
        before.forEach(machine -> cluster.run(big("busy-" + before.indexOf(machine)), nodeOf(machine)));
        world.seconds(15);

        rig.destroy("g", before.get(0).id());
        world.minutes(3);

        assertThat(rig.running("g")).hasSize(4).containsAll(before.subList(1, 4));
    }

    @ParameterizedTest(name = "with a restart: {0}")
    @ValueSource(booleans = {false, true})
    void actsExactlyOnceWhicheverReplyIsLost(boolean restart) {
        int nth = 0;
        do {
            end();
            begin();
            rig.loseReplyToWrite(++nth);
            if (restart) {
                crashOnceAReplyIsLost();
            }
            growAndShrink("losing reply " + nth);
        } while (rig.lostAReply());
        assertThat(nth).isGreaterThan(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"grow", "remove"})
    void actsExactlyOnceThoughItCrashesJustBeforeAndJustAfter(String call) {
        world.interceptor().beforeFirst(call, Simulation::crash);
        world.interceptor().afterFirst(call, Simulation::crash);

        growAndShrink(call);

        assertThat(world.crashes()).isEqualTo(2);
    }

    protected GroupRef group(String name, int running) {
        return new GroupRef(name, rig.addGroup(name, running));
    }

    /** Adds a group to the fake cloud and registers it, so that the engine scales it. */
    protected GroupFixture register(String name, int min, int max, int running) {
        return cluster.group(name, min, max, rig.addGroup(name, running));
    }

    protected static Slice slice(Provider provider, GroupRef group) {
        return provider.list(Set.of(group)).groups().get(group).slices().get(0);
    }

    protected static void grow(Provider provider, GroupRef group, int count) {
        Slice slice = slice(provider, group);
        provider.grow(
                group, new GrowRequest(UUID.randomUUID(), slice.name(), slice.target(), count, GroupFixture.NODE));
    }

    protected static String nodeOf(Machine machine) {
        return Simulation.nodeOf(machine);
    }

    private static Map<String, Drift.State> drift(Provider provider, GroupRef group) {
        return slice(provider, group).machines().stream()
                .filter(machine -> !machine.deleting())
                .collect(
                        Collectors.toMap(Machine::id, machine -> machine.drift().state()));
    }

    private static List<Reason> cloudUpdates(Provider provider, GroupRef group) {
        return provider.list(Set.of(group)).groups().get(group).cloudUpdates(group.name());
    }

    private void crashOnceAReplyIsLost() {
        world.interceptor().before(call -> {
            if (rig.lostAReply() && world.crashes() == 0) {
                Simulation.crash();
            }
        });
    }

    /** Adds and removes two machines, and checks that two busy ones stay throughout. */
    private void growAndShrink(String how) {
        register("g", 0, 9, 2);
        List<Machine> busy = rig.running("g");
        cluster.fill(busy.stream().map(ProviderContract::nodeOf).toArray(String[]::new));
        Workload job = cluster.deploy(big("job"), 2);
        world.until(() -> cluster.ready(job) == 2 && cluster.noOpenOperations());

        cluster.deploy(job, 0);
        world.until(() -> rig.running("g").size() <= 2 && cluster.noOpenOperations());
        world.seconds(15);

        assertThat(rig.running("g")).as(how).isEqualTo(busy);
        assertThat(rig.launched("g")).as(how).isEqualTo(4);
        assertThat(rig.leftovers()).as(how).isEmpty();
    }
}
