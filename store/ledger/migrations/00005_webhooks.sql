-- +goose Up

CREATE TABLE webhook_endpoints (
    id         uuid NOT NULL DEFAULT gen_random_uuid() CONSTRAINT webhook_endpoints_pkey PRIMARY KEY,
    tenant     text NOT NULL,
    url        text NOT NULL,
    events     text[] NOT NULL,
    secret     text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    deleted_at timestamptz -- its rows then go a batch at a time, and the endpoint last
);
CREATE INDEX webhook_endpoints_of_tenant ON webhook_endpoints (tenant) WHERE deleted_at IS NULL;

-- Events, written with what caused them. All the wins of a campaign's commit share one row.
-- It has no foreign key, whose lock could make a draw wait for an admin.
CREATE TABLE webhook_outbox (
    endpoint   uuid NOT NULL,
    id         bigint GENERATED ALWAYS AS IDENTITY,
    campaign   bigint NOT NULL,
    type       text NOT NULL,
    at         timestamptz, -- null for wins, which have their own times
    prize      text,
    first_draw bigint,      -- an event for each award of these draws, both included
    last_draw  bigint,
    events     bigint NOT NULL,
    CONSTRAINT webhook_outbox_pkey PRIMARY KEY (endpoint, id)
);

-- The delivery log: a row for each event that has left the outbox.
CREATE TABLE webhook_deliveries (
    id           uuid NOT NULL DEFAULT gen_random_uuid() CONSTRAINT webhook_deliveries_pkey PRIMARY KEY,
    endpoint     uuid NOT NULL,
    number       bigint NOT NULL GENERATED ALWAYS AS IDENTITY,
    campaign     bigint NOT NULL,
    type         text NOT NULL,
    at           timestamptz NOT NULL,
    prize        text,
    draw         bigint,
    award        uuid,

    round        integer NOT NULL DEFAULT 0, -- counts redeliveries; the job of an earlier round does nothing
    state        text NOT NULL DEFAULT 'queued'
        CONSTRAINT webhook_deliveries_state CHECK (state IN ('queued', 'retrying', 'delivered', 'failed')),
    attempts     integer NOT NULL DEFAULT 0,
    attempted_at timestamptz,
    status       integer NOT NULL DEFAULT 0,
    failure      text NOT NULL DEFAULT '',
    retry_at     timestamptz
);
CREATE INDEX webhook_deliveries_log ON webhook_deliveries (endpoint, state, number);
CREATE INDEX webhook_deliveries_settled ON webhook_deliveries (attempted_at) WHERE state IN ('delivered', 'failed');
CREATE INDEX webhook_deliveries_of_campaign ON webhook_deliveries (campaign) WHERE draw IS NULL;

-- The campaigns whose start has been announced, to whatever endpoints there were.
CREATE TABLE webhook_starts (
    campaign bigint CONSTRAINT webhook_starts_pkey PRIMARY KEY
        CONSTRAINT webhook_starts_campaign REFERENCES campaigns ON DELETE CASCADE
);

-- Puts an event in the outbox of each endpoint that wants it.
-- +goose StatementBegin
CREATE FUNCTION emit_event(
    source campaigns, event_type text, happened_at timestamptz,
    of_prize text DEFAULT NULL, from_draw bigint DEFAULT NULL, to_draw bigint DEFAULT NULL, how_many bigint DEFAULT 1
) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO webhook_outbox (endpoint, campaign, type, at, prize, first_draw, last_draw, events)
    SELECT e.id, source.id, event_type, happened_at, of_prize, from_draw, to_draw, how_many
    FROM webhook_endpoints e
    WHERE e.tenant = source.tenant AND e.deleted_at IS NULL AND event_type = ANY (e.events);
END
$$;
-- +goose StatementEnd

