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

CREATE UNIQUE INDEX audit_event_in_order ON audit_event (seq);
CREATE INDEX audit_event_by_time ON audit_event (at);
CREATE INDEX audit_event_by_name ON audit_event (name, seq);

CREATE TABLE token (
    name       text COLLATE "C" PRIMARY KEY,
    hash       bytea       NOT NULL UNIQUE, -- SHA-256 of 256 random bits
    role       text        NOT NULL,
    scope      text,                        -- null for the whole fleet
    expires_at timestamptz NOT NULL,
    created_at timestamptz NOT NULL,
    created_by text        NOT NULL,
    parent     text COLLATE "C" REFERENCES token ON DELETE CASCADE -- the token that made it, if one did
);

CREATE INDEX token_by_parent ON token (parent);

-- Keys are known by their ids alone. A replica starts only if it has all that this row names.
CREATE TABLE encryption (
    only_row        boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    key_id          text   NOT NULL, -- encrypts what is written now
    retiring        text[] NOT NULL, -- may still be needed to read
    fingerprint_key bytea  NOT NULL  -- encrypted, and the same through every rotation
);

-- The sets of keys that replicas have, and when one last said so.
CREATE TABLE key_holder (
    key_ids text[] PRIMARY KEY,
    seen_at timestamptz NOT NULL
);
