package io.plimsoll.journal;

import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * All leases that are current, as one replica reads them.
 *
 * @param replicas those that attend
 * @param owners the replica that holds each cluster, whether it attends or not
 */
public record Roster(String self, Set<String> replicas, Map<UUID, String> owners) {}
