package io.plimsoll.registry;

import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Holds each slice in a cloud to one registered group. */
@Component
final class SliceClaims {
    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;

    SliceClaims(JdbcClient jdbc, PlatformTransactionManager transactions) {
        this.jdbc = jdbc;
        this.transaction = new TransactionTemplate(transactions);
    }

    /** All of them or none. Returns the rival, if there is one. */
    Optional<String> claim(UUID groupId, Set<String> sliceIds) {
        // In one order, so that two claims cannot wait for each other.
        String[] ids = sliceIds.stream().sorted().toArray(String[]::new);
        return Objects.requireNonNull(transaction.execute(status -> {
            jdbc.sql("""
                    INSERT INTO slice_claim SELECT unnest(:ids::text[]), id FROM node_group WHERE id = :group
                    ON CONFLICT DO NOTHING""").param("ids", ids).param("group", groupId).update();
            Optional<String> rival = jdbc.sql("""
                    SELECT c.name || '/' || g.name FROM slice_claim s
                    JOIN node_group g ON g.id = s.group_id JOIN cluster c ON c.id = g.cluster_id
                    WHERE s.slice_id = ANY (:ids::text[]) AND g.id <> :group LIMIT 1""")
                    .param("ids", ids)
                    .param("group", groupId)
                    .query((row, number) -> row.getString(1))
                    .optional();
            rival.ifPresent(found -> status.setRollbackOnly());
            return rival;
        }));
    }
}
