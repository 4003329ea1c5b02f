-- +goose Up

-- One row per campaign, which is also the head of its ledger: every commit rewrites it.
CREATE TABLE campaigns (
    id         bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT campaigns_pkey PRIMARY KEY,
    tenant     text NOT NULL,
    name       text NOT NULL,
    seed       bytea NOT NULL,
    secret     bytea NOT NULL,

    epoch      bigint NOT NULL DEFAULT 0,
    seq        bigint NOT NULL DEFAULT 0,
    entry_id   bigint NOT NULL DEFAULT 0,
    clock      timestamptz NOT NULL DEFAULT 'epoch',
    draws      bigint NOT NULL DEFAULT 0,
    stock      text NOT NULL DEFAULT '[]', -- JSON, kept as text so that a commit need not parse it
    halted     text NOT NULL DEFAULT '',

    version    bigint NOT NULL DEFAULT 0,
    starts_at  timestamptz NOT NULL DEFAULT 'epoch',
    ends_at    timestamptz,
    ended_at   timestamptz,

    loaded_at  timestamptz,
    load_lease timestamptz, -- until when the process that is loading it is left to finish

    CONSTRAINT campaigns_name_in_tenant UNIQUE (tenant, name)
) WITH (fillfactor = 40);

-- Orders the versions and the looks as one history.
CREATE SEQUENCE history_id;

CREATE TABLE versions (
    id       bigint NOT NULL DEFAULT nextval('history_id'),
    campaign bigint NOT NULL CONSTRAINT versions_campaign REFERENCES campaigns ON DELETE CASCADE,
    version  bigint NOT NULL,
    seq      bigint NOT NULL,
    at       timestamptz NOT NULL,
    change   jsonb NOT NULL,
    CONSTRAINT versions_pkey PRIMARY KEY (campaign, version),
    CONSTRAINT versions_entry UNIQUE (campaign, seq)
);

-- Who has seen a campaign's future moments.
CREATE TABLE looks (
    id       bigint NOT NULL DEFAULT nextval('history_id'),
    campaign bigint NOT NULL CONSTRAINT looks_campaign REFERENCES campaigns ON DELETE CASCADE,
    version  bigint NOT NULL,
    at       timestamptz NOT NULL DEFAULT now(),
    author   jsonb NOT NULL,
    CONSTRAINT looks_pkey PRIMARY KEY (campaign, id)
);

-- Each definition that the config file has had. It outlives its campaign, so
-- that a restart does not bring back one that was deleted.
CREATE TABLE file_definitions (
    tenant     text NOT NULL,
    name       text NOT NULL,
    id         bigint GENERATED ALWAYS AS IDENTITY,
    definition jsonb NOT NULL,
    CONSTRAINT file_definitions_pkey PRIMARY KEY (tenant, name, id)
);

-- The journal and the awards have no foreign key: it would cost a look-up per
-- row, and rows arrive only together with their campaign's head.
CREATE TABLE journal (
    campaign bigint NOT NULL,
    seq      bigint NOT NULL,
    entry_id bigint NOT NULL,
    at       timestamptz NOT NULL,
    draws    bigint NOT NULL, -- the campaign's count of spent draws after this entry
    format   smallint NOT NULL,
    kind     text NOT NULL,
    levels   text NOT NULL,  -- one a line
    spent    bytea NOT NULL, -- 17 bytes a draw: player's digest (12), level (2), count asked (1), prize's slot (2)
    players  text NOT NULL,  -- each draw's player, one a line; the only place beside awards that has their ids
    grants   text NOT NULL,  -- JSON, or empty
    records  bytea NOT NULL, -- opaque; a rebuild copies them to Redis
    CONSTRAINT journal_pkey PRIMARY KEY (campaign, seq)
) WITH (toast_tuple_target = 8160); -- each piece kept out of line is one more insert
-- Digests do not compress, and trying would be a commit's dearest step.
ALTER TABLE journal
    ALTER spent SET STORAGE EXTERNAL, ALTER players SET STORAGE EXTERNAL, ALTER records SET STORAGE EXTERNAL;

CREATE TABLE awards (
    campaign    bigint NOT NULL,
    draw        bigint NOT NULL,
    unit        bigint NOT NULL,
    won_at      timestamptz NOT NULL,
    claim_by    timestamptz,
    id          uuid NOT NULL,
    consolation boolean NOT NULL,
    player      text COLLATE "C" NOT NULL,
    prize       text COLLATE "C" NOT NULL,
    name        text NOT NULL,
    code        text,
    status      text NOT NULL DEFAULT 'won', -- or claimed, fulfilled, expired or voided
    CONSTRAINT awards_pkey PRIMARY KEY (campaign, draw),
    CONSTRAINT awards_unit_once UNIQUE (campaign, prize, unit)
);
CREATE INDEX awards_of_player ON awards (player);

-- A row per draw, for people with SQL.
CREATE VIEW draws AS
SELECT c.tenant, c.name AS campaign,
       j.draws - length(j.spent) / 17 + d.n AS number,
       j.at, nullif(d.player, '') AS player,
       split_part(j.levels, E'\n', get_byte(p.packed, 12) * 256 + get_byte(p.packed, 13) + 1) AS level,
       CASE WHEN s.slot > 0 THEN c.stock::jsonb -> (s.slot - 1) ->> 'id' END AS prize,
       CASE WHEN s.slot > 0 THEN (
           SELECT a.id FROM awards a WHERE a.campaign = j.campaign AND a.draw = j.draws - length(j.spent) / 17 + d.n
       ) END AS award
FROM journal j
JOIN campaigns c ON c.id = j.campaign
CROSS JOIN LATERAL string_to_table(j.players || E'\n', E'\n') WITH ORDINALITY AS d (player, n)
CROSS JOIN LATERAL (SELECT substring(j.spent FROM d.n::int * 17 - 16 FOR 17) AS packed) p
CROSS JOIN LATERAL (SELECT get_byte(p.packed, 15) * 256 + get_byte(p.packed, 16) AS slot) s
WHERE d.n <= length(j.spent) / 17;
