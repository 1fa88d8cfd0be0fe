package io.plimsoll.cloud.openstack;

import static io.plimsoll.model.group.Drift.State.CURRENT;
import static io.plimsoll.model.group.Drift.State.OUTDATED;
import static io.plimsoll.model.group.Drift.State.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.openstack.client.OpenstackJson;
import io.plimsoll.model.group.Drift;
import io.plimsoll.model.group.Machine;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServerDriftIT extends OnFakeOpenstack {
    private static final String NEW_IMAGE = "00000000-8da9-4dad-8b30-362e03bb2a11";

    @Test
    void aServerThatOthersLaunchedIsUnknownUnlessItsFlavorOrImageDiffers() {
        assertThat(states(group)).containsExactly(UNKNOWN, UNKNOWN);
        assertThat(states(with("'flavor': 'm1.small'"))).containsExactly(OUTDATED, OUTDATED);

        server(0).json().putObject("image").put("id", NEW_IMAGE);
        server(1).json().put("image", "");
        assertThat(states(group)).containsExactly(OUTDATED, UNKNOWN);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        'flavor': 'flavor-4'                            | CURRENT
        'image': '77d20ac3-8da9-4dad-8b30-362e03bb2a11' | CURRENT
        'configDrive': false, 'metadata': {}            | CURRENT
        'flavor': 'm1.small'                            | OUTDATED
        'keyName': 'ops'                                | OUTDATED
        'bootVolume': {'sizeGib': 50}                   | OUTDATED
        'metadata': {'a': 'b'}                          | OUTDATED
        'image': 'withdrawn'                            | UNKNOWN
        """)
    void onlyAChangeOfWhatIsLaunchedOutdates(String change, Drift.State expected) {
        cloud.grow(with(""), request(1));

        assertThat(driftOfThird(with(change)).state()).isEqualTo(expected);
    }

    @Test
    void theTagOfADefinitionStaysAsItWasReleased() {
        cloud.grow(with(""), request(1));

        assertThat(OpenstackJson.texts(server(2).json().path("tags")))
                .contains("plimsoll-definition=v1-163ca2c63de975f0fc9d4b01909abfd4")
                .allMatch(tag -> tag.length() <= 60);
    }

    @Test
    void aServerThatAnotherReplicaLaunchedFromANewerImageOfTheNameIsCurrent() {
        GroupRef plain = with("");
        states(plain);
        time.advance(Duration.ofMinutes(1));
        fake.ubuntu = NEW_IMAGE;
        rig.open().grow(plain, request(1));
        server(2).json().put("created", time.instant().toString());
        fake.calls.clear();

        assertThat(driftOfThird(plain)).isEqualTo(Drift.CURRENT);
        assertThat(states(plain)).containsExactlyInAnyOrder(OUTDATED, OUTDATED, CURRENT);
        assertThat(fake.calls).filteredOn(call -> call.is("GET /image")).hasSize(1);
    }

    private Drift driftOfThird(GroupRef which) {
        return slice(which).machines().stream()
                .filter(machine -> machine.id().equals(server(2).id()))
                .findFirst()
                .orElseThrow()
                .drift();
    }

    private List<Drift.State> states(GroupRef which) {
        return slice(which).machines().stream()
                .sorted(Comparator.comparing(Machine::id))
                .map(machine -> machine.drift().state())
                .toList();
    }
}
