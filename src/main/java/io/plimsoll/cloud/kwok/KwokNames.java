package io.plimsoll.cloud.kwok;

import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.UUID;

/** Names nodes after the request that made them, so that repeating the request makes no more. */
final class KwokNames {

    /** The name is also the hostname label, which takes 63 characters. */
    private static final int LONGEST_PREFIX = 40;

    private KwokNames() {}

    static String node(String group, UUID request, int index) {
        String prefix = group.substring(0, Math.min(group.length(), LONGEST_PREFIX))
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]", "-");
        UUID hash = UUID.nameUUIDFromBytes((group + "/" + request).getBytes(StandardCharsets.UTF_8));
        return prefix + "-" + hash.toString().substring(0, 8) + "-" + index;
    }
}
