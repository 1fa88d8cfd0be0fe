package io.plimsoll.registry;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.ListCrudRepository;

/** "Live" rows are those that have not been removed. */
interface AccountRows extends ListCrudRepository<AccountRow, UUID> {

    @Query("from AccountRow where name = :name and removedAt is null")
    Optional<AccountRow> live(String name);

    @Query("from AccountRow where removedAt is null order by name")
    List<AccountRow> allLive();

    /** Rises with every change to any account. */
    @Query("select coalesce(sum(generation), 0) from AccountRow")
    long revision();

    /** Removed clusters and groups count until the engine has ended their operations. */
    @Query(nativeQuery = true, value = """
            SELECT c.name FROM cluster c WHERE :name = ANY (c.accounts)
            UNION SELECT c.name || '/' || g.name FROM node_group g JOIN cluster c ON c.id = g.cluster_id WHERE g.account = :name
            ORDER BY 1 LIMIT 10""")
    List<String> someUsers(String name);
}
