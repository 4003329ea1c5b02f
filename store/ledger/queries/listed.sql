-- name: DeleteList :exec
DELETE FROM imports WHERE campaign = $1 AND prize = $2 AND live AND list_hash IS NOT NULL;

-- name: MomentPages :many
SELECT page.first_place, page.moments
FROM imports i JOIN moment_pages page ON page.import = i.id
WHERE i.campaign = @campaign AND i.prize = @prize AND i.live
  AND page.first_place > @after_place AND page.first_place < @to_place
ORDER BY page.first_place;

-- name: MomentPageAt :one
SELECT page.first_place, page.moments
FROM imports i JOIN moment_pages page ON page.import = i.id
WHERE i.campaign = @campaign AND i.prize = @prize AND i.live AND page.first_moment <= @moment
ORDER BY page.first_place DESC
LIMIT 1;

-- name: ListHashes :many
SELECT prize, list_hash::text FROM imports WHERE campaign = $1 AND live AND list_hash IS NOT NULL;
