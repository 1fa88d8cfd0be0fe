package io.plimsoll.access;

import io.plimsoll.model.selector.LabelSelector;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One change, for the audit trail. The two states are kept as JSON, so neither may hold a secret.
 *
 * @param kind such as {@code Cluster}
 * @param name within a cluster, {@code cluster/name}
 * @param clusters the clusters that it concerns; it is shown to callers who {@link Caller#covers cover} them
 * @param before null if it was created
 * @param after null if it was removed
 */
public record AuditedChange(
        String kind,
        String name,
        LabelSelector clusters,
        @Nullable Object before,
        @Nullable Object after) {
    /** The kinds by which the audit trail can be searched. */
    public static final List<String> KINDS = List.of(
            "Cluster",
            "NodeGroup",
            "CloudAccount",
            "Budget",
            "Hold",
            "Token",
            "Backoff",
            "NodeRemoval",
            "Operation",
            "Rollout",
            "EncryptionKey");

    public AuditedChange {
        if (!KINDS.contains(kind)) {
            throw new IllegalArgumentException("No kind of change is called " + kind);
        }
    }

    /** Describes a change to a resource that has these labels, or belongs to a cluster that has them. */
    public AuditedChange(
            String kind, String name, Map<String, String> labels, @Nullable Object before, @Nullable Object after) {
        this(kind, name, LabelSelector.of(labels), before, after);
    }
}
