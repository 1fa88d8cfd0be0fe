package io.plimsoll.model.policy;

import java.util.List;

/**
 * The settings for nodes that their cloud is about to take away.
 *
 * @param taints the keys of taints that announce it, beside the known ones
 * @param conditions the types of node conditions that announce it while they are true, beside the known ones
 */
public record InterruptionPolicy(boolean enabled, List<String> taints, List<String> conditions) {
    public static final InterruptionPolicy DEFAULT = new InterruptionPolicy(true, List.of(), List.of());
}
