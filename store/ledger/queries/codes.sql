-- KnownCodes and ForgetCodes take a stretch of sorted codes. Its bounds spare them a scan of the table.
-- A code without an import was given by a campaign that has been purged.
-- name: KnownCodes :many
SELECT c.code, coalesce(i.live AND c.place >= i.units, false)::boolean AS withdrawn
FROM codes c LEFT JOIN imports i ON i.id = c.import
WHERE c.tenant = @tenant AND c.code >= sqlc.arg(first)::text AND c.code <= sqlc.arg(last)::text AND c.code = ANY (sqlc.arg(codes)::text[]);

-- name: ForgetCodes :exec
DELETE FROM codes
WHERE tenant = @tenant AND code >= sqlc.arg(first)::text AND code <= sqlc.arg(last)::text AND code = ANY (sqlc.arg(codes)::text[]);

-- WithdrawUnits cuts the imports in each prize's range of units down to what was issued.
-- name: WithdrawUnits :exec
UPDATE imports i
SET units = greatest(0, cut.issued - i.first_unit + 1), withdrawn_in = @version
FROM (
    SELECT unnest(@prizes::text[]) AS prize, unnest(@first_units::bigint[]) AS first_unit,
           unnest(@last_units::bigint[]) AS last_unit, unnest(@issued::bigint[]) AS issued
) cut
WHERE i.campaign = @campaign AND i.prize = cut.prize AND i.units > 0
  AND i.first_unit BETWEEN cut.first_unit AND cut.last_unit AND i.first_unit + i.units - 1 > cut.issued;

-- RenumberUnits closes the gaps that withdrawals leave.
-- name: RenumberUnits :exec
UPDATE imports i SET first_unit = n.first_unit
FROM (
    SELECT o.id, 1 + sum(o.units) OVER (PARTITION BY o.prize ORDER BY o.version) - o.units AS first_unit
    FROM imports o WHERE o.campaign = @campaign AND o.prize = ANY (@prizes::text[]) AND o.live
) n
WHERE i.id = n.id AND i.first_unit <> n.first_unit;

-- name: WithdrawnIn :one
SELECT coalesce(sum(count - units), 0)::bigint FROM imports WHERE campaign = @campaign AND withdrawn_in = @version;

-- CodesOfImport returns the codes in a range of places, but for those that a later import has taken over.
-- name: CodesOfImport :many
SELECT own.code::text
FROM imports i
JOIN code_pages page ON page.import = i.id
CROSS JOIN LATERAL unnest(page.codes) WITH ORDINALITY AS own (code, n)
WHERE i.campaign = @campaign AND i.id = @id
  AND page.first_place > sqlc.arg(from_place)::bigint - sqlc.arg(page_size)::bigint AND page.first_place < sqlc.arg(to_place)::bigint
  AND page.first_place + own.n > sqlc.arg(from_place)::bigint AND page.first_place + own.n <= sqlc.arg(to_place)::bigint
  AND (page.first_place + own.n <= i.units
       OR coalesce((SELECT c.import FROM codes c WHERE c.tenant = i.tenant AND c.code = own.code), i.id) = i.id)
ORDER BY page.first_place, own.n;
