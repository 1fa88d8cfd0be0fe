package io.plimsoll.journal;

import java.sql.SQLException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a database that cannot be reached from one that is busy or refuses a statement. */
public final class DatabaseOutage {
    /** SQLSTATEs: no connection, or the server is stopping, has crashed or is starting. */
    private static final Pattern STATES = Pattern.compile("08...|57P0[123]");

    private DatabaseOutage() {}

    /** An outage is logged as it begins and ends, so the many failures that it causes need not be. */
    public static boolean caused(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> cause instanceof SQLException sql
                        && STATES.matcher(String.valueOf(sql.getSQLState())).matches());
    }
}
