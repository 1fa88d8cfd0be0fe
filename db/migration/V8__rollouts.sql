-- The document is the record. The other columns are there to find it by.
CREATE TABLE rollout (
    id            uuid        PRIMARY KEY,
    seq           bigint      GENERATED ALWAYS AS IDENTITY,
    cluster_id    uuid        NOT NULL,
    node_group_id uuid        NOT NULL,
    source        integer     NOT NULL REFERENCES history_source,
    ended_at      timestamptz,
    steps         integer     NOT NULL,
    revision      bigint      NOT NULL,
    document      json        NOT NULL
);

CREATE UNIQUE INDEX rollout_is_open_once ON rollout (node_group_id) WHERE ended_at IS NULL;
CREATE INDEX rollout_open_by_cluster ON rollout (cluster_id) WHERE ended_at IS NULL;
CREATE INDEX rollout_by_group ON rollout (node_group_id, seq);
CREATE INDEX rollout_by_source ON rollout (source);

-- With a rollout, an event's step is an index into that rollout's steps.
ALTER TABLE event ADD COLUMN rollout_id uuid;
