package io.plimsoll.kubernetes.watch;

import io.plimsoll.kubernetes.http.CallFailed;
import io.plimsoll.kubernetes.http.Receiver;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.parsetools.JsonEvent;
import io.vertx.core.parsetools.JsonParser;
import org.jspecify.annotations.Nullable;

/** Parses JSON as it arrives, so that no more than one object of a long answer is ever held. */
abstract class JsonFeed implements Receiver {

    /** Far above what etcd stores, so only something that is not an API server reaches it. */
    private static final int LARGEST_OBJECT = 16 * 1024 * 1024;

    final JsonParser parser = JsonParser.newParser().handler(this::onEvent).exceptionHandler(this::onError);

    private int unparsedBytes;
    private @Nullable CallFailed failure;

    abstract void take(JsonEvent event);

    @Override
    public final void receive(Buffer bytes) {
        unparsedBytes += bytes.length();
        parser.handle(bytes);
        if (failure != null || unparsedBytes > LARGEST_OBJECT) {
            throw failure == null ? CallFailed.garbled() : failure;
        }
    }

    private void onEvent(JsonEvent event) {
        unparsedBytes = 0;
        try {
            if (failure == null) {
                take(event);
            }
        } catch (RuntimeException e) {
            onError(e);
        }
    }

    private void onError(Throwable cause) {
        if (failure == null) {
            failure = CallFailed.from(cause);
        }
    }
}
