package io.plimsoll.testing.market;

import static java.util.Objects.requireNonNull;

import io.plimsoll.sandbox.Workload;
import io.plimsoll.testing.simulation.Simulation;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the engine bought for a {@link Mix} on virtual time, before any scale-down.
 *
 * @param bill by the hour, once every pod has a node
 * @param podSecondsWaited the time that the pods spent without one
 */
public record VirtualPurchase(double bill, double podSecondsWaited) {
    private static final Duration TICK = Duration.ofMillis(50);

    /** kube-scheduler's client makes 50 requests a second by default. */
    private static final int BINDINGS_PER_TICK = 2;

    private static final Duration LONGEST = Duration.ofMinutes(10);

    /**
     * Deploys the apps one after the other, and waits until all their pods are bound.
     *
     * @param seed decides the scheduler's ties and the boot times
     * @param arrival the apps are deployed evenly over this time, each with all its pods
     */
    public static VirtualPurchase of(List<App> apps, long seed, Duration boot, Duration arrival) {
        Market market = new Market(seed, boot);
        Simulation world = market.world();
        market.cluster().sandbox().bindAtMost(BINDINGS_PER_TICK);
        world.seconds(2);
        Map<App, Workload> workloads = new LinkedHashMap<>();
        apps.forEach(app -> workloads.put(app, Market.workload(app)));

        double waited = 0;
        for (Duration elapsed = TICK; elapsed.compareTo(LONGEST) < 0; elapsed = elapsed.plus(TICK)) {

            long deployed = elapsed.compareTo(arrival) >= 0
                    ? apps.size()
                    : apps.size() * elapsed.toMillis() / arrival.toMillis();
            apps.stream()
                    .limit(deployed)
                    .forEach(app -> market.cluster().deploy(requireNonNull(workloads.get(app)), app.replicas()));
            world.tick(TICK);
            long waiting = market.waitingPods();
            waited += waiting * TICK.toMillis() / 1000.0;
            if (deployed == apps.size() && waiting == 0) {
                // A purchase that has been decided but not yet sent counts too.
                world.seconds(2);
                return new VirtualPurchase(market.hourlyBill(), waited);
            }
        }
        throw new AssertionError("Pods were still waiting after " + LONGEST);
    }
}
