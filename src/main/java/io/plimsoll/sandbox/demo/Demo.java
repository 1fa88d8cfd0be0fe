package io.plimsoll.sandbox.demo;

import io.plimsoll.boot.keys.AdminTokenText;
import io.plimsoll.engine.concurrent.EngineExecutor;
import io.plimsoll.engine.concurrent.EngineExecutor.Pool;
import io.plimsoll.sandbox.SandboxConnector;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.annotation.Profile;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Registers the simulated clusters, keeps their load moving, and says how to watch. */
@Component
@Profile("demo")
class Demo {
    private static final Duration CYCLE = Duration.ofMinutes(4);
    private static final Duration TICK = Duration.ofMillis(500);

    private final Clock clock;
    private final EngineExecutor executor;
    private final DemoClusterSpecs specs;
    private final AdminTokenText token;
    private final List<DemoCluster> simulated;

    Demo(Clock clock, EngineExecutor executor, SandboxConnector sandbox, DemoClusterSpecs specs, AdminTokenText token) {
        this.clock = clock;
        this.executor = executor;
        this.specs = specs;
        this.token = token;
        // The engine looks for the clusters of an earlier run as soon as it starts.
        this.simulated = List.of(DemoCluster.shop(clock), DemoCluster.training(clock), DemoCluster.legacy(clock));
        for (DemoCluster demo : simulated) {
            DemoCosts.TEAMS.forEach(
                    (namespace, team) -> demo.cluster().labelNamespace(namespace, Map.of("team", team)));
            sandbox.add(demo.cluster());
        }
    }

    @EventListener
    void start(ApplicationReadyEvent ready) throws IOException {
        specs.register();
        String port = ready.getApplicationContext().getEnvironment().getProperty("local.server.port");
        System.out.printf("""

                Plimsoll is scaling three simulated clusters. Their load rises and falls every four minutes.
                Their costs before the first start are simulated too. Open the console and paste the token.

                  Console     %1$s/
                  Address     %1$s
                  Token       %2$s
                  Swagger UI  %1$s/swagger-ui.html

                  What it decided:
                    curl -H 'Authorization: Bearer %2$s' '%1$s/api/v1/decisions?action=GROW'
                  Why nodes stay:
                    curl -H 'Authorization: Bearer %2$s' '%1$s/api/v1/clusters/shop/nodes'
                  Replace three outdated nodes, or choose Rollout beside the group serving in the console:
                    curl -H 'Authorization: Bearer %2$s' -H 'Content-Type: application/json' -d '{"select": "OUTDATED"}' '%1$s/api/v1/clusters/training/node-groups/serving/rollouts'

                """, "http://127.0.0.1:" + port, token.reveal());
        tick(clock.instant());
    }

    private void tick(Instant start) {
        double phase =
                (double) (Duration.between(start, clock.instant()).toMillis() % CYCLE.toMillis()) / CYCLE.toMillis();
        for (DemoCluster demo : simulated) {
            demo.load().accept(phase);
            demo.cluster().tick();
        }
        executor.schedule(TICK, () -> executor.execute(Pool.PLANNING, () -> tick(start)));
    }
}
