package io.plimsoll.testing.market;

import java.util.List;

/** A node group's machine, and what one costs an hour. */
public record Offer(String name, int cores, int memoryGiB, double hourlyPrice) {
    public static final int PODS = 110;

    /**
     * Three shapes in four sizes. A core costs from 0.9 to 1.05 times its shape's usual price, as it does across a
     * cloud's vendors and generations of processor, so no one size is always the cheapest.
     */
    public static final List<Offer> CATALOGUE = List.of(
            new Offer("compute-4", 4, 8, 0.17),
            new Offer("compute-8", 8, 16, 0.306),
            new Offer("compute-16", 16, 32, 0.714),
            new Offer("compute-32", 32, 64, 1.36),
            new Offer("general-4", 4, 16, 0.1728),
            new Offer("general-8", 8, 32, 0.4032),
            new Offer("general-16", 16, 64, 0.768),
            new Offer("general-32", 32, 128, 1.3824),
            new Offer("memory-4", 4, 32, 0.2646),
            new Offer("memory-8", 8, 64, 0.504),
            new Offer("memory-16", 16, 128, 0.9072),
            new Offer("memory-32", 32, 256, 2.1168));

    /**
     * What pods may use. Cluster Autoscaler's kwok provider counts a further 100m for a kube-proxy that never runs.
     * That costs it no pod, because every {@link App} asks for a multiple of 250m.
     */
    public int allocatableMilliCpu() {
        return cores * 1000 - 100;
    }

    /** What pods may use, after the system's share. */
    public int allocatableMemoryMiB() {
        return memoryGiB * 1024 * 95 / 100 - 256;
    }

    /**
     * Returns the least that the apps' requests could cost an hour, were nodes divisible. With two resources to cover,
     * the cheapest mix has one offer or two.
     */
    public static double floor(List<App> apps) {
        double cpu = apps.stream()
                .mapToDouble(app -> (double) app.replicas() * app.milliCpu())
                .sum();
        double memory = apps.stream()
                .mapToDouble(app -> (double) app.replicas() * app.memoryMiB())
                .sum();
        double least = Double.POSITIVE_INFINITY;
        for (Offer first : CATALOGUE) {
            double alone = Math.max(cpu / first.allocatableMilliCpu(), memory / first.allocatableMemoryMiB());
            least = Math.min(least, alone * first.hourlyPrice);
            for (Offer second : CATALOGUE) {
                least = Math.min(least, first.priceTogetherWith(second, cpu, memory));
            }
        }
        return least;
    }

    /** Returns the price of the mix of both offers that has exactly this CPU and memory, or infinity if none has. */
    private double priceTogetherWith(Offer other, double cpu, double memory) {
        double determinant = (double) allocatableMilliCpu() * other.allocatableMemoryMiB()
                - (double) other.allocatableMilliCpu() * allocatableMemoryMiB();
        double own = (cpu * other.allocatableMemoryMiB() - memory * other.allocatableMilliCpu()) / determinant;
        double others = (memory * allocatableMilliCpu() - cpu * allocatableMemoryMiB()) / determinant;
        return determinant != 0 && own >= 0 && others >= 0
                ? own * hourlyPrice + others * other.hourlyPrice
                : Double.POSITIVE_INFINITY;
    }
}
