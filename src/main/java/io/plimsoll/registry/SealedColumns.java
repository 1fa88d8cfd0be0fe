package io.plimsoll.registry;

import io.plimsoll.secrets.Vault;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Every column that holds ciphertext, removed rows included. */
@Component
final class SealedColumns {
    private static final String UNDER_OLD_KEYS = """
            SELECT * FROM (
                SELECT 'cloud_account' AS place, id, name AS owner, secrets FROM cloud_account
                UNION ALL SELECT 'cluster', id, name, secrets FROM cluster
                UNION ALL SELECT 'node_group', g.id, c.name, g.secrets FROM node_group g JOIN cluster c ON c.id = g.cluster_id
            ) sealed WHERE encode(substring(secrets FROM 2 FOR 4), 'hex') IN (SELECT unnest(retiring) FROM encryption)""";

    private final JdbcClient jdbc;
    private final Edits edits;
    private final Vault vault;

    /** The owner is the account or cluster under whose name the row is edited. */
    record Cell(String table, UUID id, String owner) {}

    SealedColumns(JdbcClient jdbc, Edits edits, Vault vault) {
        this.jdbc = jdbc;
        this.edits = edits;
        this.vault = vault;
    }

    List<Cell> underOldKeys() {
        return jdbc.sql(UNDER_OLD_KEYS)
                .query((row, number) ->
                        new Cell(row.getString("place"), row.getObject("id", UUID.class), row.getString("owner")))
                .list();
    }

    /** It is an edit like any other, because one that overlapped would write the old ciphertext back. */
    void reseal(Cell cell) {
        if (cell.table().equals("cloud_account")) {
            edits.toAccount(cell.owner(), edit -> rewrite(cell));
        } else {
            edits.apply(cell.owner(), edit -> rewrite(cell));
        }
    }

    private boolean rewrite(Cell cell) {
        return jdbc.sql("SELECT secrets FROM " + cell.table() + " WHERE id = ?")
                .param(cell.id())
                .query(byte[].class)
                .optional()
                .flatMap(ciphertext -> vault.open(ciphertext, cell.id()))
                .map(secret -> jdbc.sql("UPDATE " + cell.table() + " SET secrets = ? WHERE id = ?")
                        .params(vault.seal(secret, cell.id()), cell.id())
                        .update())
                .isPresent();
    }
}
