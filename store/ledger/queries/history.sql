-- name: InsertLook :exec
INSERT INTO looks (campaign, version, author) SELECT c.id, c.version, @author FROM campaigns c WHERE c.id = @campaign;

-- name: History :many
SELECT v.id, v.version, v.at, (v.change - 'definition')::jsonb AS change
FROM versions v WHERE v.campaign = @campaign AND v.id > @after
UNION ALL
SELECT l.id, l.version, l.at, jsonb_build_object('action', 'look', 'author', l.author)
FROM looks l WHERE l.campaign = @campaign AND l.id > @after
ORDER BY 1
LIMIT @page_size;
