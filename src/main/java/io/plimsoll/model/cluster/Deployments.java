package io.plimsoll.model.cluster;

import io.plimsoll.model.pod.Deployment;
import io.plimsoll.model.selector.LabelSelector;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What decides whether a pod's replacement can be started before the pod is evicted.
 *
 * @param byName by namespace and name, with a slash between; empty unless they can be read
 * @param servicesByHash only the Services that select on {@code pod-template-hash}
 */
public record Deployments(Access access, Map<String, Deployment> byName, List<Service> servicesByHash) {
    public static final Deployments UNKNOWN = new Deployments(Access.UNKNOWN, Map.of(), List.of());

    /** Whether the credentials have the role in {@code deploy/rbac/start-first.yaml}. */
    public enum Access {
        /** There is nothing to go by, as in a dump without Deployments. */
        UNKNOWN,
        DENIED,
        /** The access review or the first lists have yet to answer, as just after a start. */
        PENDING,
        /** Also stands for a cluster that is only observed and whose Deployments can be read, since it gets no review. */
        ALLOWED
    }

    /** A Service, by the labels that it selects on. */
    public record Service(String namespace, String name, LabelSelector selector) {}

    public static Deployments of(List<Deployment> deployments, List<Service> servicesByHash) {
        return new Deployments(
                Access.ALLOWED,
                deployments.stream()
                        .collect(Collectors.toUnmodifiableMap(
                                each -> each.namespace() + "/" + each.name(), each -> each, (earlier, later) -> later)),
                servicesByHash);
    }

    public Optional<Deployment> find(String namespace, String name) {
        return Optional.ofNullable(byName.get(namespace + "/" + name));
    }

    public Deployments with(Access other) {
        return new Deployments(other, byName, servicesByHash);
    }
}
