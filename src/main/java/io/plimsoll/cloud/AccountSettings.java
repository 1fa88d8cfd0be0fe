package io.plimsoll.cloud;

import io.plimsoll.cloud.price.PriceCatalog;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says how to sign in to one kind of cloud. Each kind has a record, whose {@code toString} hides its secrets. */
public interface AccountSettings {

    void check(SettingsErrors errors);

    /** Returns whether it signs in as the machine that Plimsoll runs on, which the operator must have allowed. */
    boolean usesHostIdentity();

    /**
     * Returns the settings that decide which machines a name refers to, such as the region, keyed by words for people.
     * Addresses are left out, since one cloud may have several. The settings must have passed {@link #check}.
     */
    Map<String, String> cloudLocation();

    /** Returns the address of the queue in which the cloud announces interruptions, if the account has one. */
    default Optional<String> queueAddress() {
        return Optional.empty();
    }

    /** Returns who answers its calls, as {@code Origins} names it. The settings must have passed {@link #check}. */
    String origin(CloudNetwork network);

    /**
     * Returns a rate limit that leaves most of the cloud's allowance to other software. Azure allows a service
     * principal 25 reads a second, and Compute Engine commonly allows a project as many.
     */
    default int defaultCallsPerSecond() {
        return 10;
    }

    /** Returns whether this kind of cloud has a {@link #priceCatalog}. */
    default boolean publishesPrices() {
        return false;
    }

    /**
     * Returns the cloud's published prices, if it has any. The settings must have passed {@link #check}.
     *
     * @param priceEndpoint null to ask at the account's own endpoint, and at the cloud's only if it has none
     */
    default Optional<PriceCatalog> priceCatalog(@Nullable String priceEndpoint, CloudNetwork network) {
        return Optional.empty();
    }
}
