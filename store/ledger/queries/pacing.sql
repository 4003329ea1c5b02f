-- name: RespreadingCampaigns :many
SELECT sqlc.embed(c), v.change
FROM campaigns c JOIN versions v ON v.campaign = c.id AND v.version = c.version
WHERE c.ended_at IS NULL AND c.halted = '' AND c.starts_at <= @now AND c.ends_at > @now
  AND v.change #> '{definition,pacing,respread_after}' IS NOT NULL;
