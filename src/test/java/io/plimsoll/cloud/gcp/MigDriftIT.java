package io.plimsoll.cloud.gcp;

import static io.plimsoll.model.group.Drift.State.CURRENT;
import static io.plimsoll.model.group.Drift.State.OUTDATED;
import static io.plimsoll.model.group.Drift.State.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.GroupRef;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.group.InterruptionNotice;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MigDriftIT extends OnFakeGoogle {
    private final FakeMig mig = compute.mig("g", ZONE).running(1);

    @Test
    void bothTemplatesOfACanaryAreCurrentHoweverTheProjectIsSpelledAndAtNoFurtherCall() {
        compute.template("canary", FakeCompute.USUAL_VARS);
        mig.running(2)
                .with("versions: [{instanceTemplate: '%1$s/g'}, {instanceTemplate: '%1$s/canary'}]"
                        .formatted(FakeMig.API + "/global/instanceTemplates"));
        mig.entries.get(1).template =
                "https://compute.googleapis.com/compute/v1/projects/1234/global/instanceTemplates/canary";
        mig.entries.get(2).template = FakeMig.API + "/global/instanceTemplates/earlier";

        assertThat(states(ref(mig))).containsExactly(CURRENT, CURRENT, OUTDATED);
        assertThat(calls()).doesNotContain("earlier");
    }

    @Test
    void aMemberThatIsBeingRecreatedOrNamesNoTemplateIsUnknown() {
        mig.running(1);
        mig.entries.get(0).action = "RECREATING";
        mig.entries.get(1).template = null;

        assertThat(states(ref(mig))).containsExactly(UNKNOWN, UNKNOWN);
    }

    @Test
    void aTemplateThatTheGroupGotAfterItWasReadIsNotOutdated() {
        mig.with("status: {versionTarget: {isReached: true}}");
        mig.entries.get(0).template = FakeMig.API + "/global/instanceTemplates/later";

        assertThat(states(ref(mig))).containsExactly(UNKNOWN);
    }

    @Test
    void anAllInstancesConfigurationThatIsBeingAppliedIsTheCloudsOwnUpdate() {
        mig.with("{status: {allInstancesConfig: {effective: false}}, updatePolicy: {type: PROACTIVE}}");

        assertThat(states(ref(mig))).containsExactly(UNKNOWN);
        assertThat(listed(ref(mig)).cloudUpdates("g")).hasSize(1);
    }

    @Test
    void inGkeATemplateWithTheSameImageMayHaveBeenAppliedInPlace() {
        GroupRef pool = pool();
        compute.template("labelled", FakeCompute.USUAL_VARS + ";node_labels=a=b");
        mig.useTemplate("labelled");

        assertThat(states(pool)).containsExactly(UNKNOWN);
    }

    @Test
    void inGkeAnEarlierTemplateThatIsGoneIsAskedForOnce() {
        GroupRef pool = pool();
        mig.running(1).entries.forEach(entry -> entry.template = FakeMig.API + "/global/instanceTemplates/gone");

        states(pool);

        assertThat(states(pool)).containsExactly(UNKNOWN, UNKNOWN);
        assertThat(calls()).containsOnlyOnce("gone");
    }

    @ParameterizedTest
    @CsvSource({
        "SPOT, STOPPING, NONE, REPAIR, AFTERWARDS",
        "SPOT, TERMINATED, RECREATING, REPAIR, AFTERWARDS",
        "SPOT, TERMINATED, NONE, DO_NOTHING, NEVER",
        "SPOT, RUNNING, NONE, REPAIR,",
        "SPOT, STOPPING, RESTARTING, REPAIR,",
        "SPOT, STOPPING, DELETING, REPAIR,",
        "STANDARD, STOPPING, NONE, REPAIR,"
    })
    void aSpotVmThatStopsUnaskedHasANotice(
            String market,
            String status,
            String action,
            String onFailure,
            InterruptionNotice.GroupReplacement replacement) {
        compute.templates.get("g").putObject("scheduling").put("provisioningModel", market);
        mig.with("instanceLifecyclePolicy: {defaultActionOnFailure: %s}".formatted(onFailure));
        mig.entries.get(0).status = status;
        mig.entries.get(0).action = action;

        InterruptionNotice notice = slice(mig).machines().get(0).notice();

        assertThat(notice == null ? null : notice.replacement()).isEqualTo(replacement);
    }

    private GroupRef pool() {
        google.gke.pool("p", List.of(mig));
        return new GroupRef("p", new GkeNodePool("main", REGION, "prod", "p"));
    }

    private List<Drift.State> states(GroupRef group) {
        return listed(group).slices().get(0).machines().stream()
                .map(machine -> machine.drift().state())
                .toList();
    }
}
