package io.plimsoll.cloud.aws;

import io.plimsoll.cloud.DiscoveredGroup;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads from an Auto Scaling group's tags what it is and which cluster it is for. */
final class Discovery {
    private static final Pattern CLUSTER_TAG =
            Pattern.compile("(?:k8s\\.io/cluster-autoscaler/(?!enabled$|node-template/)|kubernetes\\.io/cluster/)(.+)");

    private Discovery() {}

    static DiscoveredGroup of(Asg group, String account) {
        Map<String, String> tags = group.tags();
        Set<String> clusters = new TreeSet<>();
        tags.keySet().stream()
                .map(CLUSTER_TAG::matcher)
                .filter(Matcher::matches)
                .forEach(tag -> clusters.add(tag.group(1)));
        Optional<EksNodeGroup> owner = group.owner(account);
        owner.map(EksNodeGroup::cluster).ifPresent(clusters::add);
        return new DiscoveredGroup(
                owner.map(EksNodeGroup::name).orElse(group.name()),
                owner.isPresent() ? owner.get() : new AwsAsg(account, group.name()),
                tags,
                clusters,
                group.machines(),
                List.of());
    }
}
