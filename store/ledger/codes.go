package ledger

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

const (
	// codesPerPage keeps the page that a win reads small. It is part of the
	// stored format: it may be raised, never lowered.
	codesPerPage = 64
	// codesPerQuery bounds what one statement sends or returns.
	codesPerQuery = 20_000
)

// placedCode is a code and its index in a list.
type placedCode struct {
	code  string
	place int
}

// StageCodes stores the codes that the tenant does not have, in their order, as an import
// that is not yet live. It fails with [ErrImportStaged] while the tenant has another.
func (l *Ledger) StageCodes(ctx context.Context, ref lottery.Ref, prize string, codes []string) (lottery.Import, error) {
	distinct := sortDistinct(codes)
	return l.stage(ctx, ref, prize, func(tx pgx.Tx, staged *staging) error {
		fresh, err := freeCodes(ctx, db.New(tx), ref.Tenant, distinct)
		if err != nil {
			return err
		}
		staged.Count, staged.Duplicates = int64(len(fresh)), int64(len(codes)-len(fresh))
		return copyCodes(ctx, tx, ref.Tenant, staged.ID, fresh, closeGaps(codes, fresh))
	})
}

// sortDistinct returns each code with the first place that it has. An index takes sorted keys several times faster.
func sortDistinct(codes []string) []placedCode {
	sorted := make([]placedCode, len(codes))
	for place, code := range codes {
		sorted[place] = placedCode{code, place}
	}
	slices.SortFunc(sorted, func(a, b placedCode) int {
		if order := strings.Compare(a.code, b.code); order != 0 {
			return order
		}
		return a.place - b.place
	})
	return slices.CompactFunc(sorted, func(a, b placedCode) bool { return a.code == b.code })
}

// freeCodes returns those of the sorted codes that are new to the tenant or were withdrawn, and makes room for them.
func freeCodes(ctx context.Context, queries *db.Queries, tenant string, sorted []placedCode) ([]placedCode, error) {
	free := make([]placedCode, 0, len(sorted))
	for batch := range slices.Chunk(sorted, codesPerQuery) {
		codes := make([]string, len(batch))
		for i := range batch {
			codes[i] = batch[i].code
		}
		first, last := codes[0], codes[len(codes)-1]
		known, err := queries.KnownCodes(ctx, tenant, first, last, codes)
		if err != nil {
			return nil, err
		}
		var withdrawn []string
		taken := make(map[string]bool, len(known))
		for _, row := range known {
			if row.Withdrawn {
				withdrawn = append(withdrawn, row.Code)
			} else {
				taken[row.Code] = true
			}
		}
		if len(withdrawn) > 0 {
			if err := queries.ForgetCodes(ctx, tenant, first, last, withdrawn); err != nil {
				return nil, err
			}
		}
		for _, candidate := range batch {
			if !taken[candidate.code] {
				free = append(free, candidate)
			}
		}
	}
	return free, nil
}

// closeGaps returns the kept codes in the order of the file, and gives each its place in that list.
func closeGaps(file []string, kept []placedCode) []string {
	byPlace := make([]*placedCode, len(file))
	for i := range kept {
		byPlace[kept[i].place] = &kept[i]
	}
	list := make([]string, 0, len(kept))
	for _, code := range byPlace {
		if code != nil {
			code.place, list = len(list), append(list, code.code)
		}
	}
	return list
}

func copyCodes(ctx context.Context, tx pgx.Tx, tenant string, id int64, sorted []placedCode, list []string) error {
	row := []any{id, tenant, nil, nil}
	err := copyRows(ctx, tx, "codes", []string{"import", "tenant", "code", "place"}, len(sorted), codesPerQuery, func(i int) []any {
		row[2], row[3] = sorted[i].code, int64(sorted[i].place)
		return row
	})
	if err != nil {
		return err
	}
	pages := slices.Collect(slices.Chunk(list, codesPerPage))
	return copyRows(ctx, tx, "code_pages", []string{"import", "first_place", "codes"}, len(pages), codesPerQuery/codesPerPage,
		func(i int) []any { return []any{id, i * codesPerPage, pages[i]} })
}

// Codes yields an import's codes from one place up to another, but for withdrawn ones that
// were imported again. It reads a batch at a time and holds no connection in between.
func (l *Ledger) Codes(ctx context.Context, ref lottery.Ref, id, from, to int64) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for place := from; place < to; place += codesPerQuery {
			codes, err := l.queries.CodesOfImport(ctx, db.CodesOfImportParams{
				Campaign: ref.Row, ID: id, FromPlace: place, ToPlace: min(place+codesPerQuery, to), PageSize: codesPerPage,
			})
			if err != nil {
				yield("", failed(err))
				return
			}
			for _, code := range codes {
				if !yield(code, nil) {
					return
				}
			}
		}
	}
}

// WithdrawnIn returns how many codes that version of the campaign withdrew.
func (l *Ledger) WithdrawnIn(ctx context.Context, ref lottery.Ref, version int64) (int64, error) {
	count, err := l.queries.WithdrawnIn(ctx, ref.Row, version)
	return count, failed(err)
}
