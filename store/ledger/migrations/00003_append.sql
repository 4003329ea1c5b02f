-- +goose Up

-- Commits runs of entries for several campaigns, and returns the campaigns whose
-- run was taken: those whose head it continues, in their present epoch.
-- It is a function so that its plans are kept even behind a transaction pooler.
-- +goose StatementBegin
CREATE FUNCTION append_entries(
    wait_for_lock boolean,
    h_campaign bigint[], h_epoch bigint[], h_old_seq bigint[], h_old_id bigint[],
    h_seq bigint[], h_id bigint[], h_clock timestamptz[], h_draws bigint[], h_stock text[],
    e_campaign bigint[], e_seq bigint[], e_id bigint[], e_at timestamptz[], e_draws bigint[], e_format smallint[],
    e_kind text[], e_levels text[], e_spent bytea[], e_players text[], e_grants text[], e_records bytea[],
    a_campaign bigint[], a_draw bigint[], a_unit bigint[], a_won_at timestamptz[], a_claim_ms bigint[], a_id uuid[],
    a_consolation boolean[], a_player text[], a_prize text[], a_name text[], a_has_code boolean[]
) RETURNS bigint[]
LANGUAGE plpgsql
-- A plan made while the tables are small must still be look-ups by key when they are not.
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off
-- A commit that meets a locked campaign gives its connection back, and tries again later.
SET lock_timeout = '20ms'
AS $$
DECLARE
    taken bigint[];
BEGIN
    -- An answer is a promise that the commit is on disk, whatever the server's default.
    IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;
    -- A caller that goes silent before its COMMIT must not keep the campaigns locked.
    PERFORM set_config('idle_in_transaction_session_timeout', '5s', true);
    IF wait_for_lock THEN
        PERFORM FROM campaigns WHERE id = ANY (h_campaign) FOR NO KEY UPDATE;
    END IF;

    WITH advanced AS (
        UPDATE campaigns c
        SET seq = h.seq, entry_id = h.entry_id, clock = h.clock, draws = h.draws,
            stock = CASE h.stock WHEN '' THEN c.stock ELSE h.stock END
        FROM unnest(h_campaign, h_epoch, h_old_seq, h_old_id, h_seq, h_id, h_clock, h_draws, h_stock)
            AS h (campaign, epoch, old_seq, old_id, seq, entry_id, clock, draws, stock)
        WHERE c.id = (SELECT id FROM campaigns WHERE id = h.campaign FOR NO KEY UPDATE SKIP LOCKED)
          AND (c.epoch, c.seq, c.entry_id, c.halted) = (h.epoch, h.old_seq, h.old_id, '')
        RETURNING c.id
    )
    SELECT coalesce(array_agg(id), '{}') INTO taken FROM advanced;

    INSERT INTO journal (campaign, seq, entry_id, at, draws, format, kind, levels, spent, players, grants, records)
    SELECT *
    FROM unnest(e_campaign, e_seq, e_id, e_at, e_draws, e_format, e_kind, e_levels, e_spent, e_players, e_grants, e_records)
        AS e (campaign)
    WHERE e.campaign = ANY (taken);

    IF cardinality(a_campaign) > 0 THEN
        INSERT INTO awards (campaign, draw, unit, won_at, claim_by, id, consolation, player, prize, name, code)
        SELECT a.campaign, a.draw, a.unit, a.won_at, a.won_at + nullif(a.claim_ms, 0) * interval '1 millisecond',
               a.id, a.consolation, a.player, a.prize, a.name,
               CASE WHEN a.has_code THEN code_of_unit(a.campaign, a.prize, a.unit) END
        FROM unnest(a_campaign, a_draw, a_unit, a_won_at, a_claim_ms, a_id, a_consolation, a_player, a_prize, a_name, a_has_code)
            AS a (campaign, draw, unit, won_at, claim_ms, id, consolation, player, prize, name, has_code)
        WHERE a.campaign = ANY (taken);
    END IF;
    RETURN taken;
END
$$;
-- +goose StatementEnd
