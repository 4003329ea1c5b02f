package ledger

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

const (
	// momentsPerPage is part of the stored format: it may be raised, never lowered.
	momentsPerPage      = 1024
	momentPagesPerQuery = 100
)

// StageMoments stores a prize's sorted moments as an import that is not yet live.
// It fails with [ErrImportStaged] while the tenant has another.
func (l *Ledger) StageMoments(ctx context.Context, ref lottery.Ref, upload Upload, moments []int64, hash string) (lottery.Import, error) {
	return l.stage(ctx, ref, upload, func(tx pgx.Tx, staged *staging) error {
		staged.Count, staged.listHash = int64(len(moments)), &hash
		pages := slices.Collect(slices.Chunk(moments, momentsPerPage))
		return copyRows(ctx, tx, "moment_pages", []string{"import", "first_place", "first_moment", "moments"}, len(pages), momentPagesPerQuery,
			func(i int) []any { return []any{staged.ID, i * momentsPerPage, pages[i][0], pages[i]} })
	})
}

// ListSpan is Count moments of a prize's list, from the place First. Places start at 0.
type ListSpan struct {
	Prize        string
	First, Count int64
}

// ListedMoments returns the moments of each span, or as many of them as exist.
func (l *Ledger) ListedMoments(ctx context.Context, ref lottery.Ref, spans ...ListSpan) ([][]int64, error) {
	params := db.MomentsInSpansParams{Campaign: ref.Row, PageSize: momentsPerPage}
	for _, span := range spans {
		params.Prizes = append(params.Prizes, span.Prize)
		params.FromPlaces = append(params.FromPlaces, span.First)
		params.ToPlaces = append(params.ToPlaces, span.First+span.Count)
	}
	parts, err := l.drawQueries.MomentsInSpans(ctx, params)
	moments := make([][]int64, len(spans))
	for _, part := range parts {
		moments[part.Span-1] = append(moments[part.Span-1], part.Moments...)
	}
	return moments, failed(err)
}

// ListedDueBy counts, by prize, the listed moments that are at or before ms, won or not.
func (l *Ledger) ListedDueBy(ctx context.Context, ref lottery.Ref, ms int64) (map[string]int64, error) {
	rows, err := l.queries.MomentsDueBy(ctx, ms, ref.Row)
	due := make(map[string]int64, len(rows))
	for _, row := range rows {
		due[row.Prize] = row.Due
	}
	return due, failed(err)
}

// ListedHashes returns the [lottery.ListHash] of each prize that has a list.
func (l *Ledger) ListedHashes(ctx context.Context, ref lottery.Ref) (map[string]string, error) {
	rows, err := l.queries.ListHashes(ctx, ref.Row)
	hashes := make(map[string]string, len(rows))
	for _, row := range rows {
		hashes[row.Prize] = row.ListHash
	}
	return hashes, failed(err)
}
