-- name: LockAward :one
SELECT clock_timestamp()::timestamptz FROM awards WHERE campaign = $1 AND draw = $2 FOR NO KEY UPDATE;

-- name: AwardLife :one
SELECT sqlc.embed(a), t.terms, d.details,
       (SELECT jsonb_agg(taken.step ORDER BY taken.at) FROM (
           SELECT s.at, to_jsonb(s) AS step FROM award_steps s WHERE s.campaign = a.campaign AND s.draw = a.draw
           UNION ALL
           SELECT c.at, to_jsonb(c) || '{"status": "corrected"}' FROM award_corrections c WHERE c.campaign = a.campaign AND c.draw = a.draw
       ) taken) AS steps
FROM awards a LEFT JOIN award_details d ON d.campaign = a.campaign AND d.draw = a.draw
LEFT JOIN prize_terms t ON t.campaign = a.campaign AND t.prize = a.prize AND a.unit BETWEEN t.first_unit AND t.last_unit
WHERE a.campaign = $1 AND a.draw = $2;

-- name: SetAwardDetails :exec
INSERT INTO award_details (campaign, draw, details) VALUES ($1, $2, $3)
ON CONFLICT ON CONSTRAINT award_details_pkey DO UPDATE SET details = excluded.details;

-- name: InsertAwardCorrection :exec
INSERT INTO award_corrections (campaign, draw, at, author, note, fields) VALUES ($1, $2, $3, $4, $5, $6);

-- name: TakeAwardStep :exec
WITH moved AS (
    UPDATE awards a SET status = @status WHERE a.campaign = @campaign AND a.draw = @draw RETURNING a.campaign, a.draw, a.status
)
INSERT INTO award_steps (campaign, draw, status, at, author, note, restock)
SELECT campaign, draw, status, @at, @author, @note, @restock FROM moved;

-- A deadline has passed only if both clocks say so.
-- name: OverdueAwards :many
SELECT c.id, c.tenant, c.name, c.secret, array_agg(a.draw)::bigint[] AS draws
FROM (
    SELECT campaign, draw FROM awards
    WHERE status = 'won' AND claim_by <= least(now(), @now::timestamptz)
      AND campaign NOT IN (SELECT id FROM campaigns WHERE halted <> '')
    ORDER BY claim_by LIMIT @page_size
) a
JOIN campaigns c ON c.id = a.campaign
GROUP BY c.id;

-- name: ExpireAwards :execrows
WITH locked AS MATERIALIZED (
    SELECT o.draw, o.status, o.claim_by FROM awards o
    WHERE o.campaign = @campaign AND o.draw = ANY (@draws::bigint[]) FOR NO KEY UPDATE SKIP LOCKED
), expired AS (
    UPDATE awards a SET status = 'expired'
    WHERE a.campaign = @campaign AND a.draw = ANY (ARRAY(SELECT draw FROM locked WHERE status = 'won' AND claim_by IS NOT NULL))
    RETURNING a.campaign, a.draw, a.status, a.prize
)
INSERT INTO award_steps (campaign, draw, status, author, restock)
SELECT e.campaign, e.draw, e.status, @author,
       CASE WHEN e.prize = ANY (@restocked_prizes::text[]) AND e.draw > coalesce(r.last_draw, 0) THEN 'owed' ELSE '' END
FROM expired e LEFT JOIN restored_awards r ON r.campaign = e.campaign;

-- name: CampaignsOwedRestocks :many
SELECT id, tenant, name, secret FROM campaigns
WHERE halted = '' AND id IN (SELECT campaign FROM award_steps WHERE restock = 'owed')
  AND NOT EXISTS (SELECT FROM raffles r WHERE r.campaign = campaigns.id);

-- name: OwedRestocks :many
SELECT s.draw, (SELECT a.prize FROM awards a WHERE a.campaign = s.campaign AND a.draw = s.draw) AS prize
FROM award_steps s WHERE s.campaign = @campaign AND s.restock = 'owed' ORDER BY s.draw LIMIT @page_size;

-- name: FinishRestocks :exec
UPDATE award_steps SET restock = @restock WHERE campaign = @campaign AND draw = ANY (@draws::bigint[]) AND restock = 'owed';

-- Once a campaign has ended, what is still owed can only become after_end.
-- name: ReturnedAfterEnd :many
SELECT a.prize, count(*) AS units
FROM award_steps s JOIN awards a USING (campaign, draw)
WHERE s.campaign = $1 AND s.restock IN ('owed', 'after_end')
GROUP BY a.prize;

-- name: CountUnitsGivenUp :many
SELECT a.prize, count(*) AS units FROM awards a
WHERE a.campaign = @campaign AND a.draw IN (
    SELECT g.draw FROM awards g WHERE g.campaign = @campaign AND g.status = 'expired'
    UNION SELECT s.draw FROM award_steps s WHERE s.campaign = @campaign AND s.status = 'voided' AND s.restock <> ''
    UNION SELECT @overdue::bigint)
GROUP BY a.prize;

-- name: LockCampaignForReinstating :exec
SELECT FROM campaigns WHERE id = $1 FOR NO KEY UPDATE;

-- The award loses its deadline, and any restock of it that is still to be made is called off.
-- name: ReinstateAward :exec
WITH revived AS (
    UPDATE awards a SET status = CASE a.status WHEN 'expired' THEN 'won' ELSE a.status END, claim_by = NULL
    WHERE a.campaign = @campaign AND a.draw = @draw
), called_off AS (
    UPDATE award_steps s SET restock = ''
    WHERE s.campaign = @campaign AND s.draw = @draw AND s.status = 'expired' AND s.restock <> 'done'
)
INSERT INTO award_steps (campaign, draw, status, author, note, restock) VALUES (@campaign, @draw, 'reinstated', @author, @reason, '')
ON CONFLICT ON CONSTRAINT award_steps_pkey DO NOTHING;
