-- What the clouds' interruption queues have said. Any replica may read a message, so it is stored here before it is deleted.
CREATE TABLE interruption_queue (
    queue    text PRIMARY KEY, -- its address, after who answers there
    revision bigint NOT NULL   -- rises with every write of its notices; replicas poll it
);

CREATE TABLE interruption_notice (
    queue      text NOT NULL REFERENCES interruption_queue,
    machine    text NOT NULL,
    topic      text NOT NULL,
    at         timestamptz NOT NULL,
    expires_at timestamptz NOT NULL,
    notice     json, -- null once withdrawn; the row stays, so that a late duplicate cannot bring it back
    PRIMARY KEY (queue, machine, topic)
);

CREATE INDEX interruption_notice_by_expiry ON interruption_notice (expires_at);
