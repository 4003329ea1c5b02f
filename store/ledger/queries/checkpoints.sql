-- A busy campaign is folded in large steps, which cost least, and a quiet one in smaller.
-- One that has ended or left Redis is folded to its last entry.
-- name: CampaignsToFold :many
SELECT c.id, c.tenant, c.name, c.secret
FROM campaigns c LEFT JOIN checkpoints k ON k.campaign = c.id,
     LATERAL (SELECT c.seq - coalesce(k.seq, 0) AS entries, c.draws - coalesce(k.draws, 0) AS draws) tail
WHERE c.halted = '' AND tail.entries > 0 AND (
    tail.draws >= 65536 OR tail.entries >= 8192
    OR c.clock < @quiet_since AND (tail.draws >= 1024 OR tail.entries >= 256 OR c.ended_at IS NOT NULL OR c.loaded_at IS NULL))
ORDER BY random()
LIMIT @page_size;

-- name: OpenCheckpoint :exec
INSERT INTO checkpoints (campaign) SELECT id FROM campaigns WHERE id = $1
ON CONFLICT ON CONSTRAINT checkpoints_pkey DO NOTHING;

-- name: LockCheckpoint :one
SELECT k.seq, k.next_merge, c.seq AS head, c.clock
FROM checkpoints k JOIN campaigns c ON c.id = k.campaign
WHERE k.campaign = $1 FOR NO KEY UPDATE OF k SKIP LOCKED;

-- The rows are locked in order, as an erasure locks them.
-- name: AdvanceCheckpoint :exec
WITH emptied AS (
    UPDATE journal j SET records = ''
    WHERE j.campaign = @campaign AND j.seq = ANY (ARRAY(
        SELECT e.seq FROM journal e WHERE e.campaign = @campaign AND e.seq > @after AND e.seq <= @last ORDER BY e.seq FOR NO KEY UPDATE))
    RETURNING j.draws
)
UPDATE checkpoints k SET seq = @last, draws = (SELECT max(draws) FROM emptied), next_merge = @next_merge
WHERE k.campaign = @campaign;

-- name: CheckpointRanges :many
SELECT low FROM checkpoint_pages WHERE campaign = $1 AND merged AND low > 0 ORDER BY low;

-- name: CheckpointPages :many
SELECT records FROM checkpoint_pages
WHERE campaign = @campaign AND low >= @first AND low <= @last AND seq > @after
ORDER BY low, seq;

-- name: TakeCheckpointPages :many
WITH taken AS (DELETE FROM checkpoint_pages WHERE campaign = @campaign AND low >= @first AND low <= @last RETURNING seq, records)
SELECT records FROM taken ORDER BY seq;

-- name: InsertCheckpointPages :exec
INSERT INTO checkpoint_pages (campaign, seq, low, merged, records)
SELECT @campaign, @seq, unnest(@lows::bigint[]), unnest(@merged::boolean[]), unnest(@records::bytea[]);

-- CheckpointRetries returns the next rows that fit in page_bytes, and always one.
-- name: CheckpointRetries :many
SELECT bucket, seq, records
FROM (
    SELECT r.bucket, r.seq, r.records, sum(octet_length(r.records)) OVER (ORDER BY r.bucket, r.seq) - octet_length(r.records) AS bytes_before
    FROM checkpoint_retries r
    WHERE r.campaign = @campaign AND (r.bucket, r.seq) > (@last_bucket::smallint, @last_seq::bigint) AND r.seq > @after
      AND r.at + make_interval(secs => @retention_seconds) > (SELECT c.clock FROM campaigns c WHERE c.id = @campaign)
    ORDER BY r.bucket, r.seq LIMIT @max_rows
) page
WHERE bytes_before < @page_bytes::bigint
ORDER BY bucket, seq;

-- name: InsertCheckpointRetries :exec
INSERT INTO checkpoint_retries (campaign, seq, at, bucket, records)
SELECT @campaign, @seq, @at, unnest(@buckets::smallint[]), unnest(@records::bytea[]);

-- Keys age by their campaign's clock, as they do in Redis, until the campaign is retired.
-- name: DropOldRetries :execrows
DELETE FROM checkpoint_retries WHERE (campaign, bucket, seq) IN (
    SELECT old.campaign, old.bucket, old.seq FROM campaigns c, LATERAL (
        SELECT r.campaign, r.bucket, r.seq FROM checkpoint_retries r
        WHERE r.campaign = c.id AND r.at < CASE
            WHEN c.ended_at < least(now(), @now::timestamptz) - make_interval(secs => @retention_seconds) THEN 'infinity'
            ELSE c.clock - make_interval(secs => @retention_seconds) END
        ORDER BY r.at LIMIT @page_size FOR UPDATE SKIP LOCKED) old
    LIMIT @page_size);

-- name: UnfoldedRecordsWith :many
SELECT j.seq, j.records FROM journal j
WHERE j.campaign = @campaign AND j.seq < @before
  AND j.seq > (SELECT coalesce(max(k.seq), 0) FROM checkpoints k WHERE k.campaign = @campaign)
  AND position(@field::bytea IN j.records) > 0
ORDER BY j.seq DESC
LIMIT 1;

-- name: FoldedRecordsWith :many
SELECT p.records FROM checkpoint_pages p
WHERE p.campaign = @campaign
  AND p.low = (SELECT coalesce(max(r.low), 0) FROM checkpoint_pages r WHERE r.campaign = @campaign AND r.merged AND r.low <= @place)
  AND position(@field::bytea IN p.records) > 0
ORDER BY p.seq DESC;

-- LoadSize counts a row as row_bytes more than its records, and stops after so many rows.
-- name: LoadSize :one
SELECT coalesce(sum(size + @row_bytes::bigint), 0)::bigint FROM (
    SELECT octet_length(p.records) AS size FROM checkpoint_pages p WHERE p.campaign = @campaign
    UNION ALL
    SELECT octet_length(r.records) FROM checkpoint_retries r WHERE r.campaign = @campaign
    UNION ALL
    SELECT octet_length(j.records) FROM journal j
    WHERE j.campaign = @campaign AND j.seq > (SELECT coalesce(max(k.seq), 0) FROM checkpoints k WHERE k.campaign = @campaign)
    LIMIT @max_rows
) parts;
