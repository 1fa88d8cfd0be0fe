package io.plimsoll.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.api.simulations.SimulationView;
import io.plimsoll.cloud.CloudException;
import io.plimsoll.journal.report.ClusterOverview;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.policy.Hold;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.testing.simulation.ClusterFixture;
import io.plimsoll.testing.simulation.Simulation;
import java.util.Currency;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConditionsTest {
    private final Simulation world = new Simulation();
    private final ClusterFixture cluster = world.cluster("prod");

    @Test
    void aGroupThatWasNeverListedIsNotCalledFreeOfHazards() {
        cluster.group("g", 0, 5);
        world.interceptor().before(call -> {
            if (call.is("list")) {
                throw CloudException.refused("No.");
            }
        });

        world.minutes(1);

        assertThat(cluster.latest().condition("g", "HazardFree").status()).isEqualTo("Unknown");
    }

    @Test
    void noticesThatCannotBeReadAreAConditionThatDegradesNothing() {
        cluster.group("g", 0, 5)
                .slice()
                .show(Hazard.of(ReasonCode.NOTICES_UNAVAILABLE, Hazard.Stops.NOTHING, "Denied."));
        world.minutes(1);

        assertThat(cluster.latest().condition("g", "NoticesReadable"))
                .returns(Condition.FALSE, Condition::status)
                .returns("Denied.", Condition::message);
        assertThat(cluster.latest().group("g").reasons())
                .extracting(Reason::code)
                .contains(ReasonCode.NOTICES_UNAVAILABLE);
        assertThat(ClusterOverview.of(cluster.latest().report()).failingNodeGroups())
                .isZero();
        assertThat(world.meters().get("plimsoll.node.group.condition").gauges()).allMatch(gauge -> gauge.value() == 1);
    }

    @Test
    void aHoldIsToldInWholeSentencesAndASimulationSaysThatItIgnoresIt() {
        cluster.putOnHold(new Hold("incident", Hold.Stops.BOTH, "Storage outage", null));

        world.minutes(1);

        assertThat(cluster.latest().condition("Unheld").message()).contains("Storage outage. Hold incident");
        assertThat(SimulationView.of(
                                world.snapshots()
                                        .latest(cluster.snapshot().settings().id())
                                        .orElseThrow(),
                                List.of(),
                                Currency.getInstance("USD"))
                        .warnings())
                .anyMatch(warning -> warning.startsWith("The simulation ignores a hold. Hold incident stops removal"));
    }
}
