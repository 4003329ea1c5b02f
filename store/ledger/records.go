package ledger

import (
	"context"
	"iter"
	"math"
	"slices"

	"tombola/lottery"
	"tombola/store/ledger/internal/db"
)

const (
	// recordBytesPerPage is about how many bytes of records are read at once.
	recordBytesPerPage = 256 << 10
	// A checkpoint's ranges are each about a third of that.
	checkpointPagesPerRead = 3
	// A page of idempotency keys ends with the first bucket that takes it past keyBytesPerPage, and always at maxKeyBytes.
	keyBytesPerPage, maxKeyBytes = 1 << 20, 8 << 20
)

// RecordPage is a page of what entries wrote. It has either entries or keys.
type RecordPage struct {
	// Entries have only their Seq, At and Records.
	Entries []lottery.Entry
	// Keys holds packed lists of folded idempotency keys, oldest first. A player's lists usually share one page.
	Keys [][]byte
}

// toWeigh returns how many rows to cut the next page from. It will be much like the last.
func toWeigh(lastLength int) int32 { return int32(min(max(2*lastLength, 32), 2000)) }

// Records yields, in pages, what the entries after one sequence number wrote, at least up to
// another. An entry's write replaces any earlier one of its field. Folded entries come as the
// checkpoint's pages, with Seq 0; those may also repeat older values that still held.
func (l *Ledger) Records(ctx context.Context, ref lottery.Ref, after, last int64) iter.Seq2[RecordPage, error] {
	return func(yield func(RecordPage, error) bool) {
		for tail := (tailReader{queries: l.queries, ref: ref, after: after}); tail.after < last; {
			page, folded, err := tail.next(ctx)
			switch {
			case err != nil:
				yield(RecordPage{}, failed(err))
				return
			case folded > tail.after:
				// This also catches up with a fold that has overtaken the reading.
				if !l.yieldPages(ctx, ref, tail.after, yield) || !l.yieldKeys(ctx, ref, tail.after, yield) {
					return
				}
				tail.after = folded
			case len(page) == 0 || !yield(RecordPage{Entries: page}, nil):
				return
			default:
				tail.after = page[len(page)-1].Seq
			}
		}
	}
}

// tailReader reads the records that are still in the journal.
type tailReader struct {
	queries *db.Queries
	ref     lottery.Ref
	after   int64
	// lastLength is how many entries the last page had.
	lastLength int
}

// next returns a page of entries with only their Seq, At and Records, and how far the journal was folded just then.
func (r *tailReader) next(ctx context.Context) (page []lottery.Entry, folded int64, err error) {
	rows, err := r.queries.Records(ctx, r.ref.Row, r.after, toWeigh(r.lastLength), recordBytesPerPage)
	for _, row := range rows {
		page, folded = append(page, lottery.Entry{Position: lottery.Position{Seq: row.Seq}, At: row.At, Records: string(row.Records)}), row.Folded
	}
	r.lastLength = len(page)
	return page, folded, err
}

// yieldPages yields the checkpoint's pages that are newer than an entry, and reports whether to go on.
// Each statement reads whole ranges, so a merge or a split in between hides nothing.
func (l *Ledger) yieldPages(ctx context.Context, ref lottery.Ref, after int64, yield func(RecordPage, error) bool) bool {
	ranges, err := rangesOf(ctx, l.queries, ref)
	for i := 0; i < len(ranges) && err == nil; i += checkpointPagesPerRead {
		var pages [][]byte
		pages, err = l.queries.CheckpointPages(ctx, ref.Row, ranges[i], ranges.endBefore(i+checkpointPagesPerRead), after)
		entries := make([]lottery.Entry, len(pages))
		for n, records := range pages {
			entries[n].Records = string(records)
		}
		if err == nil && len(entries) > 0 && !yield(RecordPage{Entries: entries}, nil) {
			return false
		}
	}
	if err != nil {
		yield(RecordPage{}, failed(err))
	}
	return err == nil
}

// yieldKeys is [Ledger.yieldPages] for the checkpoint's idempotency keys that are still remembered.
func (l *Ledger) yieldKeys(ctx context.Context, ref lottery.Ref, after int64, yield func(RecordPage, error) bool) bool {
	var (
		page RecordPage
		size int
		next = db.CheckpointRetriesParams{
			Campaign: ref.Row, After: after, LastBucket: math.MinInt16, RetentionSeconds: lottery.Retention.Seconds(), PageBytes: keyBytesPerPage,
		}
	)
	for lastLength := 0; ; {
		next.MaxRows = toWeigh(lastLength)
		rows, err := l.queries.CheckpointRetries(ctx, next)
		if err != nil {
			yield(RecordPage{}, failed(err))
			return false
		} else if lastLength = len(rows); lastLength == 0 {
			return size == 0 || yield(page, nil)
		}
		for _, row := range rows {
			if size >= maxKeyBytes || size >= keyBytesPerPage && row.Bucket != next.LastBucket {
				if !yield(page, nil) {
					return false
				}
				page, size = RecordPage{}, 0
			}
			page.Keys, size = append(page.Keys, row.Records), size+len(row.Records)
			next.LastBucket, next.LastSeq = row.Bucket, row.Seq
		}
	}
}

// RecordsWith yields, the latest first, the records that have a field's bytes somewhere
// in them. Of the checkpoint it searches only the range that holds the field's place.
func (l *Ledger) RecordsWith(ctx context.Context, ref lottery.Ref, field []byte, place int64) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		// The journal comes first: what a fold takes from it meanwhile is then in the checkpoint.
		for before := int64(math.MaxInt64); ; {
			rows, err := l.queries.UnfoldedRecordsWith(ctx, ref.Row, before, field)
			if err != nil {
				yield("", failed(err))
				return
			} else if len(rows) == 0 {
				break
			} else if before = rows[0].Seq; !yield(string(rows[0].Records), nil) {
				return
			}
		}
		pages, err := l.queries.FoldedRecordsWith(ctx, ref.Row, place, field)
		if err != nil {
			yield("", failed(err))
			return
		}
		for _, records := range pages {
			if !yield(string(records), nil) {
				return
			}
		}
	}
}

// HasRecordsOver reports whether a load of the campaign would cost more than copying so many bytes.
func (l *Ledger) HasRecordsOver(ctx context.Context, ref lottery.Ref, bytes int64) (bool, error) {
	const rowBytes = 512 // as dear to copy as a row is by itself
	size, err := l.queries.LoadSize(ctx, rowBytes, int32(bytes/rowBytes+1), ref.Row)
	return size > bytes, failed(err)
}

// Ranges lists the low ends of a checkpoint's ranges, in order and starting with 0.
type Ranges []int64

func rangesOf(ctx context.Context, queries *db.Queries, ref lottery.Ref) (Ranges, error) {
	lows, err := queries.CheckpointRanges(ctx, ref.Row)
	return append(Ranges{0}, lows...), err
}

// Of returns the index of the range that holds a place.
func (r Ranges) Of(place int64) int {
	i, isLowEnd := slices.BinarySearch(r, place)
	if isLowEnd {
		return i
	}
	return i - 1
}

// endBefore returns the last place before the range with that index, which need not exist.
func (r Ranges) endBefore(i int) int64 {
	if i >= len(r) {
		return math.MaxInt64
	}
	return r[i] - 1
}
