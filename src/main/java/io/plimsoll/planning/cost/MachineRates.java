package io.plimsoll.planning.cost;

import io.plimsoll.model.node.Resources;
import io.plimsoll.planning.template.Price;
import java.util.Map;

/**
 * Divides one machine's price among the pods on it.
 *
 * <p>The price is split among CPU, memory and GPUs as {@link Price#estimate} weighs the node's allocatable amounts. A
 * pod pays for the share of each that it requests. Where the requests exceed what there is, they share that resource's
 * part, so the pods never pay more than the machine costs.
 */
final class MachineRates {

    private static final Resources ONE_GPU = new Resources(Map.of("any/gpu", 1L));
    private static final double[] WEIGHTS = {
        Price.estimate(Resources.NONE.with(Resources.CPU, 1)),
        Price.estimate(Resources.NONE.with(Resources.MEMORY, 1)),
        Price.estimate(ONE_GPU)
    };

    private final double[] allocatable;
    private final double[] requested = new double[WEIGHTS.length];
    private final double[] prices = new double[WEIGHTS.length];
    private final double price;

    MachineRates(double price, Resources allocatable) {
        this.price = price;
        this.allocatable = amounts(allocatable);
        double weight = Price.estimate(allocatable);
        for (int i = 0; weight > 0 && i < prices.length; i++) {
            prices[i] = price * WEIGHTS[i] * this.allocatable[i] / weight;
        }
    }

    /** Counts a pod's requests. All pods must be counted before any is charged. */
    void add(Resources requests) {
        double[] amounts = amounts(requests);
        for (int i = 0; i < amounts.length; i++) {
            requested[i] += amounts[i];
        }
    }

    double chargeFor(Resources requests) {
        return chargeFor(amounts(requests));
    }

    double idle() {
        return Math.max(0, price - chargeFor(requested));
    }

    private double chargeFor(double[] amounts) {
        double charge = 0;
        for (int i = 0; i < amounts.length; i++) {
            if (amounts[i] > 0) {
                charge += prices[i] * amounts[i] / Math.max(allocatable[i], requested[i]);
            }
        }
        return charge;
    }

    private static double[] amounts(Resources resources) {
        return new double[] {resources.get(Resources.CPU), resources.get(Resources.MEMORY), resources.gpus()};
    }
}
