package io.plimsoll.testing.memory;

import io.plimsoll.journal.NoticeStore;
import io.plimsoll.journal.NoticeStoreContract;

class MemoryNoticesTest extends NoticeStoreContract {
    private final MemoryNotices store = new MemoryNotices();

    @Override
    protected NoticeStore store() {
        return store;
    }
}
