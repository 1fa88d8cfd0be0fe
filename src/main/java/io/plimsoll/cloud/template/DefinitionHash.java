package io.plimsoll.cloud.template;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.plimsoll.model.group.Drift;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sums up what Plimsoll makes a group's machines from. Each machine is marked with it, and is outdated once the group
 * has another.
 *
 * @param version must rise whenever the same definition would get another digest. Machines with another version's mark
 *     are unknown, so that no release of Plimsoll makes them outdated
 */
public record DefinitionHash(int version, String digest) {
    private static final int DIGEST_LENGTH = 32;

    public static DefinitionHash of(int version, List<String> parts) {
        Hasher hasher = Hashing.sha256().newHasher();
        parts.forEach(part -> hasher.putInt(part.length()).putString(part, StandardCharsets.UTF_8));
        return new DefinitionHash(version, hasher.hash().toString().substring(0, DIGEST_LENGTH));
    }

    /**
     * Judges a machine by its mark.
     *
     * @param definition what users call the thing that was hashed, such as {@code template}
     */
    public Drift driftOf(@Nullable String mark, String definition) {
        if (mark == null) {
            return Drift.unknown("It has no record of the %s that it was made from.".formatted(definition));
        }
        if (!mark.matches("v%d-[0-9a-f]{%d}".formatted(version, DIGEST_LENGTH))) {
            return Drift.unknown(
                    "Its record of the %s is not one that this release of Plimsoll writes.".formatted(definition));
        }
        return mark.equals(toString())
                ? Drift.CURRENT
                : Drift.outdated("The group's %s changed after it was made.".formatted(definition));
    }

    /** Returns the mark. */
    @Override
    public String toString() {
        return "v" + version + "-" + digest;
    }
}
