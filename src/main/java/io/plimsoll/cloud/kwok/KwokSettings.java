package io.plimsoll.cloud.kwok;

import io.plimsoll.cloud.ProviderSettings;
import java.util.UUID;

/** The provider needs no settings: its members are found by the group's name. */
public record KwokSettings() implements ProviderSettings {
    @Override
    public String scope(UUID clusterId) {
        return "kwok/" + clusterId;
    }

    @Override
    public boolean suppliesBounds() {
        return false;
    }
}
