-- +goose Up

-- An import of voucher codes. Its codes stand for the prize's units from first_unit on.
CREATE TABLE imports (
    id         bigint GENERATED ALWAYS AS IDENTITY CONSTRAINT imports_pkey PRIMARY KEY,
    campaign   bigint NOT NULL CONSTRAINT imports_campaign REFERENCES campaigns ON DELETE CASCADE,
    prize      text COLLATE "C" NOT NULL,
    first_unit bigint, -- null while the import is only staged
    count      bigint NOT NULL
);
CREATE INDEX imports_of_prize ON imports (campaign, prize, first_unit);

CREATE TABLE codes (
    import bigint NOT NULL,
    place  bigint NOT NULL, -- within the import, from 0
    tenant text COLLATE "C" NOT NULL,
    code   text COLLATE "C" NOT NULL,
    CONSTRAINT codes_pkey PRIMARY KEY (import, place),
    CONSTRAINT codes_once_in_tenant UNIQUE (code, tenant)
);

-- +goose StatementBegin
CREATE FUNCTION code_of_unit(of_campaign bigint, of_prize text, unit bigint) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    found_code text;
BEGIN
    -- STRICT: an award must not commit without its code.
    SELECT c.code INTO STRICT found_code
    FROM imports i JOIN codes c ON c.import = i.id AND c.place = unit - i.first_unit
    WHERE i.campaign = of_campaign AND i.prize = of_prize AND unit >= i.first_unit AND unit < i.first_unit + i.count;
    RETURN found_code;
END
$$;
-- +goose StatementEnd
