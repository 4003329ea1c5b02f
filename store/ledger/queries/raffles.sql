-- name: SetRaffle :exec
INSERT INTO raffles (campaign, end_seq, due, picked) VALUES ($1, $2, $3, $4)
ON CONFLICT ON CONSTRAINT raffles_pkey DO UPDATE SET due = excluded.due, picked = excluded.picked;

-- name: RaffleEnd :one
SELECT end_seq FROM raffles WHERE campaign = $1;

-- name: DueRaffles :many
SELECT c.id, c.tenant, c.name, c.secret FROM campaigns c
WHERE c.halted = '' AND c.id IN (
    SELECT r.campaign FROM raffles r WHERE r.due
    UNION SELECT s.campaign FROM award_steps s JOIN raffles o ON o.campaign = s.campaign WHERE s.restock = 'owed')
ORDER BY c.draws;

-- name: LoadedRaffles :many
SELECT c.id, c.tenant, c.name, c.secret FROM raffles r JOIN campaigns c ON c.id = r.campaign WHERE c.loaded_at IS NOT NULL AND NOT is_test(c.tenant);

-- Whatever changes a raffle's entrants, or relies on there being none, holds this lock.
-- name: LockEntrants :exec
SELECT pg_advisory_xact_lock(hashtextextended('tombola entrants ' || (@campaign::bigint)::text, 0));

-- name: AddEntrants :one
WITH given AS MATERIALIZED (
    SELECT unnest(@digests::bytea[]) AS digest, unnest(@tickets::bigint[]) AS tickets, unnest(@levels::text[]) AS level,
           unnest(@players::text[]) AS player, unnest(@names::text[]) AS name
), added AS (
    INSERT INTO entrants (campaign, import, digest, tickets, level, player, name)
    SELECT @campaign, @import, digest, tickets, level, player, name FROM given
    ON CONFLICT ON CONSTRAINT entrants_pkey DO NOTHING
    RETURNING entrants.tickets
)
SELECT count(*) AS entrants, coalesce(sum(added.tickets), 0)::bigint AS tickets FROM added;

-- name: EntrantsByDigest :many
SELECT e.digest, e.tickets, e.level, e.player, e.name FROM entrants e WHERE e.campaign = @campaign AND e.digest = ANY (@digests::bytea[]);

-- name: ImportsOfEntrants :many
SELECT DISTINCT e.import FROM entrants e WHERE e.campaign = @campaign AND e.digest = ANY (@digests::bytea[]);

-- name: EntrantsAfter :many
SELECT e.digest, e.tickets, e.level, e.player, e.name FROM entrants e
WHERE e.campaign = @campaign AND e.digest > @after ORDER BY e.digest LIMIT @page_size;

-- The lock holds the final entry back until the import has committed, so no entrant comes after the end.
-- name: InsertEntrantImport :execrows
INSERT INTO entrant_imports (campaign, number, version, author, source, entrants, tickets, duplicates, repeats)
SELECT c.id, @number, c.version, @author, @source, @entrants, @tickets, @duplicates, @repeats::bigint[] FROM campaigns c
WHERE c.id = @campaign AND c.ended_at IS NULL AND (c.ends_at IS NULL OR c.ends_at > clock_timestamp())
FOR SHARE;

-- The lock does the same for a withdrawal, so no entrant leaves after the end.
-- name: InsertEntrantWithdrawals :execrows
INSERT INTO entrant_withdrawals (campaign, number, version, author)
SELECT raffle.id, unnest(@numbers::bigint[]), raffle.version, @author FROM (
    SELECT c.id, c.version FROM campaigns c
    WHERE c.id = @campaign AND c.ended_at IS NULL AND (c.ends_at IS NULL OR c.ends_at > clock_timestamp())
    FOR SHARE) raffle;

-- DeleteEntrants goes through one page of the list, and returns the page's last digest.
-- name: DeleteEntrants :one
WITH page AS MATERIALIZED (
    SELECT p.digest FROM (
        SELECT e.digest FROM entrants e WHERE e.campaign = @campaign AND e.digest > @after ORDER BY e.digest LIMIT @page_size
    ) p ORDER BY p.digest DESC LIMIT 1
), deleted AS (
    DELETE FROM entrants d
    WHERE d.campaign = @campaign AND d.digest > @after AND d.digest <= (SELECT page.digest FROM page) AND d.import = ANY (@imports::bigint[])
)
SELECT page.digest FROM page;

-- name: EntrantImports :many
SELECT i.number, i.at, i.author, i.source, i.entrants, i.tickets, i.duplicates, i.repeats,
       (w.id IS NOT NULL)::boolean AS withdrawn
FROM entrant_imports i LEFT JOIN entrant_withdrawals w ON w.campaign = i.campaign AND w.number = i.number
WHERE i.campaign = @campaign AND i.number > @after ORDER BY i.number LIMIT @page_size;

-- name: NextEntrantImport :one
SELECT (coalesce(max(number), 0) + 1)::bigint FROM entrant_imports WHERE campaign = $1;

-- name: CountEntrants :many
SELECT i.campaign, sum(i.entrants)::bigint AS entrants, sum(i.tickets)::bigint AS tickets
FROM entrant_imports i
WHERE i.campaign = ANY (@campaigns::bigint[])
  AND NOT EXISTS (SELECT 1 FROM entrant_withdrawals w WHERE w.campaign = i.campaign AND w.number = i.number)
GROUP BY i.campaign;

-- name: EraseEntrant :one
WITH erased AS (
    UPDATE entrants e SET player = '', name = '' WHERE e.campaign = @campaign AND e.digest = @digest AND e.player <> '' RETURNING e.tickets
)
SELECT coalesce(sum(tickets), 0)::bigint FROM erased;

-- The lock puts this wholly before or after the commit of a pick's step.
-- name: InsertRaffleErasure :exec
INSERT INTO raffle_erasures (campaign, digest)
SELECT locked.id, @digest FROM (SELECT c.id, c.ended_at FROM campaigns c WHERE c.id = @campaign FOR SHARE) locked
WHERE locked.ended_at IS NOT NULL
ON CONFLICT ON CONSTRAINT raffle_erasures_pkey DO NOTHING;

-- name: RaffleErasures :many
SELECT digest FROM raffle_erasures WHERE campaign = $1;

-- The sum keeps any plan from starting with the campaign's awards.
-- name: RaffleStandings :many
SELECT coalesce((SELECT e.tickets FROM entrants e WHERE e.campaign = @campaign AND e.digest = asked.digest), 0)::bigint AS tickets,
       (SELECT count(*) FROM awards a WHERE a.player = asked.player AND a.campaign + 0 = @campaign) AS wins
FROM (SELECT unnest(@digests::bytea[]) AS digest, unnest(@players::text[]) AS player) asked;

-- name: AwardsOfPrize :many
SELECT sqlc.embed(a), t.terms FROM awards a
LEFT JOIN prize_terms t ON t.campaign = a.campaign AND t.prize = a.prize AND a.unit BETWEEN t.first_unit AND t.last_unit
WHERE a.campaign = @campaign AND a.prize = @prize AND a.draw > @after ORDER BY a.draw LIMIT @page_size;
