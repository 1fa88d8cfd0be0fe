package io.plimsoll.faults;

import io.plimsoll.model.group.Machine;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.rollout.Rollout;
import io.plimsoll.model.rollout.RolloutRequest;
import io.plimsoll.model.rollout.RolloutState;
import io.plimsoll.sandbox.SandboxSlice;
import io.plimsoll.testing.simulation.GroupFixture;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes groups' images, and starts and steers rollouts as people do. */
final class RolloutFaults {

    private static final Duration PATIENCE = Duration.ofMinutes(20);
    private static final int MOST_RESUMPTIONS = 2;

    private final FaultScenario scenario;
    private final FaultSchedule faults;

    RolloutFaults(FaultScenario scenario, FaultSchedule faults) {
        this.scenario = scenario;
        this.faults = faults;
    }

    /** The dedicated group is left out, since its purchases are counted against its pods. */
    Stream<GroupFixture> groups() {
        return scenario.groups.stream().filter(group -> !group.equals(scenario.dedicated) && group.target() > 0);
    }

    void rollOut(GroupFixture group) {
        group.slices().forEach(SandboxSlice::changeImage);
        if (faults.oneIn(3)) {
            scenario.cluster.policy(policy -> policy.rotating(true, Duration.ZERO));
        } else if (open(scenario).noneMatch(rollout -> rollout.nodeGroupId().equals(group.id()))) {
            RolloutRequest.Select select = faults.pick(List.of(RolloutRequest.Select.values()));
            scenario.cluster.rollOut(
                    group, new RolloutRequest(select, Duration.ZERO, 1 + faults.below(RolloutChecks.MAX_SURGE)));
        }
    }

    void rollOutBadImage(GroupFixture group) {
        Set<String> good =
                FaultScenario.machines(group).stream().map(Machine::id).collect(Collectors.toSet());
        Predicate<Pod> onBadNode = pod -> pod.status().node().startsWith(group.name() + "-")
                && !good.contains(pod.status().node());
        scenario.sandbox.pods().failToStart(onBadNode);
        faults.later(
                Duration.ofMinutes(4).plus(faults.upTo(240)),
                () -> scenario.sandbox.pods().failToStart(pod -> false));
        rollOut(group);
    }

    void steer(Rollout rollout) {
        faults.any(Stream.of(RolloutState.RUNNING, RolloutState.PAUSED, RolloutState.CANCELLING)
                        .filter(rollout.state().successors()::contains))
                .ifPresent(state -> scenario.cluster.move(rollout, state));
    }

    void updateInTheCloud(GroupFixture group) {
        group.slice().startUpdate();
        faults.later(faults.upTo(180), () -> group.slice().finishUpdate(false));
    }

    static Stream<Rollout> open(FaultScenario scenario) {
        return scenario.cluster.rollouts().stream()
                .filter(rollout -> !rollout.state().ended());
    }

    /**
     * Resumes the rollouts that wait for a person, and cancels those that keep stopping or that wait for something
     * which will not come. One that is merely blocked must end by itself.
     */
    static void attendTo(FaultScenario scenario) {
        for (Rollout rollout : open(scenario)
                .filter(each -> each.state() != RolloutState.CANCELLING)
                .toList()) {
            long stops = rollout.steps().stream()
                    .filter(step -> step.state() == RolloutState.STOPPED)
                    .count();
            boolean standsStill = rollout.progress().reasons().stream()
                    .anyMatch(reason -> scenario.since(reason.since()).compareTo(PATIENCE) > 0);
            if (stops > MOST_RESUMPTIONS || standsStill || !scenario.cluster.evictionsAllowed()) {
                scenario.cluster.move(rollout, RolloutState.CANCELLING);
            } else if (rollout.state() != RolloutState.RUNNING) {
                scenario.cluster.move(rollout, RolloutState.RUNNING);
            }
        }
    }
}
