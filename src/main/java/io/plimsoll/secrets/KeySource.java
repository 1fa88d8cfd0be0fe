package io.plimsoll.secrets;

import java.util.List;

/** Where this replica's encryption keys come from. */
public interface KeySource {
    /** At least one. A rotation moves to the first; the others only read until then. */
    List<EncryptionKey> keys();

    /** Whether other replicas may have keys of their own. */
    boolean hasPeers();

    /** Puts a new key first, if the source makes its own and has none waiting. It is safely stored on return. */
    void prepareNext();

    /** Drops all keys but the first, if the source keeps its own. */
    void dropRetired();

    /** Keys that the operator gives, and changes by restarting replicas. */
    record Given(List<EncryptionKey> keys) implements KeySource {
        @Override
        public boolean hasPeers() {
            return true;
        }

        @Override
        public void prepareNext() {}

        @Override
        public void dropRetired() {}
    }
}
