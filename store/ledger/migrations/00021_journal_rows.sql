-- +goose Up

-- A fold shrinks a row where it lies, and a later row of more than half a page seldom fits beside
-- what is left. Records that are kept out of line free their whole space when they are folded.
ALTER TABLE journal SET (toast_tuple_target = 4080);
