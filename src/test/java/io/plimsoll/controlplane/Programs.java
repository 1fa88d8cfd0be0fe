package io.plimsoll.controlplane;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;

/**
 * Finds programs that tests need: in {@code PLIMSOLL_TEST_BIN}, in a cache folder, then on the {@code PATH}. If
 * one is missing and micromamba is there, it installs them all in the cache, so that their versions match.
 */
public final class Programs {

    public static final Programs CONTROL_PLANE = new Programs(
            "control-plane",
            List.of("etcd", "kube-apiserver", "kube-scheduler", "kube-controller-manager", "kubectl"),
            List.of("kubernetes-server=1.34.3", "kubernetes-client=1.34.3", "etcd"));

    private final Path cache;
    private final List<String> names;
    private final List<String> packages;
    private String absence;

    /** The packages are conda-forge's, and are installed together in a cache folder of this name. */
    public Programs(String folder, List<String> names, List<String> packages) {
        this.cache = Path.of(System.getProperty("user.home"), ".cache", "plimsoll", folder);
        this.names = names;
        this.packages = packages;
    }

    /** Skips the tests where the programs cannot be had, or fails if {@code PLIMSOLL_REQUIRE_PROGRAMS} is true. */
    public synchronized ConditionEvaluationResult condition() {
        if (absence == null && !missing().isEmpty()) {
            String attempt = find("micromamba").map(this::install).orElse("");
            if (!missing().isEmpty()) {
                absence = "Tests that need " + String.join(", ", missing()) + " cannot run" + attempt
                        + ": put micromamba on the PATH, or set PLIMSOLL_TEST_BIN to a folder that holds them.";
                System.err.println(absence);
            }
        }
        if (absence == null) {
            return ConditionEvaluationResult.enabled("Found " + names);
        }
        if (Boolean.parseBoolean(System.getenv("PLIMSOLL_REQUIRE_PROGRAMS"))) {
            throw new IllegalStateException(absence);
        }
        return ConditionEvaluationResult.disabled(absence);
    }

    public Path path(String name) {
        condition();
        return find(name).orElseThrow(() -> new IllegalStateException(absence));
    }

    private List<String> missing() {
        return names.stream().filter(name -> find(name).isEmpty()).toList();
    }

    private Optional<Path> find(String name) {
        return Stream.of(
                        System.getenv("PLIMSOLL_TEST_BIN"), cache.resolve("bin").toString(), System.getenv("PATH"))
                .filter(Objects::nonNull)
                .flatMap(folders -> Stream.of(folders.split(File.pathSeparator)))
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
    }

    private String install(Path micromamba) {
        List<String> command = new ArrayList<>(List.of(
                micromamba.toString(),
                "create",
                "-y",
                "-p",
                cache.toString(),
                "--override-channels",
                "-c",
                "conda-forge"));
        command.addAll(packages);
        Path log = cache.resolveSibling(cache.getFileName() + ".log");
        try {
            Files.createDirectories(cache.getParent());
            Process process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            if (!process.waitFor(5, TimeUnit.MINUTES)) {
                process.destroyForcibly();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return " (installing them failed, see " + log + ")";
    }
}
