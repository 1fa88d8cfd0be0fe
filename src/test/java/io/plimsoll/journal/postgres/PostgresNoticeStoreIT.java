package io.plimsoll.journal.postgres;

import io.plimsoll.journal.NoticeStore;
import io.plimsoll.journal.NoticeStoreContract;
import io.plimsoll.testing.TestDatabase;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.support.TransactionTemplate;

class PostgresNoticeStoreIT extends NoticeStoreContract {
    private static final TestDatabase DATABASE = TestDatabase.migrated();
    private final DriverManagerDataSource source =
            new DriverManagerDataSource(DATABASE.url(), DATABASE.user(), DATABASE.password());

    @Override
    protected NoticeStore store() {
        return new PostgresNoticeStore(
                JdbcClient.create(source), new TransactionTemplate(new DataSourceTransactionManager(source)));
    }
}
