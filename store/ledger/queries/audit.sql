-- name: Overview :many
SELECT c.id, c.tenant, c.name, c.secret, c.version, c.halted, (c.loaded_at IS NOT NULL)::boolean AS loaded,
       (CASE WHEN c.loaded_at IS NULL THEN '[]' ELSE c.stock END)::text AS stock,
       coalesce(a.differences, 0)::bigint AS differences
FROM campaigns c LEFT JOIN audits a ON a.campaign = c.id
WHERE (c.version > 0 OR c.halted <> '') AND NOT is_test(c.tenant)
ORDER BY c.tenant, c.name;

-- name: IsLoaded :one
SELECT (loaded_at IS NOT NULL)::boolean FROM campaigns WHERE id = $1;

-- Of two processes that pick the same campaign, the second finds it claimed and gets no row.
-- name: ClaimAudit :one
WITH claimed AS (
    INSERT INTO audits AS mine (campaign)
    SELECT c.id FROM campaigns c LEFT JOIN audits a ON a.campaign = c.id
    WHERE c.version > 0 AND NOT is_test(c.tenant) AND (c.loaded_at IS NOT NULL OR a.differences > 0)
      AND (a.campaign IS NULL OR a.claimed_at < now() - make_interval(secs => @every_seconds))
    ORDER BY a.claimed_at NULLS FIRST
    LIMIT 1
    ON CONFLICT ON CONSTRAINT audits_pkey DO UPDATE SET claimed_at = now()
    WHERE mine.claimed_at < now() - make_interval(secs => @every_seconds)
    RETURNING mine.campaign, mine.bookmark
)
SELECT c.id, c.tenant, c.name, c.secret, claimed.bookmark FROM claimed JOIN campaigns c ON c.id = claimed.campaign;

-- name: RecordAudit :exec
UPDATE audits SET differences = $2, bookmark = $3 WHERE campaign = $1;

-- name: ReopenAudit :exec
UPDATE audits SET claimed_at = 'epoch' WHERE campaign = $1;

-- name: AuditedAwards :many
SELECT a.draw, a.prize, a.unit, a.player,
       (CASE WHEN a.code IS NULL THEN NOT EXISTS (
           SELECT FROM imports i
           WHERE i.campaign = a.campaign AND i.prize = a.prize AND a.unit >= i.first_unit AND a.unit < i.first_unit + i.units
       ) ELSE EXISTS (
           SELECT FROM codes c JOIN imports i ON i.id = c.import
           WHERE c.tenant = @tenant AND c.code = a.code
             AND i.campaign = a.campaign AND i.prize = a.prize AND i.first_unit + c.place = a.unit AND c.place < i.units
       ) END)::boolean AS code_fits
FROM awards a
WHERE a.campaign = @campaign AND a.draw > @after AND a.draw <= @last
ORDER BY a.draw
LIMIT @page_size;

-- name: CountAwardsPastHead :one
SELECT count(*) FROM awards a WHERE a.campaign = @campaign AND a.draw > (SELECT c.draws FROM campaigns c WHERE c.id = @campaign);

-- name: CountCodedUnits :one
SELECT c.version, ARRAY(
    SELECT (SELECT coalesce(sum(i.units), 0) FROM imports i WHERE i.campaign = c.id AND i.prize = asked.prize)
    FROM unnest(@prizes::text[]) WITH ORDINALITY AS asked (prize, n) ORDER BY asked.n
)::bigint[] AS units
FROM campaigns c WHERE c.id = @campaign;

-- InsertLostImport takes up the unit numbers of codes that are gone, so that the next import follows them.
-- name: InsertLostImport :exec
INSERT INTO imports (campaign, tenant, prize, version, live, first_unit, units, count)
VALUES (@campaign, @tenant, @prize, @version, true, @first_unit, @units, @units);

-- name: LiftHalt :execrows
UPDATE campaigns
SET halted = '', epoch = @new_epoch, loading_until = NULL, seed = @seed, secret = @secret
WHERE id = @id AND epoch = @epoch AND seq = @seq AND halted <> '';
