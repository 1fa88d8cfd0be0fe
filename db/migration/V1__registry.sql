-- What users declare. A removed row stays, hidden, until the engine has ended its operations.
-- Names sort by byte, so that pages are in the same order on every server.

CREATE TABLE cloud_account (
    id          uuid PRIMARY KEY,
    name        text COLLATE "C" NOT NULL,
    spec        jsonb NOT NULL,  -- as written, without its secrets
    secrets     bytea NOT NULL,  -- Tink ciphertext, bound to the id; empty once removed
    fingerprint text,
    generation  bigint NOT NULL, -- their sum is part of every cluster's revision, so no row is ever deleted
    removed_at  timestamptz
);

CREATE UNIQUE INDEX cloud_account_name_is_unique ON cloud_account (name) WHERE removed_at IS NULL;

CREATE TABLE cluster (
    id          uuid PRIMARY KEY,
    name        text COLLATE "C" NOT NULL,
    spec        jsonb NOT NULL,  -- as written, without its secrets
    secrets     bytea NOT NULL,  -- Tink ciphertext, bound to the id
    connection  jsonb NOT NULL,  -- what may be shown of the kubeconfig
    cluster_uid text,            -- of the kube-system namespace, once it is known
    accounts    text[] NOT NULL, -- the cloud accounts that the spec names
    generation  bigint NOT NULL, -- rises when the spec or a secret changes
    revision    bigint NOT NULL, -- rises when the cluster or any of its groups changes
    removed_at  timestamptz
);

CREATE UNIQUE INDEX cluster_name_is_unique ON cluster (name) WHERE removed_at IS NULL;
CREATE UNIQUE INDEX cluster_is_registered_once ON cluster (cluster_uid) WHERE removed_at IS NULL;

CREATE TABLE node_group (
    id                 uuid PRIMARY KEY,
    cluster_id         uuid NOT NULL REFERENCES cluster ON DELETE CASCADE,
    name               text COLLATE "C" NOT NULL,
    spec               jsonb NOT NULL,   -- as written, without its secrets
    secrets            bytea,            -- the whole spec as Tink ciphertext, if it has any
    account            text,
    identity           text,             -- account, provider and the cloud's name for it
    adopted            boolean NOT NULL, -- whether a discovery rule keeps it
    generation         bigint NOT NULL,
    backoff_cleared_at timestamptz,
    removed_at         timestamptz
);

CREATE INDEX node_group_by_cluster ON node_group (cluster_id);
CREATE UNIQUE INDEX node_group_name_is_unique ON node_group (cluster_id, name) WHERE removed_at IS NULL;
CREATE UNIQUE INDEX node_group_is_registered_once ON node_group (identity) WHERE removed_at IS NULL;

-- Which group stands for each slice in a cloud, by the cloud's own id for it.
CREATE TABLE slice_claim (
    slice_id text PRIMARY KEY,
    group_id uuid NOT NULL REFERENCES node_group ON DELETE CASCADE
);

CREATE INDEX slice_claim_by_group ON slice_claim (group_id);
