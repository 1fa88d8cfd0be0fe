package io.plimsoll.api.events;

import static io.plimsoll.journal.Entries.NOW;
import static io.plimsoll.journal.Entries.decision;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.plimsoll.api.JournalFixture;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ScopedEventsTest extends JournalFixture {
    @Test
    void aStreamCarriesOnlyWhatIsInScopeAndEndsWithItsToken() throws InterruptedException {
        Listener own = listenAs(name, "test=" + name);
        Listener stranger = listenAs(name + "-other", "test=nobody");

        String id = decide(decision(NOW));

        assertThat(own.nextDecision()).isEqualTo(id);
        await().until(() -> stranger.lastId().equals(own.lastId()));

        api().delete("/api/v1/tokens/" + name).ok();
        api().delete("/api/v1/tokens/" + name + "-other").ok();
        decide(decision(NOW));

        assertThat(own.untilTheEnd()).isEmpty();
        assertThat(stranger.untilTheEnd()).isEmpty();
    }

    private Listener listenAs(String token, String scope) throws InterruptedException {
        JsonNode made = api().post("/api/v1/tokens", Map.of("name", token, "role", "VIEWER", "scope", scope))
                .ok();
        return Listener.to(holding(made.path("secret").asString()), "", "");
    }
}
