package io.plimsoll.kubernetes.dump;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.MappingIterator;
import tools.jackson.databind.json.JsonMapper;

/**
 * The items of a list that names their kind only after them, as {@code kubectl cluster-info dump -o yaml} does. They
 * wait compressed and in memory, since nothing of a dump may reach a disk.
 */
final class HeldItems implements AutoCloseable {
    private static final int MOST_BYTES = 48 * 1024 * 1024;
    private static final TypeReference<Map<String, Object>> ITEM = new TypeReference<>() {};

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
    private @Nullable Deflater deflater;
    private @Nullable DeflaterOutputStream packing;

    void add(Map<String, Object> item) {
        if (packing == null) {
            deflater = new Deflater(Deflater.BEST_SPEED);
            packing = new DeflaterOutputStream(bytes, deflater);
        }
        try {
            packing.write(JsonMapper.shared().writeValueAsBytes(item));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        if (bytes.size() > MOST_BYTES) {
            throw UnreadableDumpException.overLimit(
                    "The dump has too long a list of items that do not say their kind.");
        }
    }

    void release(Consumer<Map<String, Object>> taker) {
        if (packing == null) {
            return;
        }
        try {
            packing.finish();
            try (InputStream unpacked = new InflaterInputStream(new ByteArrayInputStream(bytes.toByteArray()));
                    MappingIterator<Map<String, Object>> items =
                            JsonMapper.shared().readerFor(ITEM).readValues(unpacked)) {
                items.forEachRemaining(taker);
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    @Override
    public void close() {
        if (deflater != null) {
            deflater.end();
        }
    }
}
