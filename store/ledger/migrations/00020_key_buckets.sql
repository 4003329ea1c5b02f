-- +goose Up

-- A fold parts its idempotency keys by their player's digest, a row to a bucket. A rebuild that reads
-- a bucket then has all of a player's keys at once. Earlier rows, with any player's keys, come first.
ALTER TABLE checkpoint_retries
    ADD bucket smallint NOT NULL DEFAULT -1,
    DROP CONSTRAINT checkpoint_retries_pkey,
    ADD CONSTRAINT checkpoint_retries_pkey PRIMARY KEY (campaign, bucket, seq),
    SET (toast_tuple_target = 8160);
ALTER TABLE checkpoint_retries ALTER bucket DROP DEFAULT;
CREATE INDEX checkpoint_retries_by_age ON checkpoint_retries (campaign, at);
