package io.plimsoll.boot;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.service.Service;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartupIT {
    private static final String CLUSTER = "/api/v1/clusters/kept";

    /** Its server is the service's own HTTP port, which is no cluster. An unreachable cluster is still registered. */
    private static final String KUBECONFIG = """
            clusters: [{name: c, cluster: {server: "%s"}}]
            users: [{name: u, user: {token: t}}]
            contexts: [{name: x, context: {cluster: c, user: u}}]
            """;

    @Test
    void startsWithNoConfigurationGuardsItsFolderAndComesBackAfterAKill(@TempDir Path temp) {
        Path dataDir = temp.resolve("my data");
        try (Service service = Service.in(dataDir);
                Service second = Service.in(dataDir)) {
            String token = service.start().client().token();
            assertThat(service.log())
                    .contains(dataDir.resolve("admin-token").toString(), "Listening on 127.0.0.1")
                    .doesNotContain(token, "WARN");

            service.client()
                    .put(
                            CLUSTER,
                            Map.of(
                                    "connection",
                                    Map.of(
                                            "kubeconfig",
                                            KUBECONFIG.formatted("https://127.0.0.1:"
                                                    + service.address().getPort()))))
                    .ok();

            assertThat(second.failToStart())
                    .contains("Another Plimsoll is running on the data folder")
                    .doesNotContain("\tat ", "Exception");

            service.kill();
            assertThat(service.postmaster()).isPresent();
            assertThat(service.start().client().token()).isEqualTo(token);
            assertThat(service.client().get(CLUSTER).status()).isEqualTo(200);

            service.stop();
            assertThat(service.postmaster()).isEmpty();
        }
    }
}
