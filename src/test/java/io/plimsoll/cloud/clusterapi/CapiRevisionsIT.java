package io.plimsoll.cloud.clusterapi;

import static io.plimsoll.model.group.Drift.State.CURRENT;
import static io.plimsoll.model.group.Drift.State.OUTDATED;
import static io.plimsoll.model.group.Drift.State.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.group.CloudFailure;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.group.Machine;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CapiRevisionsIT extends InMemoryClusterApi {
    @ParameterizedTest
    @CsvSource({
        "True, UpToDate, CURRENT, 0",
        "False, NotUpToDate, OUTDATED, 1",
        "False, Updating, UNKNOWN, 0",
        "Unknown, InternalError, UNKNOWN, 0"
    })
    void theConditionDecidesAndAnOutdatedMachineMeansARollingUpdate(
            String status, String reason, Drift.State expected, int updates) {
        store.patch(
                "Machine",
                "g-101",
                "status: {v1beta2: {conditions: [{type: UpToDate, status: '%s', reason: %s}]}}"
                        .formatted(status, reason));

        assertThat(states()).containsExactly(expected, CURRENT, CURRENT);
        assertThat(listed().cloudUpdates("g")).hasSize(updates);
    }

    @Test
    void anUpdateInPlaceIsTheCloudsOwn() {
        store.patch("Machine", "g-101", "status: {conditions: [{type: Updating, status: 'True'}]}");

        assertThat(listed().cloudUpdates("g")).hasSize(1);
    }

    @Test
    void aMachineSetThatIsAheadOfTheGroupAsItWasReadIsNotOutdated() {
        annotate("MachineSet", "g-set", "machinedeployment.clusters.x-k8s.io/revision", "2");

        assertThat(states()).containsOnly(UNKNOWN);
    }

    @Test
    void underOnDeleteANewMachineCannotGoWhileAnOldOneWouldGoInItsPlace() {
        reviseAndGrow();

        assertThat(states()).containsExactly(OUTDATED, OUTDATED, OUTDATED, CURRENT);
        assertThat(machines()).extracting(machine -> machine.lock() != null).containsExactly(false, false, false, true);
        assertThat(failure(() -> remove("g-104")).message()).contains("OnDelete", "g-set");
        assertThat(rig.replicas("g")).isEqualTo(4);
    }

    @Test
    void underOnDeleteTheAnnotatedOldMachineGoesOnce() {
        reviseAndGrow();

        remove("g-102");
        remove("g-102");
        rig.settle();

        assertThat(rig.running("g"))
                .extracting(machine -> machine.id().substring(0, 5))
                .containsExactly("g-101", "g-103", "g-104");
    }

    @Test
    void underOnDeleteAFailedLaunchIsNotGivenUpAtAnOldMachinesCost() {
        rig.failLaunches("g", CloudFailure.Kind.REFUSED);
        reviseAndGrow();

        assertThat(failure(() -> rig.open().trimUnfilled(group, "g")).message()).contains("OnDelete");
        rig.settle();
        assertThat(rig.running("g")).hasSize(3);
    }

    @Test
    void underOnDeleteTwoOldMachineSetsStopRemoval() {
        reviseAndGrow();
        rig.controllers.addSet(store.get(KIND, "g"), "g-third", 0);
        rig.controllers.setRevision("g", "g-third", 3);

        assertThat(failure(() -> remove("g-101")).message()).contains("is not known");
    }

    private void reviseAndGrow() {
        rig.changeDefinition(group);
        store.patch(KIND, "g", "spec: {replicas: 4}");
        rig.settle();
    }

    private List<Machine> machines() {
        return slice().machines().stream()
                .sorted(Comparator.comparing(Machine::id))
                .toList();
    }

    private List<Drift.State> states() {
        return machines().stream().map(machine -> machine.drift().state()).toList();
    }
}
