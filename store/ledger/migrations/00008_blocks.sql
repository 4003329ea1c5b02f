-- +goose Up

-- Orders all blocks and lifts, so that Redis can tell a late one from a new one.
CREATE SEQUENCE block_revision;

-- A row is pending until every loaded campaign has heard of it. A lifted block
-- keeps its row only for that long.
ALTER TABLE blocks
    ADD blocked  boolean NOT NULL DEFAULT true,
    ADD pending  boolean NOT NULL DEFAULT true,
    ADD revision bigint NOT NULL DEFAULT nextval('block_revision');
CREATE INDEX blocks_in_order ON blocks (tenant, revision);
CREATE INDEX blocks_pending ON blocks (at) WHERE pending;
