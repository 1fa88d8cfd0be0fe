-- What people watch: the stream of events, and each cluster's figures over time.

-- A decision, or one step of an operation. Transactions commit in another order than they draw seq, so a reader who
-- followed seq would pass over a late one. Readers follow position, which a row is given only after its commit.
CREATE TABLE event (
    seq          bigint      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    position     bigint      UNIQUE,
    stored_at    timestamptz NOT NULL DEFAULT now(),
    decision_id  uuid,
    operation_id uuid,
    step         integer -- an index into the operation's steps
);

CREATE INDEX event_without_position ON event (seq) WHERE position IS NULL;

-- Its one row is locked by whoever gives out positions, so that they become visible in order.
CREATE TABLE event_range (
    deleted_up_to bigint NOT NULL,
    newest        bigint NOT NULL
);

INSERT INTO event_range VALUES (0, 0);

-- A row holds until the cluster's next one.
CREATE TABLE timeline (
    cluster_id uuid        NOT NULL,
    at         timestamptz NOT NULL,
    figures    json        NOT NULL,
    PRIMARY KEY (cluster_id, at)
);

CREATE INDEX timeline_by_time ON timeline (at);

-- One row. Whoever moves it on does the deleting for that round.
CREATE TABLE retention_round (
    due_at timestamptz NOT NULL
);

INSERT INTO retention_round VALUES ('-infinity');
