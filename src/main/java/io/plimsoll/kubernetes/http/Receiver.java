package io.plimsoll.kubernetes.http;

import io.vertx.core.buffer.Buffer;

/** Takes the body of a successful answer as it arrives, on an event loop unless it is bulk. Throwing ends the call. */
@FunctionalInterface
public interface Receiver {

    default void opened() {}

    void receive(Buffer bytes);

    /** Whether the answer takes long to read and can wait its turn. */
    default boolean bulk() {
        return false;
    }
}
