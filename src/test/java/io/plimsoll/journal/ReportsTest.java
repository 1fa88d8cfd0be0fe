package io.plimsoll.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.database.TestDatabase;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class ReportsTest {
    private final Reports reports =
            new Reports(JdbcClient.create(TestDatabase.migrated().dataSource()));

    @Test
    void aClusterThatWasNeverPlannedHasNoReport() {
        assertThat(reports.summary(UUID.randomUUID())).isEmpty();
        assertThat(reports.report(UUID.randomUUID())).isEmpty();
        assertThat(reports.summaries(List.of())).isEmpty();
    }
}
