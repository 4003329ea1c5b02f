-- +goose Up

-- The scheduled audit of each campaign, which the processes take in turns.
CREATE TABLE audits (
    campaign    bigint NOT NULL CONSTRAINT audits_pkey PRIMARY KEY CONSTRAINT audits_campaign REFERENCES campaigns ON DELETE CASCADE,
    claimed_at  timestamptz NOT NULL DEFAULT now(),
    differences bigint NOT NULL DEFAULT 0,
    bookmark    jsonb NOT NULL DEFAULT '{}' -- where in the journal the next turn goes on
);
