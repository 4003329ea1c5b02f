package ledger

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

const (
	// A fold takes entries until it has so many, or so many bytes of their records.
	entriesPerFold, bytesPerFold = 16_384, 8 << 20
	// quietAfter is how long after its last entry a campaign counts as quiet.
	quietAfter = 3 * time.Second

	campaignsPerListing = 100
	retryPagesPerDrop   = 500
)

// Fold is one transaction that moves records from the journal to the checkpoint.
// It locks no row that a commit writes.
type Fold struct {
	// Entries are the oldest that still have their records.
	Entries []lottery.Entry
	// Clock is the time of the campaign's last entry.
	Clock  time.Time
	Ranges Ranges
	// NextMerge is the place at which merging goes on. The next fold gets it as this one leaves it.
	NextMerge int64

	queries *db.Queries
	ref     lottery.Ref
}

// Page is records for the range with that low end.
type Page struct {
	Low int64
	// Merged is whether it is the range's first page, and so makes the range if that is new.
	Merged  bool
	Records []byte
}

// CampaignsToFold returns some of the campaigns that have enough unfolded entries.
func (l *Ledger) CampaignsToFold(ctx context.Context, now time.Time) ([]lottery.Ref, error) {
	return refsOf(l.queries.CampaignsToFold(ctx, now.Add(-quietAfter), campaignsPerListing))
}

// Fold calls keep to put the campaign's oldest unfolded records in the checkpoint, and empties
// them from the journal. It reports whether more are left, and does nothing while another process is folding.
func (l *Ledger) Fold(ctx context.Context, ref lottery.Ref, keep func(*Fold) error) (more bool, err error) {
	if err := l.queries.OpenCheckpoint(ctx, ref.Row); err != nil {
		return false, failed(err)
	}
	err = transact(ctx, l.pool, func(_ pgx.Tx, queries *db.Queries) error {
		checkpoint, err := queries.LockCheckpoint(ctx, ref.Row)
		if errors.Is(err, pgx.ErrNoRows) {
			return nil
		} else if err != nil || checkpoint.Seq >= checkpoint.Head {
			return err
		}
		fold := &Fold{Clock: checkpoint.Clock, NextMerge: checkpoint.NextMerge, queries: queries, ref: ref}
		if err := fold.readEntries(ctx, checkpoint.Seq, checkpoint.Head); err != nil {
			return err
		}
		if fold.Ranges, err = rangesOf(ctx, queries, ref); err != nil {
			return err
		}
		if err := keep(fold); err != nil {
			return err
		}
		more = fold.last() < checkpoint.Head
		return queries.AdvanceCheckpoint(ctx, fold.last(), fold.NextMerge, ref.Row, checkpoint.Seq)
	})
	return more && err == nil, failed(err)
}

func (f *Fold) readEntries(ctx context.Context, after, head int64) error {
	tail := tailReader{queries: f.queries, ref: f.ref, after: after}
	for size := 0; tail.after < head && size < bytesPerFold && len(f.Entries) < entriesPerFold; {
		page, _, err := tail.next(ctx)
		if err != nil {
			return err
		} else if len(page) == 0 || page[len(page)-1].Seq != tail.after+int64(len(page)) {
			return fmt.Errorf("the journal lacks entries after %d; run `tombola audit`", tail.after)
		}
		for _, entry := range page {
			size += len(entry.Records)
		}
		f.Entries, tail.after = append(f.Entries, page...), page[len(page)-1].Seq
	}
	return nil
}

func (f *Fold) last() int64 { return f.Entries[len(f.Entries)-1].Seq }

// TakeRanges removes the pages of the ranges from one index up to another, and returns their
// records, the oldest first. Each of those ranges must then be given a merged page.
func (f *Fold) TakeRanges(ctx context.Context, from, to int) ([][]byte, error) {
	return f.queries.TakeCheckpointPages(ctx, f.ref.Row, f.Ranges[from], f.Ranges.endBefore(to))
}

// AddPages adds pages, at most one to a range.
func (f *Fold) AddPages(ctx context.Context, pages []Page) error {
	params := db.InsertCheckpointPagesParams{Campaign: f.ref.Row, Seq: f.last()}
	for _, page := range pages {
		params.Lows, params.Merged, params.Records = append(params.Lows, page.Low), append(params.Merged, page.Merged), append(params.Records, page.Records)
	}
	return f.queries.InsertCheckpointPages(ctx, params)
}

// AddRetries adds a page of idempotency keys to each of some buckets. The latest key is from that time.
// A player's keys must always go to the same bucket.
func (f *Fold) AddRetries(ctx context.Context, latest time.Time, pages map[int16][]byte) error {
	params := db.InsertCheckpointRetriesParams{Campaign: f.ref.Row, Seq: f.last(), At: latest}
	for bucket, records := range pages {
		params.Buckets, params.Records = append(params.Buckets, bucket), append(params.Records, records)
	}
	return f.queries.InsertCheckpointRetries(ctx, params)
}

// DropOldRetries removes the folded idempotency keys that no rebuild would put back, a batch at a time.
func (l *Ledger) DropOldRetries(ctx context.Context, now time.Time) error {
	for {
		dropped, err := l.queries.DropOldRetries(ctx, now, lottery.Retention.Seconds(), retryPagesPerDrop)
		if err != nil || dropped < retryPagesPerDrop {
			return failed(err)
		}
	}
}