-- Emits campaign.started, if the campaign had opened by then and nobody has said so.
-- +goose StatementBegin
CREATE FUNCTION announce_start(source campaigns, by_then timestamptz) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO webhook_starts (campaign)
    SELECT v.campaign FROM versions v
    WHERE v.campaign = source.id AND v.version = source.version
      AND NOT EXISTS (SELECT FROM webhook_starts WHERE campaign = source.id)
      AND source.starts_at <= by_then AND v.change #> '{phase,awaiting}' IS NULL
    ON CONFLICT DO NOTHING;
    IF FOUND THEN
        PERFORM emit_event(source, 'campaign.started', greatest(source.starts_at, min(v.at)))
        FROM versions v WHERE v.campaign = source.id AND v.change #> '{phase,awaiting}' IS NULL;
    END IF;
END
$$;
-- +goose StatementEnd

-- Reads a commit's wins and sell-outs off the campaign's head, so that its cost does not grow with the awards.
-- +goose StatementBegin
CREATE FUNCTION emit_wins() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    wins     bigint;
    sold_out text[];
BEGIN
    IF NOT EXISTS (SELECT FROM webhook_endpoints WHERE tenant = NEW.tenant AND deleted_at IS NULL) THEN
        RETURN NULL;
    END IF;

    -- Draws never share a commit with a change, so both stocks have the same slots and totals.
    SELECT sum(issued - issued_before), array_agg(prize) FILTER (WHERE issued > issued_before AND awarded >= total)
    INTO wins, sold_out
    FROM ROWS FROM (
        json_to_recordset(NEW.stock::json) AS (id text, total numeric, awarded numeric, issued numeric),
        json_to_recordset(OLD.stock::json) AS (issued numeric)
    ) AS stock (prize, total, awarded, issued, issued_before);

    PERFORM announce_start(NEW, NEW.clock);
    PERFORM emit_event(NEW, 'award.won', NULL, NULL, OLD.draws + 1, NEW.draws, wins);
    PERFORM emit_event(NEW, 'prize.sold_out', NEW.clock, prize) FROM unnest(sold_out) AS prize;
    RETURN NULL;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER emit_wins AFTER UPDATE OF stock ON campaigns
FOR EACH ROW WHEN (NEW.draws > OLD.draws AND NEW.stock <> OLD.stock) EXECUTE FUNCTION emit_wins();

-- +goose StatementBegin
CREATE FUNCTION emit_end() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    -- A campaign that is being deleted ends first, which is no news.
    IF (SELECT change ->> 'action' FROM versions WHERE campaign = NEW.id AND version = NEW.version) <> 'delete' THEN
        PERFORM announce_start(NEW, NEW.ended_at);
        PERFORM emit_event(NEW, 'campaign.ended', least(NEW.ends_at, NEW.ended_at));
    END IF;
    RETURN NULL;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER emit_end AFTER UPDATE OF ended_at ON campaigns
FOR EACH ROW WHEN (OLD.ended_at IS NULL AND NEW.ended_at IS NOT NULL) EXECUTE FUNCTION emit_end();

-- Only a campaign without draws can be deleted, so none of its events is of an award.
-- +goose StatementBegin
CREATE FUNCTION forget_events() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM webhook_outbox
    WHERE campaign = OLD.id AND endpoint = ANY (ARRAY(SELECT id FROM webhook_endpoints WHERE tenant = OLD.tenant));
    DELETE FROM webhook_deliveries WHERE campaign = OLD.id AND draw IS NULL;
    RETURN NULL;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER forget_events AFTER DELETE ON campaigns FOR EACH ROW EXECUTE FUNCTION forget_events();

-- +goose StatementBegin
CREATE FUNCTION emit_status() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM emit_event(c, 'award.' || NEW.status, now(), NULL, NEW.draw, NEW.draw)
    FROM campaigns c
    WHERE c.id = NEW.campaign AND EXISTS (SELECT FROM webhook_endpoints e WHERE e.tenant = c.tenant AND e.deleted_at IS NULL);
    RETURN NULL;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER emit_status AFTER UPDATE OF status ON awards
FOR EACH ROW WHEN (NEW.status <> OLD.status AND NEW.status <> 'won') EXECUTE FUNCTION emit_status();
