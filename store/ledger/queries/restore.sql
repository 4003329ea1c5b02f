-- name: NoticeRestore :one
SELECT notice_restore(@seen_ticks::bigint)::boolean;

-- A restored database must not count its way up to what was seen.
-- name: Tick :one
UPDATE deployment SET ticks = ticks + 1, oids = deployment_oids() WHERE NOT notice_restore(@seen_ticks::bigint) RETURNING ticks;

-- A running process may remember a count that Redis has lost, and would take a lower one for another restore.
-- No count rises as fast as the clock's microseconds, so those are above them all.
-- name: SettleRestore :one
UPDATE deployment
SET ticks = greatest(ticks, @seen_ticks::bigint, (extract(epoch FROM now()) * 1000000)::bigint) + 1,
    oids = deployment_oids(), restored_at = NULL
RETURNING ticks;

-- Halts the campaign if it may have run, been launched or been picked since the backup, and returns whether it is still open.
-- name: HaltIfItMayHaveRun :one
WITH unfinished AS (
    SELECT o.id FROM campaigns o
    WHERE o.id = @id AND (o.ended_at IS NULL OR EXISTS (SELECT FROM raffles r WHERE r.campaign = o.id AND NOT r.picked))
), halted AS (
    UPDATE campaigns c SET halted = @reason FROM deployment d, unfinished u
    WHERE c.id = u.id AND c.halted = '' AND d.restored_at IS NOT NULL
      AND (c.loaded_at IS NOT NULL OR c.ended_at IS NOT NULL OR c.starts_at <= d.restored_at OR c.starts_at = @draft_start)
)
SELECT EXISTS (SELECT FROM unfinished) FROM campaigns k WHERE k.id = @id;

-- name: RestoredUnclaimedAwards :many
SELECT c.tenant, c.name, count(*) AS awards
FROM restored_awards r JOIN campaigns c ON c.id = r.campaign JOIN awards a ON a.campaign = r.campaign AND a.draw <= r.last_draw
WHERE a.status = 'won' AND a.claim_by IS NOT NULL AND NOT is_test(c.tenant)
GROUP BY c.id
ORDER BY c.tenant, c.name;

-- name: HasRestoredAwards :one
SELECT EXISTS (SELECT FROM restored_awards WHERE campaign = $1);

-- name: EndedFingerprint :one
SELECT concat(count(*), '/', sum(id), '/', sum(version))::text FROM campaigns WHERE ended_at IS NOT NULL AND NOT is_test(tenant);

-- name: EndedCampaigns :many
SELECT id, tenant, name, secret FROM campaigns WHERE ended_at IS NOT NULL AND NOT is_test(tenant);
