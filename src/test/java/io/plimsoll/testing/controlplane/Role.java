package io.plimsoll.testing.controlplane;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** A file in {@code deploy/rbac}. */
public enum Role {
    OBSERVE,
    ACT,
    START_FIRST,
    KWOK,
    CLUSTER_API;

    String fileName() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    String manifest() {
        try {
            return Files.readString(Path.of("deploy", "rbac", fileName() + ".yaml"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
