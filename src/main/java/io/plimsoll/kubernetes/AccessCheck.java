package io.plimsoll.kubernetes;

import java.util.List;

/**
 * What an API server makes of a set of credentials.
 *
 * @param toObserve what keeps them from reading the cluster; if that is not a missing permission, it is the only finding
 * @param toDrain the further permissions that draining needs, and that they lack
 */
public record AccessCheck(List<ClusterProblem> toObserve, List<ClusterProblem> toDrain) {
    public static final AccessCheck PASSED = new AccessCheck(List.of(), List.of());

    public static AccessCheck failed(ClusterProblem problem) {
        return new AccessCheck(List.of(problem), List.of());
    }
}
