-- name: AwardsOfDraws :many
SELECT * FROM awards WHERE campaign = @campaign AND draw = ANY (@draws::bigint[]);

-- name: AwardsOfCampaign :many
SELECT * FROM awards WHERE campaign = @campaign AND draw > @after ORDER BY draw LIMIT @page_size;

-- name: AwardsOfPlayer :many
SELECT sqlc.embed(a), c.name AS campaign_name
FROM awards a JOIN campaigns c ON c.id = a.campaign
WHERE a.player = @player AND c.tenant = @tenant
  AND (sqlc.narg(after)::uuid IS NULL OR (a.won_at, a.campaign, a.draw) < (
      SELECT last.won_at, last.campaign, last.draw FROM awards last WHERE last.player = @player AND last.id = sqlc.narg(after)))
ORDER BY a.won_at DESC, a.campaign DESC, a.draw DESC
LIMIT @page_size;
