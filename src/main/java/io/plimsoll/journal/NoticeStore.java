package io.plimsoll.journal;

import io.plimsoll.model.group.NoticeUpdate;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps what interruption queues have said, since the replica that reads a message may not own the machine's cluster. */
public interface NoticeStore {
    /**
     * Stores each update that is newer than its topic's last, or withdraws that at the same time. Updates are deleted
     * a day after they expire, and until then keep an older one that comes late from counting.
     */
    void put(String queue, List<NoticeUpdate> updates, Instant now);

    /** Returns a number for each queue that changes with every {@link #put}. A queue that has had none is left out. */
    Map<String, Long> revisions(Set<String> queues);

    /** Returns the queue's updates that have a notice and have not expired. */
    List<NoticeUpdate> inForce(String queue, Instant now);
}
