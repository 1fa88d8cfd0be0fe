package io.plimsoll.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.service.Service;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.springframework.util.FileSystemUtils;

/**
 * Hands out the one {@link Service} of the JVM, started with no configuration. A test may kill it, and must then start
 * it again. Each test fails if it made the service log a stack trace or a secret.
 */
public final class SharedService implements ParameterResolver, AfterEachCallback {
    /** How a ServiceAccount's token, a PEM block and a PEM block in base64 begin. */
    private static final Pattern CREDENTIAL = Pattern.compile("eyJhbGci|-----BEGIN|LS0tLS1CRUdJT");

    private static final class Running implements Closeable {
        private final Path folder;
        private final Service service;
        private String checked = "";

        Running() {
            try {
                folder = Files.createTempDirectory("plimsoll");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            service = Service.in(folder.resolve("my data"));
        }

        @Override
        public void close() throws IOException {
            service.close();
            FileSystemUtils.deleteRecursively(folder);
        }
    }

    static Service of(ExtensionContext context) {
        Service service = running(context).service;
        return service.alive() ? service : service.start();
    }

    static void assertClean(String log, Service service) {
        assertThat(log).doesNotContain("\tat ", service.client().token()).doesNotContainPattern(CREDENTIAL);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == Service.class;
    }

    @Override
    public Service resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return of(context);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        Running running = running(context);
        String log = of(context).log();
        String fresh = log.startsWith(running.checked) ? log.substring(running.checked.length()) : log;
        running.checked = log;
        assertClean(fresh, running.service);
    }

    private static Running running(ExtensionContext context) {
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(Running.class, key -> new Running(), Running.class);
    }
}
