package ledger

import (
	"bytes"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

// AddEntryCodes stores all the digests or none, and returns how many were new. It sorts them.
func (l *Ledger) AddEntryCodes(ctx context.Context, ref lottery.Ref, digests []lottery.Digest) (added int64, err error) {
	// In order, they go in faster, and two imports cannot deadlock.
	slices.SortFunc(digests, func(a, b lottery.Digest) int { return bytes.Compare(a[:], b[:]) })
	err = transact(ctx, l.pool, func(_ pgx.Tx, queries *db.Queries) error {
		for batch := range slices.Chunk(digests, codesPerQuery) {
			count, err := queries.AddEntryCodes(ctx, ref.Row, digestBytes(batch))
			if err != nil {
				return err
			}
			added += count
		}
		_, err := queries.KeepCampaign(ctx, ref.Row)
		return err
	})
	return added, found(err, "campaign")
}

// KnownEntryCodes returns which of the digests are of the campaign's entry codes, spent or not.
func (l *Ledger) KnownEntryCodes(ctx context.Context, ref lottery.Ref, digests []lottery.Digest) (map[lottery.Digest]bool, error) {
	rows, err := l.drawQueries.KnownEntryCodes(ctx, ref.Row, digestBytes(digests))
	known := make(map[lottery.Digest]bool, len(rows))
	for _, digest := range rows {
		known[lottery.Digest(digest)] = true
	}
	return known, failed(err)
}

func digestBytes(digests []lottery.Digest) [][]byte {
	raw := make([][]byte, len(digests))
	for i := range digests {
		raw[i] = digests[i][:]
	}
	return raw
}
