package io.plimsoll.kubernetes.dump;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamingTest {
    @Test
    void aDumpAsLargeAsTheHeapIsReadWhole(@TempDir Path folder) throws IOException {
        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx36m",
                        "-XX:+UseSerialGC",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LargeDump.class.getName(),
                        Integer.toString(36 << 20))
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();

        assertThat(process.onExit().join().exitValue())
                .as(Files.readString(output))
                .isZero();
        assertThat(Files.readAllLines(output)).contains("JSON_LIST lacks 0", "TYPED_YAML_LIST lacks 0");
    }
}
