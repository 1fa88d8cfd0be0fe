package io.plimsoll.boot.database;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps this version of Plimsoll away from a database that a later version has migrated. It would ignore settings that
 * it does not know, and drop them when it wrote a record back. To the rest of the service, such a database is down.
 */
final class SchemaGuard {

    /** The version of the last file in db/migration. */
    static final int VERSION = 11;

    private static final Logger LOG = LoggerFactory.getLogger(SchemaGuard.class);
    private static final long CHECK_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final String NO_SUCH_TABLE = "42P01";

    private volatile long checkedAt = System.nanoTime() - CHECK_INTERVAL_NANOS;
    private volatile int highestSeen;

    static final class NewerSchemaException extends SQLNonTransientConnectionException {
        private static final long serialVersionUID = 1L;
        private static final String REJECTED = "08004";

        NewerSchemaException(int found) {
            super(
                    "A later version of Plimsoll has migrated the database to schema %d, and this one knows schema %d."
                            .formatted(found, VERSION),
                    REJECTED);
        }
    }

    /** Returns the connection, or closes it and throws if the schema is newer. It checks at most once a second. */
    Connection admit(Connection connection) throws SQLException {
        try {
            long now = System.nanoTime();
            if (highestSeen <= VERSION && now - checkedAt >= CHECK_INTERVAL_NANOS) {
                recordVersion(versionIn(connection));
                checkedAt = now;
            }
            refuseNewer(highestSeen);
            return connection;
        } catch (SQLException refusal) {
            connection.close();
            throw refusal;
        }
    }

    static void refuseNewer(int version) throws NewerSchemaException {
        if (version > VERSION) {
            throw new NewerSchemaException(version);
        }
    }

    /** Returns the database's schema version, which is zero before the first migration. */
    static int versionIn(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(
                        "SELECT max(split_part(version, '.', 1)::integer) FROM flyway_schema_history WHERE success")) {
            return row.next() ? row.getInt(1) : 0;
        } catch (SQLException failure) {
            if (NO_SUCH_TABLE.equals(failure.getSQLState())) {
                return 0;
            }
            throw failure;
        }
    }

    private synchronized void recordVersion(int version) {
        if (version > VERSION && highestSeen <= VERSION) {
            LOG.warn("This replica does nothing more. {}", new NewerSchemaException(version).getMessage());
        }
        highestSeen = Math.max(highestSeen, version);
    }
}
