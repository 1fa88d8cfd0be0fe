package io.plimsoll.journal;

import io.plimsoll.model.ClusterSettings;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The history of decisions. */
@Component
public class Decisions {
    private final JdbcClient jdbc;

    Decisions(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Optional<Recorded<DecisionRecord>> find(UUID id) {
        return jdbc.sql("SELECT cluster_id, cluster_name, document FROM decision WHERE id = ?")
                .param(id)
                .query((row, number) -> Recorded.in(row, DecisionRecord.class))
                .optional();
    }

    /** Newest first, continuing behind the decision {@code after} if that is given. */
    public List<Recorded<DecisionRecord>> list(HistoryFilter filter, @Nullable UUID after, int limit) {
        return new HistoryQuery("decision", filter)
                .where("node_groups @> ARRAY[?::text]", filter.nodeGroup())
                .where("nodes @> ARRAY[?::text]", filter.node())
                .where("actions @> ARRAY[?::text]", filter.action())
                .fetch(jdbc, DecisionRecord.class, after, limit);
    }

    void add(ClusterSettings cluster, DecisionRecord decision) {
        Mentions mentions = new Mentions(decision);
        jdbc.sql("""
                        INSERT INTO decision
                            (id, at, cluster_id, cluster_name, cluster_labels, node_groups, nodes, actions, document)
                        VALUES (:id, :at, :clusterId, :cluster, :labels::jsonb, :groups, :nodes, :actions, :document::json)""")
                .param("id", decision.id())
                .param("at", Columns.time(decision.at()))
                .param("clusterId", cluster.id())
                .param("cluster", cluster.name())
                .param("labels", Documents.write(cluster.labels()))
                .param("groups", Columns.texts(mentions.nodeGroups()))
                .param("nodes", Columns.texts(mentions.nodes()))
                .param(
                        "actions",
                        Columns.texts(decision.actions().stream()
                                .map(action -> action.type().name())))
                .param("document", Documents.write(decision))
                .update();
    }
}
