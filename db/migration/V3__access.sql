-- Who may do what, and who did what.

-- Nothing here refers to the registry, because the audit trail outlives what it is about.
CREATE TABLE audit_event (
    id     uuid        PRIMARY KEY,
    seq    bigint      GENERATED ALWAYS AS IDENTITY,
    at     timestamptz NOT NULL,
    actor  text        NOT NULL,
    kind   text        NOT NULL,
    name   text        NOT NULL,
    labels jsonb       NOT NULL, -- for each key, the values that the clusters concerned may have
    before json,
    after  json
);

CREATE INDEX audit_event_by_time ON audit_event (at, seq);
CREATE INDEX audit_event_by_name ON audit_event (name, at, seq);
