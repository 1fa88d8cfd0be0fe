package io.plimsoll.boot;

import static io.plimsoll.scenarios.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.scenarios.Json;
import io.plimsoll.service.Client;
import io.plimsoll.service.Service;
import java.net.URI;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class StartupIT {
    @Test
    void theDemoSaysHowToWatchItGuardsItsFolderAndComesBackAfterAKill(@TempDir Path dataDir) {
        try (Service service = demo(dataDir);
                Service second = demo(dataDir)) {
            service.start();
            Client asPrinted = new Client(URI.create(printed(service, "Address")), printed(service, "Token"));
            JsonNode grown = eventually(
                            () -> asPrinted
                                    .get("/api/v1/decisions?action=GROW")
                                    .ok()
                                    .path("items"),
                            decisions -> assertThat(decisions).isNotEmpty())
                    .get(0);
            assertThat(Json.texts(grown.path("actions"), "/type")).contains("GROW");

            assertThat(second.failToStart())
                    .contains("Another Plimsoll is running on the data folder")
                    .doesNotContain("\tat ", "Exception");
            assertThat(service.log()).doesNotContain("\tat ", "WARN");

            service.kill();
            assertThat(service.postmaster()).isPresent();
            service.start();
            assertThat(asPrinted
                            .get("/api/v1/decisions/" + Json.text(grown, "/id"))
                            .ok())
                    .isEqualTo(grown);

            service.stop();
            assertThat(service.postmaster()).isEmpty();
        }
    }

    private static Service demo(Path dataDir) {
        return Service.in(dataDir).args("--spring.profiles.active=demo");
    }

    private static String printed(Service service, String label) {
        Pattern line = Pattern.compile("(?m)^ +" + label + " +(\\S+)$");
        String log = eventually(service::log, text -> assertThat(text).containsPattern(line));
        return line.matcher(log).results().findFirst().orElseThrow().group(1);
    }
}
