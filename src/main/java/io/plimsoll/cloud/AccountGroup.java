package io.plimsoll.cloud;

import java.util.UUID;

/** The settings of a group that is in a cloud account. */
public interface AccountGroup extends ProviderSettings, InAccount {

    @Override
    default String scope(UUID clusterId) {
        return "account/" + account();
    }
}
