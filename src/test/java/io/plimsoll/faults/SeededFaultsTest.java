package io.plimsoll.faults;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import io.plimsoll.model.operation.Step;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.testing.simulation.GeneratedCluster;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

/** The whole engine keeps each {@link Promise} through seeded faults, and converges once they stop. */
class SeededFaultsTest {
    private static final int SEEDS = 200;
    private static final boolean ONE_SEED = Long.getLong("plimsoll.test.seed") != null;

    private final Logger engineLog = (Logger) LoggerFactory.getLogger("io.plimsoll.engine");
    private final Level usualLevel = engineLog.getLevel();

    @BeforeEach
    void silenceTheWarningsThatFaultsCause() {
        engineLog.setLevel(ONE_SEED ? usualLevel : Level.OFF);
    }

    @AfterEach
    void restoreTheLog() {
        engineLog.setLevel(usualLevel);
    }

    @Test
    void everyPromiseHoldsAndEveryClusterConverges() {
        Set<Fault> occurred = new ConcurrentSkipListSet<>();
        Set<Step> crashedAt = new ConcurrentSkipListSet<>();
        AtomicInteger evictionsForReplacements = new AtomicInteger();
        Set<RolloutState> rolloutStates = new ConcurrentSkipListSet<>();
        AtomicInteger startedFirst = new AtomicInteger();
        AtomicInteger givenBack = new AtomicInteger();

        GeneratedCluster.forAllAtOnce(SEEDS, generated -> {
            FaultRun run = new FaultRun(generated).run();
            occurred.addAll(run.faults().occurred().keySet());
            crashedAt.addAll(run.crashedAt());
            run.rollouts().forEach(rollout -> rollout.steps().forEach(step -> rolloutStates.add(step.state())));
            startedFirst.addAndGet(run.startFirst().replaced());
            givenBack.addAndGet(run.startFirst().restored());
            evictionsForReplacements.addAndGet(run.evictionsForReplacements());
        });

        if (GeneratedCluster.triesTheUsualSeeds()) {
            assertThat(occurred).containsExactly(Fault.values());
            assertThat(rolloutStates).containsExactly(RolloutState.values());
            assertThat(evictionsForReplacements).hasValueGreaterThan(10);
            assertThat(startedFirst).hasValueGreaterThan(10);
            assertThat(givenBack).hasValueGreaterThan(3);
            assertThat(crashedAt)
                    .containsExactlyElementsOf(Stream.of(Step.values())
                            .filter(step -> !step.ended())
                            .toList());
        }
    }

    @Test
    void aSeedRepeatsItsRunExactly() {
        for (long seed = 0; seed < 3; seed++) {
            assertThat(logOf(seed)).hasSizeGreaterThan(20).isEqualTo(logOf(seed));
        }
    }

    private static List<String> logOf(long seed) {
        return new FaultRun(GeneratedCluster.of(seed)).run().faults().log();
    }
}
