-- +goose Up

-- Orders all blocks and lifts, so that Redis can tell a late one from a new one.
CREATE SEQUENCE block_revision;

-- A row is pending until every loaded campaign has heard of it. A lifted block
-- keeps its row only for that long.
CREATE TABLE blocks (
    tenant   text NOT NULL,
    player   text COLLATE "C" NOT NULL,
    at       timestamptz NOT NULL DEFAULT now(),
    author   text NOT NULL,
    reason   text NOT NULL,
    blocked  boolean NOT NULL DEFAULT true,
    pending  boolean NOT NULL DEFAULT true,
    revision bigint NOT NULL DEFAULT nextval('block_revision'),
    CONSTRAINT blocks_pkey PRIMARY KEY (tenant, player)
);
CREATE INDEX blocks_in_order ON blocks (tenant, revision);
CREATE INDEX blocks_pending ON blocks (at) WHERE pending;
