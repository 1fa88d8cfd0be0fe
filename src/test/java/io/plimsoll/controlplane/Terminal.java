package io.plimsoll.controlplane;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A POSIX shell in which the real kubectl reaches the control plane as its administrator, and nothing else. */
public final class Terminal {
    private final Path home;

    public Terminal(ControlPlane plane, Path home) throws IOException {
        this.home = home;
        String token = plane.admin().getConfiguration().getOauthToken();
        Files.writeString(
                home.resolve("config"),
                KubeconfigText.server(plane.url())
                        .trusting(plane.authority())
                        .user("token", token)
                        .text());
    }

    /** Returns what the line printed, and fails unless it succeeds. */
    public String run(String line) throws IOException, InterruptedException {
        Path output = home.resolve("output");
        ProcessBuilder shell = new ProcessBuilder("/bin/sh", "-c", line)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        shell.environment().clear();
        shell.environment().put("HOME", home.toString());
        shell.environment().put("KUBECONFIG", home.resolve("config").toString());
        shell.environment()
                .put("PATH", Programs.CONTROL_PLANE.path("kubectl").getParent().toString());
        Process process = shell.start();
        try {
            assertThat(process.waitFor(1, TimeUnit.MINUTES)).as("%s ends", line).isTrue();
        } finally {
            process.destroyForcibly();
        }
        String printed = Files.readString(output);
        assertThat(process.exitValue()).as("%s: %s", line, printed).isZero();
        return printed;
    }

    public String apply(String manifest) throws IOException, InterruptedException {
        Files.writeString(home.resolve("manifest.yaml"), manifest);
        return run("kubectl apply -f manifest.yaml");
    }
}
