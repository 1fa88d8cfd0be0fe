-- What the engine records. Nothing here refers to the registry, because history outlives a cluster.
-- Documents are json, not jsonb, which refuses the NUL that a cluster's own text may hold.

CREATE SEQUENCE lease_epoch;

-- The names are those that Spring Integration's lock repository expects. The key is a cluster's id.
CREATE TABLE lease_lock (
    region        text        NOT NULL,
    lock_key      text        NOT NULL,
    client_id     text        NOT NULL,
    epoch         bigint      NOT NULL,
    expired_after timestamptz NOT NULL,
    PRIMARY KEY (lock_key, region)
);

CREATE TABLE report (
    cluster_id       uuid PRIMARY KEY,
    summary          json NOT NULL,
    nodes            json NOT NULL,
    pending_pods     json NOT NULL,
    memory           json NOT NULL,
    observed_actions json NOT NULL
);

-- In both history tables the document is the record. The other columns are there to find it by.
CREATE TABLE decision (
    id             uuid        PRIMARY KEY,
    seq            bigint      GENERATED ALWAYS AS IDENTITY,
    at             timestamptz NOT NULL,
    cluster_id     uuid        NOT NULL,
    cluster_name   text        NOT NULL,
    cluster_labels jsonb       NOT NULL,
    node_groups    text[]      NOT NULL,
    nodes          text[]      NOT NULL,
    actions        text[]      NOT NULL,
    document       json        NOT NULL
);

CREATE INDEX decision_by_time ON decision (at, seq);
CREATE INDEX decision_by_cluster ON decision (cluster_id, at, seq);
CREATE INDEX decision_by_cluster_name ON decision (cluster_name, at, seq);
CREATE INDEX decision_by_node ON decision USING gin (nodes);

CREATE TABLE operation (
    id             uuid        PRIMARY KEY,
    seq            bigint      GENERATED ALWAYS AS IDENTITY,
    at             timestamptz NOT NULL,
    cluster_id     uuid        NOT NULL,
    cluster_name   text        NOT NULL,
    cluster_labels jsonb       NOT NULL,
    node_group     text,
    node           text,
    action         text        NOT NULL,
    state          text        NOT NULL,
    revision       bigint      NOT NULL,
    document       json        NOT NULL
);

CREATE UNIQUE INDEX operation_one_open_per_node ON operation (cluster_id, node) WHERE state = 'RUNNING';
CREATE INDEX operation_by_time ON operation (at, seq);
CREATE INDEX operation_by_cluster ON operation (cluster_id, at, seq);
CREATE INDEX operation_by_cluster_name ON operation (cluster_name, at, seq);
CREATE INDEX operation_by_node ON operation (node);

-- The epoch is that of the lease under which it was stored. An erased cluster leaves an empty row that no epoch beats.
-- The times are apart from the content, so that a quiet cluster's snapshot stays current without being written again.
CREATE TABLE latest_snapshot (
    cluster_id uuid   PRIMARY KEY,
    epoch      bigint NOT NULL,
    times      json,
    content    bytea
);

-- bytes_so_far adds up the sizes of a cluster's snapshots, this one included, so that the oldest are found without a scan.
CREATE TABLE decision_snapshot (
    decision_id     uuid    PRIMARY KEY REFERENCES decision ON DELETE CASCADE,
    cluster_id      uuid    NOT NULL,
    bytes_so_far    bigint  NOT NULL,
    planner_version integer NOT NULL,
    content         bytea   NOT NULL
);

CREATE INDEX decision_snapshot_by_age ON decision_snapshot (cluster_id, bytes_so_far);

-- The content is compressed already.
ALTER TABLE latest_snapshot ALTER content SET STORAGE EXTERNAL;
ALTER TABLE decision_snapshot ALTER content SET STORAGE EXTERNAL;
