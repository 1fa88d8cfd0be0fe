package io.plimsoll.cloud.gcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.plimsoll.cloud.gcp.FakeGoogle.Reply;
import io.plimsoll.model.group.CloudFailure.Kind;
import io.plimsoll.model.group.Hazard;
import io.plimsoll.model.group.Hazard.Stops;
import io.plimsoll.model.reason.ReasonCode;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MigHazardsIT extends OnFakeGoogle {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            updatePolicy: {instanceRedistributionType: PROACTIVE}                            | ZONE_REBALANCING    | EVERYTHING
            updatePolicy: {}                                                                 | ZONE_REBALANCING    | EVERYTHING
            {updatePolicy: {}, distributionPolicy: {zones: [{zone: zones/europe-west1-b}]}}  | ZONE_REBALANCING    | EVERYTHING
            {updatePolicy: {type: PROACTIVE, instanceRedistributionType: NONE}, status: {versionTarget: {isReached: false}}} | UPGRADE_IN_PROGRESS | REMOVAL
            targetSizePolicy: {mode: BULK}                                                   | CLOUD_SETTING       | GROWTH
            {standbyPolicy: {mode: SCALE_OUT_POOL}, targetStoppedSize: 1}                    | CLOUD_SETTING       | NOTHING
            """)
    void aHazardStopsOnlyWhatItMakesUnsafe(String settings, ReasonCode code, Stops stops) {
        assertThat(hazards(compute.mig("g", REGION).with(settings)))
                .extracting(Hazard::code, Hazard::stops)
                .containsExactly(tuple(code, stops));
    }

    @Test
    void harmlessSettingsAreNoHazard() {
        assertThat(hazards(compute.mig("regional", REGION))).isEmpty();
        assertThat(hazards(compute.mig("zonal", ZONE).with("updatePolicy: {instanceRedistributionType: PROACTIVE}")))
                .isEmpty();
        assertThat(hazards(compute.mig("lazy", ZONE)
                        .with("{updatePolicy: {type: OPPORTUNISTIC}, status: {versionTarget: {isReached: false}}}")))
                .isEmpty();
    }

    @Test
    void redistributionComesWithItsFixAndIsNeverAnsweredByAResize() {
        FakeMig mig = compute.mig("g", REGION).with("updatePolicy: {instanceRedistributionType: PROACTIVE}");

        assertThat(hazards(mig).get(0).remedy().command())
                .isEqualTo("gcloud compute instance-groups managed update g --project=shop-prod --region=europe-west1"
                        + " --instance-redistribution-type=none");
        assertThat(failureOf(() -> grow(mig, 0, 1)).kind()).isEqualTo(Kind.REFUSED);
        assertThat(calls()).endsWith("createInstances");
    }

    @Test
    void aGroupWithAnAutoscalerIsManagedByIt() {
        FakeMig mig = compute.mig("g", ZONE);
        assertThat(listed(ref(mig)).managedBy()).isNull();

        mig.with("status: {autoscaler: '%s/zones/%s/autoscalers/by-cpu'}".formatted(FakeMig.API, ZONE));

        assertThat(listed(ref(mig)).managedBy()).isEqualTo("Compute Engine's autoscaler by-cpu");
    }

    @Test
    void aGroupOfAGkePoolIsNotScaledBehindGkesBack() {
        FakeMig mig = compute.mig("g", ZONE);
        compute.template("g", "node_labels=cloud.google.com/gke-nodepool=web");

        assertThat(hazards(mig)).singleElement().satisfies(hazard -> {
            assertThat(hazard.stops()).isEqualTo(Stops.EVERYTHING);
            assertThat(hazard.remedy().summary()).contains("gkeNodePool");
        });
    }

    @Test
    void standbyVmsAreNeitherCapacityNorVictims() {
        FakeMig mig = compute.mig("g", ZONE).running(2).with("targetSuspendedSize: 1");
        FakeMig.Entry suspended = mig.entries.get(1);
        suspended.status = "SUSPENDED";
        suspended.standby = true;

        cloud.remove(ref(mig), suspended.name, UUID.randomUUID());

        assertThat(slice(mig).machines())
                .hasSize(1)
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("drift")
                .isEqualTo(mig.machines());
        assertThat(suspended.leaving()).isFalse();
    }

    @Test
    void aMemberInAnUnknownStateIsLeftAlone() {
        FakeMig mig = compute.mig("g", ZONE).running(1);
        FakeMig.Entry member = mig.entries.get(0);
        google.on(
                "listManagedInstances",
                Reply.of(Map.of(
                        "managedInstances", List.of(Map.of("instance", member.url(), "currentAction", "MIGRATING")))));

        assertThat(hazards(mig)).map(Hazard::stops).containsExactly(Stops.REMOVAL);
        assertThat(failureOf(() -> cloud.remove(ref(mig), member.name, UUID.randomUUID()))
                        .message())
                .contains("MIGRATING");
        cloud.trimUnfilled(ref(mig), "g");
        assertThat(calls()).doesNotContain("deleteInstances");
    }

    private List<Hazard> hazards(FakeMig mig) {
        return listed(ref(mig)).hazards();
    }
}
