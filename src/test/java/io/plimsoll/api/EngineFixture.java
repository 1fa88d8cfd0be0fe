package io.plimsoll.api;

import com.google.common.collect.Maps;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.plimsoll.cloud.ProviderFactory;
import io.plimsoll.cloud.account.Clouds;
import io.plimsoll.engine.Engine;
import io.plimsoll.engine.EngineWiring;
import io.plimsoll.journal.CostLedger;
import io.plimsoll.journal.Journal;
import io.plimsoll.journal.Leases;
import io.plimsoll.journal.NoticeStore;
import io.plimsoll.journal.PriceStore;
import io.plimsoll.journal.SnapshotStore;
import io.plimsoll.journal.UsageLedger;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.node.Node;
import io.plimsoll.registry.Registrations;
import io.plimsoll.sandbox.SandboxCluster;
import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.memory.VirtualTime;
import io.plimsoll.testing.simulation.GroupFixture;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.util.ReflectionUtils;
import tools.jackson.databind.JsonNode;

/**
 * Adds an observed sandbox cluster, which the real engine reads on virtual time and records in the real database. Its
 * group {@code web} has the nodes {@code web-1} to {@code web-3}, of 4 CPUs, in the zones a, a and b.
 */
public abstract class EngineFixture extends ApiFixture {
    private final VirtualTime time = new VirtualTime(Instant.now());
    protected final SandboxCluster sandbox = new SandboxCluster("uid-" + name, time);
    protected UUID id;
    private Engine engine;

    @Autowired
    private BeanFactory beans;

    @BeforeEach
    protected void registerTheCluster() {
        knownClusters.serves(name, sandbox);
        id = register(name, "{}");
        registerGroup(name, "web");
        addNode("web", "web-1", "a");
        addNode("web", "web-2", "a");
        addNode("web", "web-3", "b");
    }

    @AfterEach
    protected void stopTheEngine() {
        if (engine != null) {
            engine.close();
        }
    }

    protected void addNode(String group, String node, String zone) {
        NodeTemplate template = GroupFixture.labelled(
                GroupFixture.labelled(GroupFixture.NODE, Node.ZONE_LABEL, zone), "plimsoll.io/node-group", group);
        sandbox.nodes().add(node, "kwok:" + node, template, Duration.ZERO);
    }

    protected void run(Workload workload, String... nodes) {
        Stream.of(nodes).forEach(node -> sandbox.pods().runOn(workload, node));
    }

    /** Lets the engine make a few passes. */
    protected void runTheEngine() {
        if (engine == null) {
            engine = EngineWiring.newEngine(
                    time,
                    time.newProcess(),
                    UUID::randomUUID,
                    new SimpleMeterRegistry(),
                    new EngineWiring.Stores(
                            onlyThisCluster(),
                            beans.getBean(Leases.class),
                            beans.getBean(Journal.class),
                            beans.getBean(SnapshotStore.class),
                            beans.getBean(UsageLedger.class),
                            beans.getBean(CostLedger.class),
                            beans.getBean(NoticeStore.class),
                            beans.getBean(PriceStore.class)),
                    new EngineWiring.Clients(
                            knownClusters,
                            beans.getBeanProvider(ProviderFactory.class).stream()
                                    .toList(),
                            new Clouds(List.of(beans.getBean(KnownClouds.class)), time),
                            Currency.getInstance("USD")));
            engine.start();
        }
        for (int i = 0; i < 3; i++) {
            sandbox.tick();
            time.advance(Duration.ofSeconds(4));
        }
    }

    /** Describes each action of a simulation, decision or replay, as in {@code GROW web 2}. */
    protected static List<String> actions(JsonNode answer) {
        return answer.required("actions")
                .valueStream()
                .map(action -> action.path("type").asString() + " "
                        + action.path("nodeGroup").asString() + " " + action.path("count"))
                .toList();
    }

    protected static List<String> verdicts(JsonNode answer) {
        return answer.required("nodes").findValuesAsString("verdict");
    }

    private Registrations onlyThisCluster() {
        Registrations all = beans.getBean(Registrations.class);
        return (Registrations) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Registrations.class},
                (proxy, method, arguments) -> method.getName().equals("revisions")
                        ? Maps.filterKeys(all.revisions(), id::equals)
                        : ReflectionUtils.invokeMethod(method, all, arguments));
    }
}
