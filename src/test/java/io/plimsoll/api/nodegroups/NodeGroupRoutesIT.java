package io.plimsoll.api.nodegroups;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.api.ApiFixture;
import io.plimsoll.journal.Journal;
import io.plimsoll.journal.LastPass;
import io.plimsoll.journal.Leases;
import io.plimsoll.journal.PassRecord;
import io.plimsoll.model.decision.GroupStatus;
import io.plimsoll.model.decision.Report;
import io.plimsoll.model.decision.ReportSummary;
import io.plimsoll.model.decision.Sizes;
import io.plimsoll.model.decision.SliceStatus;
import io.plimsoll.model.group.Bounds;
import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.memory.Backoff;
import io.plimsoll.model.memory.PlannerMemory;
import io.plimsoll.model.node.Resources;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.policy.Mode;
import io.plimsoll.model.policy.ScaleDownOptions;
import io.plimsoll.model.reason.Condition;
import io.plimsoll.model.reason.Reason;
import io.plimsoll.model.reason.ReasonCode;
import io.plimsoll.model.reason.Subject;
import io.plimsoll.registry.Registrations;
import io.plimsoll.testing.jar.Reply;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class NodeGroupRoutesIT extends ApiFixture {
    private final String groups = path + "/node-groups";
    private final String gpu = groups + "/gpu";
    private UUID cluster;

    @Autowired
    private Registrations registrations;

    @Autowired
    private Journal journal;

    @Autowired
    private Leases leases;

    @BeforeEach
    void registerTheCluster() {
        cluster = register(
                name,
                "{'mode': 'ACTIVE', 'labels': {'test': '" + name
                        + "'}, 'policy': {'scaleDown': {'unneededFor': '5m'}}}");
    }

    @Test
    void aGroupIsReturnedAsWrittenAndReachesTheEngineResolved() {
        JsonNode written = json("""
                {'name': 'gpu', 'provider': {'kwok': {}}, 'minSize': 0, 'maxSize': 8, 'hourlyPrice': 1.2, 'priority': -3,
                 'template': {'allocatable': {'cpu': '7900m', 'nvidia.com/gpu': '1'}, 'labels': {'accel': 'l4'},
                              'taints': [{'key': 'gpu', 'effect': 'NoSchedule'}]}}""");

        Reply created = api().post(groups, written);

        assertThat(created.status()).isEqualTo(201);
        assertThat(created.headers().firstValue("Location")).contains(gpu);
        assertThat(((ObjectNode) api().get(gpu).ok())
                        .remove(List.of("id", "cluster", "generation", "adopted", "status")))
                .isEqualTo(written);
        assertThat(settings())
                .extracting("mode", "minSize", "maxSize", "priority", "hourlyPrice")
                .containsExactly(Mode.ACTIVE, 0, 8, -3, new BigDecimal("1.2"));
        assertThat(settings().template())
                .isEqualTo(new NodeTemplate(
                        new Resources(Map.of("cpu", 7900L, "nvidia.com/gpu", 1L)),
                        Map.of("accel", "l4"),
                        List.of(new Taint("gpu", "", "NoSchedule"))));
        assertProblem(api().post(groups, written), 409);
    }

    @Test
    void whatAGetReturnsCanBePutBackAndChangesNothing() {
        assertThat(api().put(gpu, A_GROUP).status()).isEqualTo(201);

        Reply again = api().put(gpu, api().get(gpu).text());

        assertThat(again.status()).isEqualTo(200);
        assertThat(again.json().path("generation").asInt()).isEqualTo(1);
    }

    @Test
    void aGroupOverridesItsClusterFieldByFieldAndFollowsItInTheRest() {
        registerGroup(name, "gpu");
        api().patch(gpu, json("""
                {'mode': 'OBSERVE', 'policy': {'scaleUp': {'provisionTimeout': '1s', 'startupTaints': ['a']},
                 'scaleDown': {'enabled': false, 'utilizationThreshold': 0.1, 'unreadyFor': '2s', 'delayAfterScaleUp': '3s',
                               'drainTimeout': '4s', 'strandPods': true, 'replace': true, 'startFirst': false}}}""")).ok();
        api().patch(path, json("{'policy': {'scaleDown': {'unneededFor': '7m', 'unreadyFor': '8m'}}}"))
                .ok();

        JsonNode status = api().get(gpu).ok().path("status");

        assertThat(status.path("effectiveMode").asString()).isEqualTo("OBSERVE");
        assertThat(status.at("/effectivePolicy/scaleUp/provisionTimeout").asString())
                .isEqualTo("1s");
        ObjectNode scaleDown = (ObjectNode) status.at("/effectivePolicy/scaleDown");
        for (String inherited : List.of("disposableVolumes", "recreatingOwners", "jobPods")) {
            assertThat(scaleDown.remove(inherited))
                    .isEqualTo(api().get(path).ok().at("/status/effectivePolicy/scaleDown/" + inherited));
        }
        assertThat(scaleDown).isEqualTo(json("""
                {'enabled': false, 'utilizationThreshold': 0.1, 'unneededFor': '7m', 'unreadyFor': '2s', 'delayAfterScaleUp': '3s',
                 'maxParallelDrains': '10%', 'drainTimeout': '4s', 'systemPodsMovableAfter': '1h', 'evictLocalStorage': false,
                 'replace': true, 'minSavings': '10%', 'maxMovesPerHour': 2, 'waitForJobs': '1h', 'mayEmptyZones': false, 'evictionWindows': [],
                 'strandPods': true, 'startFirst': false}"""));
    }

    @Test
    void everyBadFieldIsNamedOnceAndNothingIsStored() {
        Reply reply = api().put(gpu, json("""
                {'provider': {}, 'minSize': 5, 'maxSize': 2, 'priority': 1.5, 'hourlyPrice': -1,
                 'template': {'allocatable': {'memory': '30GB'}, 'labels': [],
                   'taints': ['a=b:NoSchedule', {'key': 'a', 'effect': 'Never'}, {'key': 'plimsoll.io/draining', 'effect': 'NoSchedule'},
                              {'key': 'b', 'effect': 'NoExecute'}, {'key': 'b', 'value': '?', 'effect': 'NoExecute'}]},
                 'policy': {'scanInterval': '1s', 'scaleDown': {'maxParallelDrains': 1, 'drainTimeout': 'soon'}}}"""));

        assertThat(badFields(reply))
                .containsExactlyInAnyOrder(
                        "provider",
                        "minSize",
                        "priority",
                        "hourlyPrice",
                        "template.allocatable.memory",
                        "template.labels",
                        "template.taints[0]",
                        "template.taints[1].effect",
                        "template.taints[2].key",
                        "template.taints[4]",
                        "template.taints[4].value",
                        "policy.scanInterval",
                        "policy.scaleDown.maxParallelDrains",
                        "policy.scaleDown.drainTimeout");
        assertProblem(api().get(gpu), 404);
    }

    @Test
    void aPatchIsCheckedTogetherWithWhatIsStored() {
        registerGroup(name, "gpu");

        assertThat(badFields(api().patch(gpu, json("{'minSize': 6}")))).containsExactly("minSize");
        assertThat(badFields(api().patch(gpu, json("{'maxSize': null}")))).containsExactly("maxSize");
        assertThat(settings().generation()).isEqualTo(1);
    }

    @Test
    void aStaleETagStopsEveryKindOfWrite() {
        String stale = api().put(gpu, A_GROUP).headers().firstValue("ETag").orElseThrow();
        call("PATCH", gpu)
                .header("If-Match", stale)
                .send(json("{'maxSize': 6}"))
                .ok();

        for (String method : List.of("PUT", "PATCH", "DELETE")) {
            assertProblem(call(method, gpu).header("If-Match", stale).send(A_GROUP), 412);
        }
    }

    @Test
    void clearingABackoffWakesTheEngineButIsNoNewGeneration() {
        registerGroup(name, "gpu");
        long revision = registrations.revisions().get(cluster);

        assertThat(api().delete(gpu + "/backoff").status()).isEqualTo(204);

        assertThat(settings().backoffClearedAt()).isNotNull();
        assertThat(settings().generation()).isEqualTo(1);
        assertThat(registrations.revisions()).containsEntry(cluster, revision + 1);
        assertProblem(api().delete(groups + "/nobody/backoff"), 404);
    }

    @Test
    void groupsAreListedInPagesByClusterAndName() {
        // Its name extends the first one's with a '-', which sorts before the '/' in a cursor.
        register(name + "-b", "{'labels': {'test': '" + name + "'}}");
        List.of("z", "gone", "y").forEach(group -> registerGroup(name, group));
        List.of("b", "a").forEach(group -> registerGroup(name + "-b", group));
        api().delete(groups + "/gone");

        assertThat(allPages(groups + "?limit=1", "name")).containsExactly("y", "z");
        assertThat(allPages("/api/v1/node-groups?limit=1&labelSelector=test=" + name, "name"))
                .containsExactly("y", "z", "a", "b");
    }

    @Test
    void theStatusComesFromTheLastPassAndNotFromANamesakeBeforeIt() {
        UUID id = registerGroup(name, "gpu");
        Instant then = Instant.parse("2030-01-01T00:00:00Z");
        Reason cause = ReasonCode.STOCK_OUT.about(Subject.nodeGroup("gpu"), "None left.");
        NodeTemplate template =
                new NodeTemplate(new Resources(Map.of("cpu", 7900L, "memory", 1L << 30)), Map.of(), null);
        SliceStatus slice = new SliceStatus(
                "a",
                2,
                template,
                Resources.NONE.with("cpu", 100),
                BigDecimal.TEN,
                true,
                new Backoff(cause, 1, then, null),
                null,
                null);
        List<Condition> conditions = List.of(Condition.of("WithinBounds", "Yes.", List.of(), then));
        GroupStatus seen = new GroupStatus(
                id,
                "gpu",
                1,
                Mode.OBSERVE,
                ScaleDownOptions.NONE,
                new Bounds(0, 5),
                new Sizes(2, 1, 1, 0, 0),
                null,
                null,
                List.of(slice),
                conditions,
                List.of(cause),
                null,
                null);
        commit(new ReportSummary(then, then, 1, conditions, List.of(seen)));

        JsonNode status = api().get(gpu).ok().path("status");

        assertThat(status.path("observedGeneration").asInt()).isEqualTo(1);
        assertThat(status.path("effectiveMode").asString()).isEqualTo("OBSERVE");
        assertThat(status.path("effectiveBounds")).isEqualTo(json("{'minSize': 0, 'maxSize': 5}"));
        assertThat(status.path("conditions"))
                .isEqualTo(
                        json(
                                "[{'type': 'WithinBounds', 'status': 'True', 'message': 'Yes.', 'since': '2030-01-01T00:00:00Z'}]"));
        assertThat(status.at("/slices/0/template"))
                .isEqualTo(json("{'allocatable': {'cpu': '7900m', 'memory': '1Gi'}, 'labels': {}}"));
        assertThat(status.at("/slices/0/backoff/cause/code").asString()).isEqualTo("STOCK_OUT");
        assertThat(api().get(groups).ok().at("/items/0/status")).isEqualTo(status);
        assertThat(api().get(path).ok().at("/status/lastPlannedAt").asString()).isEqualTo("2030-01-01T00:00:00Z");

        api().delete(gpu);
        assertThat(api().put(gpu, A_GROUP)
                        .ok()
                        .at("/status/conditions/0/status")
                        .asString())
                .isEqualTo("Unknown");
    }

    private GroupSettings settings() {
        return registrations.find(cluster).orElseThrow().groups().get(0).settings();
    }

    private void commit(ReportSummary summary) {
        LastPass lastPass = new LastPass(new Report(summary, List.of(), List.of()), PlannerMemory.EMPTY, List.of());
        journal.commit(
                leases.acquire(cluster).orElseThrow(),
                new PassRecord(
                        registrations.find(cluster).orElseThrow().settings(),
                        lastPass,
                        null,
                        null,
                        List.of(),
                        List.of()));
    }
}
