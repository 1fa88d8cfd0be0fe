package io.plimsoll.boot;

import java.sql.SQLException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;

/** Turns the start-up faults that an operator can mend into a few lines, in place of a stack trace. */
final class StartupFailureAnalyzer implements FailureAnalyzer {
    /** SQLSTATE classes: no connection, not authorised, no such database, not allowed, server not accepting. */
    private static final Pattern NO_ACCESS = Pattern.compile("08...|28...|3D000|42501|53300|57P03");

    @Override
    public @Nullable FailureAnalysis analyze(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof StartupException fault) {
                return new FailureAnalysis(fault.getMessage(), fault.action(), fault);
            }
            if (cause instanceof SQLException refusal
                    && NO_ACCESS.matcher(String.valueOf(refusal.getSQLState())).matches()) {
                return new FailureAnalysis(
                        "PostgreSQL cannot be used: " + refusal.getMessage(),
                        "Check SPRING_DATASOURCE_URL, SPRING_DATASOURCE_USERNAME and SPRING_DATASOURCE_PASSWORD."
                                + " The database must exist, and the user must be allowed to create tables in it.",
                        refusal);
            }
        }
        return null;
    }
}
