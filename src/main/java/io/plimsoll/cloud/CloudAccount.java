package io.plimsoll.cloud;

import java.util.UUID;

/**
 * A registered account, with its secrets.
 *
 * @param generation rises with every change
 */
public record CloudAccount(
        UUID id, String name, long generation, AccountSettings settings, CloudNetwork network, int callsPerSecond) {

    @Override
    public String toString() {
        return "CloudAccount[" + name + "]";
    }
}
