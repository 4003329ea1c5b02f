-- +goose Up

-- The end of an ended campaign's proof. The row fixes what the proof holds, and
-- the rest of it follows once the journal has been chained.
CREATE TABLE seals (
    campaign bigint NOT NULL CONSTRAINT seals_pkey PRIMARY KEY CONSTRAINT seals_campaign REFERENCES campaigns ON DELETE CASCADE,
    voided   bigint[] NOT NULL, -- the draws whose awards were void when the row was made, in order
    lease    timestamptz NOT NULL DEFAULT 'epoch', -- until when the process that is chaining it is left to finish
    count    bigint NOT NULL DEFAULT 0,
    draws    bigint NOT NULL DEFAULT 0,
    hash     text NOT NULL DEFAULT ''
);
