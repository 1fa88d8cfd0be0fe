package io.plimsoll.cloud;

import io.plimsoll.model.group.NodeTemplate;

/**
 * Identifies a node group to its provider, by its registered name and its settings.
 *
 * @param template the registered one, for a provider whose machines have no other definition
 */
public record GroupRef(String name, ProviderSettings settings, NodeTemplate template) {
    /** Refers to a group that is registered without a template. */
    public GroupRef(String name, ProviderSettings settings) {
        this(name, settings, NodeTemplate.UNKNOWN);
    }
}
