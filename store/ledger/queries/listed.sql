-- name: DeleteLists :exec
DELETE FROM imports WHERE campaign = @campaign AND prize = ANY (@prizes::text[]) AND live AND list_hash IS NOT NULL;

-- MomentsInSpans returns each page's part of each span, in order. Spans are numbered from 1.
-- name: MomentsInSpans :many
SELECT span.number::bigint AS span, part.moments::bigint[] AS moments
FROM (
    SELECT generate_subscripts(@prizes::text[], 1) AS number, unnest(@prizes::text[]) AS prize,
           unnest(@from_places::bigint[]) AS from_place, unnest(@to_places::bigint[]) AS to_place
) span
CROSS JOIN LATERAL (
    SELECT page.first_place, page.moments[span.from_place - page.first_place + 1 : span.to_place - page.first_place] AS moments
    FROM imports i JOIN moment_pages page ON page.import = i.id
    WHERE i.campaign = @campaign AND i.prize = span.prize AND i.live
      AND page.first_place > span.from_place - sqlc.arg(page_size)::bigint AND page.first_place < span.to_place
    ORDER BY page.first_place
) part
ORDER BY span.number, part.first_place;

-- MomentsDueBy counts each list's moments up to a time. A list with none has no row.
-- width_bucket counts the elements of a sorted array that are at or below a value.
-- name: MomentsDueBy :many
SELECT i.prize, (last.first_place + width_bucket(sqlc.arg(moment)::bigint, last.moments))::bigint AS due
FROM imports i
CROSS JOIN LATERAL (
    SELECT page.first_place, page.moments FROM moment_pages page
    WHERE page.import = i.id AND page.first_moment <= sqlc.arg(moment)::bigint
    ORDER BY page.first_place DESC
    LIMIT 1
) last
WHERE i.campaign = @campaign AND i.live AND i.list_hash IS NOT NULL;

-- name: ListHashes :many
SELECT prize, list_hash::text FROM imports WHERE campaign = $1 AND live AND list_hash IS NOT NULL;
