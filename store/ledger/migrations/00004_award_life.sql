-- +goose Up

-- A plain win is in neither index.
CREATE INDEX awards_by_status ON awards (campaign, status, draw) WHERE status <> 'won';
CREATE INDEX awards_by_deadline ON awards (claim_by) WHERE status = 'won' AND claim_by IS NOT NULL;

-- The tables below get rows only for a campaign that has draws, and such a campaign is never deleted.

-- Each status that an award has taken since it was won.
CREATE TABLE award_steps (
    campaign bigint NOT NULL,
    draw     bigint NOT NULL,
    status   text NOT NULL CONSTRAINT award_steps_status CHECK (status IN ('claimed', 'fulfilled', 'expired', 'voided')),
    at       timestamptz NOT NULL DEFAULT clock_timestamp(),
    author   jsonb NOT NULL,
    note     text NOT NULL DEFAULT '',
    restock  text NOT NULL CONSTRAINT award_steps_restock CHECK (restock IN ('', 'owed', 'done', 'after_end')),
    CONSTRAINT award_steps_pkey PRIMARY KEY (campaign, draw, status)
);
CREATE INDEX award_steps_owed ON award_steps (campaign, draw) WHERE restock = 'owed';

-- What a player gave with their claim.
CREATE TABLE award_details (
    campaign bigint NOT NULL,
    draw     bigint NOT NULL,
    details  jsonb NOT NULL,
    CONSTRAINT award_details_pkey PRIMARY KEY (campaign, draw)
);

-- Which journal entries hold a player's draws. A job writes it behind the commits, a chunk of entries at a time.
CREATE TABLE player_index (
    campaign  bigint NOT NULL,
    first_seq bigint NOT NULL,   -- of the chunk
    bucket    smallint NOT NULL, -- the first byte of the player's digest
    postings  bytea NOT NULL,    -- 6 bytes each: the digest's next 4, and the entry's seq less first_seq (2)
    CONSTRAINT player_index_pkey PRIMARY KEY (campaign, bucket, first_seq)
) WITH (toast_tuple_target = 8160);
ALTER TABLE player_index ALTER postings SET STORAGE EXTERNAL;

-- The last entry that player_index covers.
CREATE TABLE player_index_heads (
    campaign bigint NOT NULL CONSTRAINT player_index_heads_pkey PRIMARY KEY,
    seq      bigint NOT NULL,
    draws    bigint NOT NULL
);
