package io.plimsoll.registry.nodegroup;

import static java.util.Objects.requireNonNull;

import io.plimsoll.model.ClusterSettings;
import io.plimsoll.registry.cluster.ClusterRow;
import io.plimsoll.registry.edit.JsonColumn;
import io.plimsoll.registry.edit.ResourceRow;
import io.plimsoll.registry.edit.ScopedName;
import io.plimsoll.registry.validation.FieldChecks;
import io.plimsoll.registry.validation.SecretFields;
import io.plimsoll.secrets.Vault;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;
import java.math.BigDecimal;
import java.time.Instant;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** A node group in the database. It is changed only under its cluster's lock. */
@Entity
@Table(name = "node_group")
@SuppressWarnings("NullAway.Init") // Hibernate fills the fields of a stored row, and update() those of a new one.
public class NodeGroupRow extends ResourceRow {

    @ManyToOne(optional = false)
    @JoinColumn(name = "cluster_id")
    private ClusterRow cluster;

    @Convert(converter = SpecColumn.class)
    @JdbcTypeCode(SqlTypes.JSON)
    @Column(name = "spec")
    private NodeGroupSpec spec;

    @Column(name = "secrets")
    private byte @Nullable [] secrets;

    @Column(name = "account")
    private @Nullable String account;

    @Column(name = "identity")
    private @Nullable String identity;

    @Column(name = "adopted")
    private boolean adopted;

    @Column(name = "price_set_by_team")
    private boolean priceSetByTeam;

    @Column(name = "backoff_cleared_at")
    private @Nullable Instant backoffClearedAt;

    protected NodeGroupRow() {}

    NodeGroupRow(ClusterRow cluster, String name) {
        super(name);
        this.cluster = cluster;
    }

    public ClusterRow cluster() {
        return cluster;
    }

    NodeGroupSpec spec() {
        return spec;
    }

    public RegisteredGroup registered() {
        ClusterSettings parent = cluster.settings();
        return new RegisteredGroup(
                spec,
                spec.resolve(id, name, generation, backoffClearedAt, parent, FieldChecks.ignored()),
                parent,
                adopted,
                priceSetByTeam);
    }

    /** Records what would be wrong with this group if it had that spec. */
    void check(NodeGroupSpec proposed, FieldChecks checks) {
        proposed.resolve(id, name, generation, backoffClearedAt, cluster.settings(), checks);
    }

    /** Decrypts the spec with its secrets. */
    public NodeGroupSpec decryptSpec(Vault vault) {
        return secrets == null
                ? spec
                : decrypt(secrets, NodeGroupSpec.class, "node group '" + qualifiedName() + "'", vault);
    }

    String qualifiedName() {
        return cluster.name() + "/" + name;
    }

    public ScopedName scopedName() {
        return new ScopedName(qualifiedName(), cluster.labels());
    }

    public @Nullable String account() {
        return account;
    }

    @Nullable
    String identity() {
        return identity;
    }

    /** Returns whether a discovery rule registered it, and no one has changed it since. */
    public boolean adopted() {
        return adopted;
    }

    /** Returns whether a discovery rule, or someone who may not change the fleet's budgets, chose its price. */
    public boolean priceSetByTeam() {
        return priceSetByTeam;
    }

    /** Notes who changes the price. One that an admin of the fleet chose stays theirs when a team only raises it. */
    void notePriceChange(@Nullable BigDecimal before, @Nullable BigDecimal after, boolean byTeam) {
        if (before == null || after == null || after.compareTo(before) < 0) {
            priceSetByTeam = byTeam && after != null;
        } else if (after.compareTo(before) > 0) {
            priceSetByTeam &= byTeam;
        }
    }

    void update(NodeGroupSpec checked, boolean byRule, Vault vault) {
        spec = SecretFields.without(checked);
        secrets = spec.equals(checked) ? null : encrypt(checked, vault);
        account = checked.account().orElse(null);
        identity = requireNonNull(checked.provider()).identity(cluster.id()).orElse(null);
        adopted = byRule;
        generation++;
    }

    void clearBackoff(Instant now) {
        backoffClearedAt = now;
    }

    static final class SpecColumn extends JsonColumn<NodeGroupSpec> {
        SpecColumn() {
            super(NodeGroupSpec.class);
        }
    }
}
