package io.plimsoll.cloud.openstack;

import static io.plimsoll.cloud.openstack.OpenstackFixtures.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.GroupRef;
import io.plimsoll.model.group.CloudFailure.Kind;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nova answers 200 without the servers of a cell that it cannot reach. */
class DownCellIT extends OnFakeOpenstack {
    private final GroupRef ungrouped = with("'serverGroup': null");

    @ParameterizedTest(name = "Nova 2.{0}, pages of {1}")
    @CsvSource({"93, 1000", "93, 1", "65, 1000"})
    void nothingIsListedOrWrittenUntilTheCellIsBack(int version, int pageSize) {
        fake.nova.newestVersion = version;
        fake.nova.pageSize = pageSize;
        fake.nova.serverGroups.clear();
        String hidden = server(0).id();
        fake.nova.unreachable.add(hidden);

        assertThat(failureOf(() -> slice(ungrouped)).message()).contains(hidden, "incomplete");
        assertThat(failureOf(cloud::discover).kind()).isEqualTo(Kind.THROTTLED);
        assertThat(failureOf(() -> cloud.grow(ungrouped, request(1))).kind()).isEqualTo(Kind.THROTTLED);
        assertThat(failureOf(() -> cloud.remove(ungrouped, hidden, UUID.randomUUID()))
                        .kind())
                .isEqualTo(Kind.THROTTLED);
        assertThat(fake.calls).noneMatch(FakeCall::writes);

        fake.nova.unreachable.clear();
        assertThat(slice(ungrouped).machines()).hasSize(2);
    }

    @Test
    void aMemberThatTheListingSkippedIsReadByItself() {
        fake.nova.newestVersion = 65;
        fake.neutron.ports.clear();
        fake.before = call -> {
            fake.nova.unreachable.clear();
            if (call.is("GET /compute/v2.1/servers/detail")) {
                fake.nova.unreachable.add(server(0).id());
            }
            return null;
        };

        assertThat(slice().machines())
                .usingRecursiveFieldByFieldElementComparatorIgnoringFields("drift")
                .containsExactlyInAnyOrderElementsOf(rig.running("g"));
    }

    @Test
    void aPortThatOutlivedItsServerIsAskedAboutOnce() {
        fake.nova.newestVersion = 65;
        String gone = UUID.randomUUID().toString();
        fake.neutron.addPort("left", gone).put("device_owner", "compute:nova");

        slice();

        assertThat(slice().machines()).hasSize(2);
        assertThat(fake.calls("GET /compute/v2.1/servers/" + gone)).hasSize(1);
    }

    @Test
    void aSignInThatAnswers404DoesNotMeanThatASkippedServerIsGone() {
        fake.nova.newestVersion = 65;
        fake.nova.serverGroups.clear();
        slice(ungrouped);
        String hidden = server(0).id();
        fake.nova.unreachable.add(hidden);
        fake.before = call -> {
            if (call.is("POST /identity")) {
                return FakeCall.Answer.of(404, "");
            }
            return call.is("GET /compute/v2.1/servers/" + hidden) ? FakeCall.Answer.of(401, "") : null;
        };

        assertThat(failureOf(() -> slice(ungrouped)).message()).contains(hidden, "incomplete", "404");
    }
}
