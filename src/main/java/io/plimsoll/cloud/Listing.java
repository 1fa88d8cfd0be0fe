package io.plimsoll.cloud;

import io.plimsoll.model.group.CloudGroup;
import java.util.Map;

/**
 * What one round of reading showed. A group that is in neither map does not exist.
 *
 * @param failures why a group could not be read whole, where the others could
 */
public record Listing(Map<GroupRef, CloudGroup> groups, Map<GroupRef, String> failures) {

    /** Completes "The group could not be listed: ...". */
    public String whyNot(GroupRef unlisted) {
        return failures.getOrDefault(unlisted, "the cloud has no such group.");
    }

    public static Listing of(Map<GroupRef, CloudGroup> groups) {
        return new Listing(groups, Map.of());
    }
}
