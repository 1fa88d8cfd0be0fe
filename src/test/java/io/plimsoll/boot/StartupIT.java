package io.plimsoll.boot;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.service.Service;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartupIT {
    @Test
    void startsWithNoConfigurationGuardsItsFolderAndComesBackAfterAKill(@TempDir Path temp) {
        Path dataDir = temp.resolve("my data");
        try (Service service = Service.in(dataDir);
                Service second = Service.in(dataDir)) {
            String token = service.start().client().token();
            assertThat(service.log())
                    .contains(dataDir.resolve("admin-token").toString(), "Listening on 127.0.0.1")
                    .doesNotContain(token, "WARN");

            assertThat(second.failToStart())
                    .contains("Another Plimsoll is running on the data folder")
                    .doesNotContain("\tat ", "Exception");

            service.kill();
            assertThat(service.postmaster()).isPresent();
            assertThat(service.start().client().token()).isEqualTo(token);

            service.stop();
            assertThat(service.postmaster()).isEmpty();
        }
    }
}
