package io.plimsoll.model.cluster;

/**
 * A PodDisruptionBudget.
 *
 * @param rule as written, such as {@code minAvailable 1}
 */
public record DisruptionBudget(String namespace, String name, LabelSelector selector, String rule, Status status) {
    /** While the status is behind the spec, the API server allows no eviction, and {@code allowed} is 0. */
    public record Status(int allowed, int expectedPods, int currentHealthy, int desiredHealthy) {}

    public boolean covers(Pod pod) {
        return namespace.equals(pod.namespace()) && selector.matches(pod.shape().labels());
    }

    /** Whether it allows no eviction even when all its pods are healthy. */
    public boolean neverAllows() {
        return status.allowed() < 1 && status.expectedPods() > 0 && status.desiredHealthy() >= status.expectedPods();
    }
}
