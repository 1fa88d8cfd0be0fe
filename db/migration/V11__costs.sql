-- What each cluster has cost. The four tables hold the same money at four resolutions: spans of under a minute, and
-- hours, days and months in UTC. A write adds its spans and their hours. An hour that has ended is added to its day,
-- and a day to its month; until then it is not `folded`, and a reader of the coarser table adds it.
CREATE TABLE cost_span (
    source              integer     NOT NULL,
    since               timestamptz NOT NULL,
    until               timestamptz NOT NULL,
    observed_since      timestamptz NOT NULL,
    observed_until      timestamptz NOT NULL,
    folded              boolean     NOT NULL DEFAULT false,
    label_keys_dropped  boolean     NOT NULL,
    cost                numeric     NOT NULL,
    idle                numeric     NOT NULL,
    estimated           numeric     NOT NULL,
    blocked             numeric     NOT NULL,
    node_hours          numeric     NOT NULL,
    unpriced_node_hours numeric     NOT NULL,
    prepaid_node_hours  numeric     NOT NULL,
    -- Amounts by name. Each grouping is summed on its own, so a label with many values multiplies no other.
    node_groups         jsonb       NOT NULL,
    idle_by_node_group  jsonb       NOT NULL,
    namespaces          jsonb       NOT NULL,
    labels              jsonb       NOT NULL, -- by key, and then by value
    PRIMARY KEY (source, since)
);

CREATE INDEX ON cost_span (since);

CREATE TABLE cost_hour (LIKE cost_span INCLUDING ALL) WITH (fillfactor = 70);
CREATE TABLE cost_day (LIKE cost_span INCLUDING ALL);
CREATE TABLE cost_month (LIKE cost_span INCLUDING ALL);

CREATE INDEX cost_hour_unfolded ON cost_hour (source, since) WHERE NOT folded;
CREATE INDEX cost_day_unfolded ON cost_day (source, since) WHERE NOT folded;

-- A series over 400 days reads only this index.
CREATE INDEX cost_day_totals ON cost_day (since) INCLUDE (
    source, until, observed_since, observed_until, label_keys_dropped,
    cost, idle, estimated, blocked, node_hours, unpriced_node_hours, prepaid_node_hours);
DROP INDEX cost_day_since_idx;

ALTER TABLE cost_span ADD FOREIGN KEY (source) REFERENCES history_source;
ALTER TABLE cost_hour ADD FOREIGN KEY (source) REFERENCES history_source;
ALTER TABLE cost_day ADD FOREIGN KEY (source) REFERENCES history_source;
ALTER TABLE cost_month ADD FOREIGN KEY (source) REFERENCES history_source;

-- A time for which nothing was charged.
CREATE TABLE cost_gap (
    source     integer     NOT NULL REFERENCES history_source,
    since      timestamptz NOT NULL,
    until      timestamptz NOT NULL,
    unreadable boolean     NOT NULL, -- false if no replica was watching the cluster at all
    PRIMARY KEY (source, until)
);

-- Each moment before `until` is in a span or a gap, and no write adds to it again.
CREATE TABLE cost_cursor (
    cluster_id    uuid        PRIMARY KEY,
    until         timestamptz NOT NULL,
    hourly        json,                             -- the charges in force then; null if the cluster could not be read
    blocked_nodes json        NOT NULL DEFAULT '{}' -- what each of its nodes has cost while blocked
) WITH (fillfactor = 50);

-- One row. Costs from before this time have been deleted, so a report that begins earlier is not whole.
CREATE TABLE cost_range (deleted_before timestamptz);
INSERT INTO cost_range VALUES (NULL);

-- A cluster that was registered before costs were recorded begins with a gap, so that its first month is not taken for whole.
INSERT INTO cost_cursor (cluster_id, until)
SELECT id, coalesce((SELECT min(at) FROM timeline WHERE cluster_id = id), now()) FROM cluster WHERE removed_at IS NULL;
