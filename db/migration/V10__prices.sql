-- One row for each list of prices that an account fetches. A replica claims a fetch by moving next_fetch_at.
CREATE TABLE price_feed (
    id                 bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    account_id         uuid NOT NULL,
    provider           text NOT NULL,
    source             text NOT NULL, -- who is asked, and for which currency
    region             text NOT NULL,
    name               text NOT NULL,
    account_generation bigint NOT NULL, -- at the last attempt
    next_fetch_at      timestamptz NOT NULL,
    fetched_at         timestamptz,
    currency           text NOT NULL DEFAULT '',
    prices             integer NOT NULL DEFAULT 0,
    failure            text,
    failures           integer NOT NULL DEFAULT 0, -- in a row
    UNIQUE (account_id, source, region, name)
);

-- The last good price for an hour, as the cloud gave it, and the range that it has moved in.
CREATE TABLE price (
    feed_id      bigint NOT NULL REFERENCES price_feed ON DELETE CASCADE,
    zone         text NOT NULL, -- empty for all of the region
    item         text NOT NULL, -- a machine type, or a part that is charged by the unit
    spot         boolean NOT NULL,
    windows      boolean NOT NULL,
    hourly       numeric NOT NULL,
    fetched_at   timestamptz NOT NULL,
    low          numeric NOT NULL,
    high         numeric NOT NULL,
    earlier_low  numeric NOT NULL,
    earlier_high numeric NOT NULL,
    PRIMARY KEY (feed_id, zone, item, spot, windows)
);

-- Whether someone other than an admin of the whole fleet chose the prices. Budgets do not take those on trust.
ALTER TABLE cloud_account ADD COLUMN prices_set_by_team boolean NOT NULL DEFAULT false;
-- Who chose an earlier account's endpoint is not known, and it can answer with any price.
UPDATE cloud_account SET prices_set_by_team = true
WHERE coalesce(spec #>> '{aws,endpoint}', spec #>> '{gcp,endpoint}', spec #>> '{azure,endpoint}') IS NOT NULL
   OR (spec ->> 'proxyUrl' IS NOT NULL AND spec ->> 'certificateAuthority' IS NOT NULL);
ALTER TABLE node_group ADD COLUMN price_set_by_team boolean NOT NULL DEFAULT false;
