-- name: CampaignsToIndex :many
SELECT c.id, c.tenant, c.name, c.secret, c.seq, c.draws,
       coalesce(h.seq, 0)::bigint AS indexed_seq, coalesce(h.draws, 0)::bigint AS indexed_draws
FROM campaigns c LEFT JOIN player_index_heads h ON h.campaign = c.id
WHERE c.draws > 0 AND (c.seq - coalesce(h.seq, 0) >= @entries::bigint OR c.draws - coalesce(h.draws, 0) >= @draws::bigint);

-- name: AdvancePlayerIndex :execrows
INSERT INTO player_index_heads AS h (campaign, seq, draws) VALUES (@campaign, @seq, @draws)
ON CONFLICT ON CONSTRAINT player_index_heads_pkey DO UPDATE SET seq = excluded.seq, draws = excluded.draws
WHERE h.seq = @old_seq::bigint;

-- name: SpentBetween :many
SELECT seq, spent FROM journal WHERE campaign = @campaign AND seq >= @first AND seq <= @last ORDER BY seq;

-- name: InsertPostings :exec
INSERT INTO player_index (campaign, first_seq, bucket, postings)
SELECT @campaign, @first_seq, b.n - 1, b.postings
FROM unnest(@buckets::bytea[]) WITH ORDINALITY AS b (postings, n)
WHERE b.postings <> '';

-- name: IndexedSeq :one
SELECT coalesce(max(seq), 0)::bigint FROM player_index_heads WHERE campaign = $1;

-- name: Postings :many
SELECT first_seq, postings FROM player_index
WHERE campaign = @campaign AND bucket = @bucket AND first_seq <= @last AND position(@tag::bytea IN postings) > 0
ORDER BY first_seq DESC
LIMIT 32;

-- name: EntriesWithDigest :many
SELECT seq FROM journal
WHERE campaign = @campaign AND seq >= @first AND seq <= @last AND position(@digest::bytea IN spent) > 0
ORDER BY seq DESC;

-- name: DrawsOfEntries :many
SELECT seq, at, draws, levels, spent, players FROM journal WHERE campaign = @campaign AND seq = ANY (@seqs::bigint[]) ORDER BY seq DESC;

-- Two erasures must neither undo nor deadlock each other: the lines are changed here, and the rows locked in order.
-- name: EraseFromEntries :exec
UPDATE journal j SET players = array_to_string(array_replace(string_to_array(j.players, E'\n'), @player::text, ''), E'\n')
WHERE j.campaign = @campaign AND j.seq = ANY (ARRAY(
    SELECT e.seq FROM journal e WHERE e.campaign = @campaign AND e.seq = ANY (@seqs::bigint[]) ORDER BY e.seq FOR NO KEY UPDATE));

-- name: EraseFromAwards :execrows
UPDATE awards SET player = '' WHERE campaign = @campaign AND draw = ANY (@draws::bigint[]);

-- name: DeleteAwardDetails :exec
DELETE FROM award_details WHERE campaign = @campaign AND draw = ANY (@draws::bigint[]);
