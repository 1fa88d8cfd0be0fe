package io.plimsoll.model.cluster;

import java.util.List;

/**
 * The pods that a required anti-affinity keeps away.
 *
 * @param namespaces empty when the term has a namespace selector, and so may reach any namespace
 */
public record AntiAffinityTerm(LabelSelector selector, List<String> namespaces) {
    public boolean mayRepel(PodShape pod) {
        return (namespaces.isEmpty() || namespaces.contains(pod.namespace())) && selector.matches(pod.labels());
    }
}
