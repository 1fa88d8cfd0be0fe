package io.plimsoll.registry.nodegroup;

import jakarta.persistence.QueryHint;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.hibernate.jpa.HibernateHints;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.jpa.repository.QueryHints;
import org.springframework.data.repository.ListCrudRepository;

/** Queries node groups. "Live" rows are those that have not been removed, alone or with their cluster. */
public interface NodeGroupRows extends ListCrudRepository<NodeGroupRow, UUID> {
    @Query("from NodeGroupRow g where g.cluster.id = :clusterId and g.name = :name and g.removedAt is null")
    Optional<NodeGroupRow> live(UUID clusterId, String name);

    @Query("from NodeGroupRow g where g.cluster.id = :clusterId and g.removedAt is null order by g.name")
    List<NodeGroupRow> liveOf(UUID clusterId);

    @Query("from NodeGroupRow g where g.cluster.id = :clusterId order by g.name, g.removedAt")
    List<NodeGroupRow> allOf(UUID clusterId);

    @Query("""
            from NodeGroupRow g join fetch g.cluster c
            where (c.name, g.name) > (:cluster, :name) and g.removedAt is null
            order by c.name, g.name""")
    @QueryHints(@QueryHint(name = HibernateHints.HINT_FETCH_SIZE, value = "200"))
    Stream<NodeGroupRow> liveAfter(String cluster, String name);

    @Query("from NodeGroupRow g join fetch g.cluster where g.identity = :identity and g.removedAt is null")
    Optional<NodeGroupRow> liveWithIdentity(String identity);

    @Query("from NodeGroupRow g join fetch g.cluster where g.account = :account and g.removedAt is null")
    List<NodeGroupRow> liveInAccount(String account);

    @Query("select g.cluster.id from NodeGroupRow g where g.id = :id")
    Optional<UUID> clusterIdOf(UUID id);
}
