-- +goose Up

-- One file of voucher codes or listed moments. It is staged here, and goes live
-- in the commit of the change that adds it to the prize's stock.
CREATE TABLE imports (
    id           bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT imports_pkey PRIMARY KEY,
    -- Deferred, so that staging does not hold a lock on the row that every commit rewrites.
    campaign     bigint NOT NULL
        CONSTRAINT imports_campaign REFERENCES campaigns ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
    tenant       text COLLATE "C" NOT NULL,
    prize        text COLLATE "C" NOT NULL,
    staged_at    timestamptz NOT NULL DEFAULT now(),
    count        bigint NOT NULL DEFAULT 0,
    duplicates   bigint NOT NULL DEFAULT 0,
    list_hash    text, -- null for codes

    -- The only version of the campaign that can make it live, or that did; 0 before one is planned.
    version      bigint NOT NULL DEFAULT 0,
    live         boolean NOT NULL DEFAULT false,

    -- Its first so many codes stand for the prize's units from first_unit on. The rest were withdrawn.
    first_unit   bigint NOT NULL DEFAULT 0,
    units        bigint NOT NULL DEFAULT 0,
    withdrawn_in bigint NOT NULL DEFAULT 0 -- a version
);
CREATE INDEX imports_of_prize ON imports (campaign, prize, first_unit);
-- A tenant's imports take turns, so that a code counts as a duplicate only of one that is live.
CREATE UNIQUE INDEX imports_one_staged ON imports (tenant) WHERE NOT live;

-- An import's codes in the file's order. Places count from 0.
CREATE TABLE code_pages (
    import      bigint NOT NULL CONSTRAINT code_pages_import REFERENCES imports ON DELETE CASCADE,
    first_place bigint NOT NULL,
    codes       text[] COLLATE "C" NOT NULL,
    CONSTRAINT code_pages_pkey PRIMARY KEY (import, first_place)
);

-- The import that last brought each code. A trigger stands in for a foreign
-- key, which would cost a look-up per code.
CREATE TABLE codes (
    import bigint NOT NULL,
    place  bigint NOT NULL,
    tenant text COLLATE "C" NOT NULL,
    code   text COLLATE "C" NOT NULL,
    CONSTRAINT codes_once_in_tenant PRIMARY KEY (tenant, code)
);
-- An import's rows lie together, so a block-range index finds them at next to no cost per code.
CREATE INDEX codes_of_import ON codes USING brin (import) WITH (autosummarize = on);

-- An import's moments in Unix milliseconds, sorted.
CREATE TABLE moment_pages (
    import       bigint NOT NULL CONSTRAINT moment_pages_import REFERENCES imports ON DELETE CASCADE,
    first_place  bigint NOT NULL,
    first_moment bigint NOT NULL,
    moments      bigint[] NOT NULL,
    CONSTRAINT moment_pages_pkey PRIMARY KEY (import, first_place)
);

-- Which entry codes exist. The journal knows which are spent.
CREATE TABLE entry_codes (
    campaign bigint NOT NULL,
    digest   bytea NOT NULL,
    CONSTRAINT entry_codes_pkey PRIMARY KEY (campaign, digest)
);

-- +goose StatementBegin
CREATE FUNCTION code_of_unit(of_campaign bigint, of_prize text, unit bigint) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    found_code text;
BEGIN
    -- STRICT: an award must not commit without its code.
    SELECT page.codes[unit - i.first_unit - page.first_place + 1] INTO STRICT found_code
    FROM (
        SELECT id, first_unit, units FROM imports
        WHERE campaign = of_campaign AND prize = of_prize AND first_unit <= unit AND units > 0
        ORDER BY first_unit DESC LIMIT 1
    ) i, LATERAL (
        SELECT first_place, codes FROM code_pages
        WHERE import = i.id AND first_place <= unit - i.first_unit
        ORDER BY first_place DESC LIMIT 1
    ) page
    WHERE unit < i.first_unit + i.units;
    RETURN found_code;
END
$$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE FUNCTION delete_codes_of_import() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM codes WHERE import = OLD.id;
    RETURN OLD;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER imports_delete_codes AFTER DELETE ON imports
FOR EACH ROW WHEN (OLD.list_hash IS NULL) EXECUTE FUNCTION delete_codes_of_import();

-- +goose StatementBegin
CREATE FUNCTION delete_entry_codes_of_campaign() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM entry_codes WHERE campaign = OLD.id;
    RETURN OLD;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER campaigns_delete_entry_codes AFTER DELETE ON campaigns
FOR EACH ROW EXECUTE FUNCTION delete_entry_codes_of_campaign();
