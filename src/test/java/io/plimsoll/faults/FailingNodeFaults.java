package io.plimsoll.faults;

import io.plimsoll.model.group.InterruptionNotice;
import io.plimsoll.model.node.NodeCondition;
import io.plimsoll.sandbox.SandboxSlice;
import io.plimsoll.testing.simulation.GroupFixture;
import io.plimsoll.testing.simulation.Notices;
import java.time.Duration;
import java.util.List;

/** Announces interruptions and carries them out or withdraws them, and gives nodes a bad condition. */
final class FailingNodeFaults {
    static final NodeCondition DEADLOCK = new NodeCondition("KernelDeadlock", "True", "");

    private final FaultScenario scenario;
    private final FaultSchedule faults;
    private boolean oneIsSickForGood;

    FailingNodeFaults(FaultScenario scenario, FaultSchedule faults) {
        this.scenario = scenario;
        this.faults = faults;
    }

    void taint(GroupFixture group, String node) {
        scenario.failing.add(node);
        scenario.cluster.taint(node, Notices.SPOT_TAINT);
        SandboxSlice slice = sliceOf(group, node);
        boolean refills = !faults.oneIn(3);
        faults.later(faults.upTo(120), () -> {
            if (scenario.hasMachine(node)) {
                faults.note(node + (refills ? " is reclaimed" : " is reclaimed, and the target lowered"));
                if (refills) {
                    slice.reclaim(node);
                } else {
                    slice.delete(node);
                }
                scenario.reclaimed(group);
            }
        });
    }

    void giveNotice(GroupFixture group, String node) {
        scenario.failing.add(node);
        InterruptionNotice.GroupReplacement replacement =
                faults.pick(List.of(InterruptionNotice.GroupReplacement.values()));
        boolean scheduled = faults.oneIn(3);
        Duration warning = scheduled ? Duration.ofMinutes(5).plus(faults.upTo(600)) : Duration.ofMinutes(2);
        InterruptionNotice notice = scheduled
                ? Notices.retirement(scenario.now().plus(warning))
                : Notices.spot(scenario.now(), replacement);
        faults.note(node + " gets " + notice);
        sliceOf(group, node).giveNotice(node, notice);
        faults.later(warning, () -> scenario.reclaimed(group));
    }

    void giveNoticeAndWithdraw(GroupFixture group, String node) {
        scenario.failing.add(node);
        SandboxSlice slice = sliceOf(group, node);
        if (faults.oneIn(2)) {
            scenario.cluster.taint(node, Notices.SPOT_TAINT);
        } else {
            slice.giveNotice(node, Notices.retirement(scenario.now().plusSeconds(faults.oneIn(2) ? 200 : 3600)));
        }
        faults.later(faults.upTo(90), () -> {
            faults.note(node + " loses its notice");
            scenario.cluster.untaint(node, Notices.SPOT_TAINT);
            slice.withdrawNotice(node);
        });
    }

    /** Only one stays sick for good, since more could add up to mass unreadiness that never ends. */
    void sicken(String node) {
        scenario.failing.add(node);
        scenario.sandbox.nodes().setConditions(node, DEADLOCK);
        if (oneIsSickForGood || faults.oneIn(2)) {
            faults.later(faults.upTo(300), () -> scenario.sandbox.nodes().setConditions(node));
        } else {
            oneIsSickForGood = true;
        }
    }

    void sickenWithSuccessors(GroupFixture group, String node) {
        sicken(node);
        group.slices().forEach(slice -> slice.onJoin(this::sicken));
        faults.later(faults.upTo(400), () -> group.slices().forEach(slice -> slice.onJoin(sound -> {})));
    }

    private static SandboxSlice sliceOf(GroupFixture group, String node) {
        return group.slices().stream()
                .filter(slice -> slice.listing().machines().stream()
                        .anyMatch(machine -> machine.id().equals(node)))
                .findFirst()
                .orElseThrow();
    }
}
