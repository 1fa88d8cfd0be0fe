package io.plimsoll.cloud;

import io.plimsoll.model.group.NoticeUpdate;
import java.util.List;

/**
 * A message from an account's interruption queue.
 *
 * @param receipt what the cloud needs to delete it
 * @param updates empty if it says nothing that matters, or cannot be read
 */
public record QueueMessage(String receipt, List<NoticeUpdate> updates) {}
