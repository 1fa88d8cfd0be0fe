package io.plimsoll.cloud;

import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.NodeTemplate;

/**
 * Identifies a node group to its provider, by its registered name and its settings.
 *
 * @param template the registered one, for a provider whose machines have no other definition
 * @param wantsNotices whether the provider should spend calls on finding the group's interruptions
 */
public record GroupRef(String name, ProviderSettings settings, NodeTemplate template, boolean wantsNotices) {
    /** Refers to a group that is registered without a template, under the default policy. */
    public GroupRef(String name, ProviderSettings settings) {
        this(name, settings, NodeTemplate.UNKNOWN, true);
    }

    public static GroupRef of(GroupSettings group, ProviderSettings provider) {
        return new GroupRef(
                group.name(),
                provider,
                group.template(),
                group.policy().interruptions().enabled());
    }
}
