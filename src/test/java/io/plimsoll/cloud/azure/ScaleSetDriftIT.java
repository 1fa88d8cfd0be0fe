package io.plimsoll.cloud.azure;

import static io.plimsoll.model.group.Drift.State.CURRENT;
import static io.plimsoll.model.group.Drift.State.OUTDATED;
import static io.plimsoll.model.group.Drift.State.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.group.Drift;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScaleSetDriftIT extends AzureFixture {
    private final FakeScaleSet set = azure.scaleSet("g", 0);

    @Test
    void aTagThatClearsAzuresFlagOutdatesNothing() {
        set.add().start();
        set.change("{'tags': {'cost-centre': '7'}}");
        set.add().start();

        assertThat(states()).containsExactly(UNKNOWN, CURRENT);
    }

    @Test
    void anotherSizeOutdatesAtNoFurtherCall() {
        set.add().start();
        states();
        azure.requests.clear();
        states();
        int usual = azure.requests.size();
        azure.requests.clear();

        set.change("{'sku': {'name': 'Standard_D8s_v5'}}");

        assertThat(states()).containsExactly(OUTDATED);
        assertThat(azure.requests).hasSize(usual);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        {'id': '/g/images/a/versions/1.0.1'} | {'id': '/g/images/a/versions/1.0.10'} | OUTDATED
        {'id': '/G/Images/A/versions/1'}     | {'id': '/g/images/a/versions/1'}      | UNKNOWN
        {'id': '/g/images/a/versions/1'}     | {'id': '/g/images/a'}                 | UNKNOWN
        {'id': '/g/images/a/versions/1'}     | {'id': '/g/images/a/versions/latest'} | UNKNOWN
        {'offer': 'u', 'version': '1'}       | {'offer': 'u', 'version': 'latest'}   | UNKNOWN
        {'offer': 'u', 'version': '1'}       | {'offer': 'v', 'version': 'latest'}   | OUTDATED
        {}                                   | {'id': '/g/images/a'}                 | UNKNOWN
        """)
    void onlyAnImageThatIsSeenToDifferOutdates(String before, String after, Drift.State expected) {
        set.useImage(before);
        set.add().start();

        set.useImage(after);

        assertThat(states()).containsExactly(expected);
    }

    private List<Drift.State> states() {
        return slice(set).machines().stream()
                .map(machine -> machine.drift().state())
                .toList();
    }
}
