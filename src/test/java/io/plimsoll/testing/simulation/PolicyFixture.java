package io.plimsoll.testing.simulation;

import io.plimsoll.model.calendar.EvictionWindows;
import io.plimsoll.model.calendar.WeeklyWindow;
import io.plimsoll.model.policy.CountOrPercent;
import io.plimsoll.model.policy.DrainPolicy;
import io.plimsoll.model.policy.InterruptionPolicy;
import io.plimsoll.model.policy.Limits;
import io.plimsoll.model.policy.PodPolicy;
import io.plimsoll.model.policy.Policy;
import io.plimsoll.model.policy.RepairPolicy;
import io.plimsoll.model.policy.RotationPolicy;
import io.plimsoll.model.policy.SavingsPolicy;
import io.plimsoll.model.policy.ScaleDownPolicy;
import io.plimsoll.model.policy.ScaleUpPolicy;
import java.time.Duration;
import java.util.List;

/** Builds the default policy with the few changes that a test cares about. */
public final class PolicyFixture {
    private final ScaleDownPolicy defaults = ScaleDownPolicy.DEFAULT;
    private boolean enabled = defaults.enabled();
    private double threshold = defaults.utilizationThreshold();
    private Duration unneededFor = defaults.unneededFor();
    private Duration delayAfterScaleUp = defaults.delayAfterScaleUp();
    private CountOrPercent maxParallel = defaults.drain().maxParallel();
    private PodPolicy pods = PodPolicy.DEFAULT;
    private boolean evictLocalStorage;
    private boolean strandPods;
    private boolean startFirst = true;
    private List<String> schedulers = List.of();
    private Limits limits = Limits.NONE;
    private RotationPolicy rotation = RotationPolicy.OFF;
    private RepairPolicy repair = RepairPolicy.DEFAULT;
    private InterruptionPolicy interruptions = InterruptionPolicy.DEFAULT;
    private Duration scanInterval = Policy.DEFAULT.scanInterval();
    private Duration batchWindow = ScaleUpPolicy.DEFAULT.batchWindow();
    private int speedup = 1;
    private boolean replace;
    private boolean mayEmptyZones;
    private int minSavingsPercent = defaults.savings().minSavingsPercent();
    private int movesPerHour = defaults.savings().maxMovesPerHour();
    private Duration waitForJobs = defaults.savings().waitForJobs();
    private EvictionWindows evictionWindows = EvictionWindows.ALWAYS;

    public PolicyFixture noScaleDown() {
        enabled = false;
        return this;
    }

    public PolicyFixture threshold(double share) {
        threshold = share;
        return this;
    }

    /** Removes unneeded nodes in the first pass. */
    public PolicyFixture noUnneededWait() {
        unneededFor = Duration.ZERO;
        return this;
    }

    /** Sets both {@code unneededFor} and {@code delayAfterScaleUp}. */
    public PolicyFixture removingAfter(Duration wait) {
        unneededFor = wait;
        delayAfterScaleUp = wait;
        return this;
    }

    /** Cuts every wait, timeout and back-off to a fifth. */
    public PolicyFixture shortTimers() {
        speedup = 5;
        return this;
    }

    public PolicyFixture scanEvery(Duration interval) {
        scanInterval = interval;
        return this;
    }

    public PolicyFixture batchFor(Duration window) {
        batchWindow = window;
        return this;
    }

    public PolicyFixture parallelDrains(int count) {
        maxParallel = new CountOrPercent(count, false);
        return this;
    }

    public PolicyFixture evictLocalStorage() {
        evictLocalStorage = true;
        return this;
    }

    public PolicyFixture noStartFirst() {
        startFirst = false;
        return this;
    }

    public PolicyFixture strandPods() {
        strandPods = true;
        return this;
    }

    public PolicyFixture evictingOnly(WeeklyWindow... windows) {
        evictionWindows = new EvictionWindows(List.of(windows));
        return this;
    }

    public PolicyFixture replacing(boolean on) {
        replace = on;
        return this;
    }

    public PolicyFixture minSavings(int percent) {
        minSavingsPercent = percent;
        return this;
    }

    public PolicyFixture movesPerHour(int count) {
        movesPerHour = count;
        return this;
    }

    public PolicyFixture waitForJobs(Duration time) {
        waitForJobs = time;
        return this;
    }

    public PolicyFixture mayEmptyZones() {
        mayEmptyZones = true;
        return this;
    }

    public PolicyFixture pods(PodPolicy other) {
        pods = other;
        return this;
    }

    /** Repairs the nodes on which the condition has been true for so long. */
    public PolicyFixture repairing(String condition, Duration after) {
        repair = new RepairPolicy(List.of(new RepairPolicy.BadCondition(condition, "True", after)));
        return this;
    }

    public PolicyFixture interruptions(InterruptionPolicy other) {
        interruptions = other;
        return this;
    }

    public PolicyFixture trusting(String scheduler) {
        schedulers = List.of(scheduler);
        return this;
    }

    public PolicyFixture limits(Limits others) {
        limits = others;
        return this;
    }

    public PolicyFixture rotating(boolean outdated, Duration maxAge) {
        rotation = new RotationPolicy(outdated, maxAge, 1);
        return this;
    }

    public Policy build() {
        ScaleUpPolicy up = ScaleUpPolicy.DEFAULT;
        DrainPolicy drain = new DrainPolicy(
                maxParallel,
                defaults.drain().timeout().dividedBy(speedup),
                defaults.drain().systemPodsMovableAfter(),
                evictLocalStorage,
                strandPods,
                pods,
                startFirst);
        return new Policy(
                scanInterval,
                schedulers,
                new ScaleUpPolicy(
                        batchWindow,
                        up.provisionTimeout().dividedBy(speedup),
                        up.startupTaints(),
                        up.initialBackoff().dividedBy(speedup),
                        up.maxBackoff().dividedBy(speedup),
                        up.waitForKarpenter()),
                new ScaleDownPolicy(
                        enabled,
                        threshold,
                        unneededFor.dividedBy(speedup),
                        defaults.unreadyFor().dividedBy(speedup),
                        delayAfterScaleUp.dividedBy(speedup),
                        drain,
                        evictionWindows,
                        new SavingsPolicy(
                                replace,
                                minSavingsPercent,
                                movesPerHour,
                                waitForJobs.dividedBy(speedup),
                                mayEmptyZones)),
                limits,
                rotation,
                repair,
                interruptions);
    }
}
