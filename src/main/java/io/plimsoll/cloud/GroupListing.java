package io.plimsoll.cloud;

import io.plimsoll.model.group.CloudGroup;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Holds the result of listing some groups. A group that is in neither map does not exist.
 *
 * @param failures the reason for each group that could not be read whole
 */
public record GroupListing(Map<GroupRef, CloudGroup> groups, Map<GroupRef, String> failures) {

    /** Returns the end of the sentence "The group could not be listed: ...". */
    public String whyNotListed(GroupRef unlisted) {
        return failures.getOrDefault(unlisted, "the cloud has no such group.");
    }

    public static GroupListing of(Map<GroupRef, CloudGroup> groups) {
        return new GroupListing(groups, Map.of());
    }

    /** Collects a listing in which one group's failure does not fail the others. */
    public static final class Builder {
        private final Map<GroupRef, CloudGroup> groups = new HashMap<>();
        private final Map<GroupRef, String> failures = new HashMap<>();

        public void add(GroupRef group, CloudGroup listed) {
            groups.put(group, listed);
        }

        /** Runs the read. If it fails, so do the affected groups, each with the first failure that it met. */
        public void attempt(List<GroupRef> affected, Runnable read) {
            try {
                read.run();
            } catch (CloudException failure) {
                affected.forEach(
                        group -> failures.putIfAbsent(group, failure.failure().message()));
            }
        }

        public GroupListing build() {
            return new GroupListing(groups, failures);
        }
    }
}
