package checkpoint

import (
	"context"
	"fmt"
	"time"

	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/ledger"
)

const (
	// pageBytes is the size above which a merge splits a range. A page holds Redis while it
	// is loaded, but with smaller ones the folds of a large campaign fall behind its draws.
	pageBytes = 128 << 10
	// rowBytes is what a page takes up beside its records.
	rowBytes = 100
	// mergeRate is how many bytes a fold merges for each that it adds. The
	// higher it is, the fewer replaced values the checkpoint holds.
	mergeRate = 3
	// keyBuckets is how many buckets the players' idempotency keys are divided into, so
	// that a rebuild can hold a bucket in memory. Stored checkpoints depend on it.
	keyBuckets = 64
)

// Fold moves the campaign's oldest unfolded records to its checkpoint, and reports whether more are left.
func Fold(ctx context.Context, store *ledger.Ledger, ref lottery.Ref) (more bool, err error) {
	return store.Fold(ctx, ref, func(fold *ledger.Fold) error {
		lasting, err := keepRetries(ctx, fold)
		if err != nil || len(lasting) == 0 {
			return err
		}
		return keepLasting(ctx, fold, lasting.latest())
	})
}

// keepRetries stores the entries' idempotency keys that are still remembered, and returns their other writes.
func keepRetries(ctx context.Context, fold *ledger.Fold) (lasting writes, err error) {
	var (
		keys   cache.KeyLists
		latest time.Time
	)
	for _, entry := range fold.Entries {
		remembered := fold.Clock.Sub(entry.At) < lottery.Retention
		err := cache.ReadRecords(entry.Records, func(hash cache.Hash, field, value []byte) {
			if hash != cache.Retries {
				lasting.add(cache.Write{Hash: hash, Field: field, Value: value})
			} else if remembered {
				keys.Add(field, value)
				latest = entry.At
			}
		})
		if err != nil {
			return nil, fmt.Errorf("the records of entry %d are damaged; run `tombola audit`: %w", entry.Seq, err)
		}
	}
	if latest.IsZero() {
		return lasting, nil
	}
	return lasting, fold.AddRetries(ctx, latest, packByBucket(keys.Writes()))
}

// packByBucket returns a page for each bucket that has any of the players' lists of keys.
func packByBucket(lists []cache.Write) map[int16][]byte {
	var buckets [keyBuckets][]cache.Write
	for _, list := range lists {
		bucket := placeOf(list.Field) % keyBuckets
		buckets[bucket] = append(buckets[bucket], list)
	}
	pages := map[int16][]byte{}
	for bucket, ofBucket := range buckets {
		if len(ofBucket) > 0 {
			pages[int16(bucket)] = cache.PackWrites(ofBucket)
		}
	}
	return pages
}

// keepLasting merges the writes into the ranges that are due for it, and adds a page to each of the others.
func keepLasting(ctx context.Context, fold *ledger.Fold, added writes) error {
	from, to := rangesToMerge(fold, added)
	old, err := fold.TakeRanges(ctx, from, to)
	if err != nil {
		return err
	}
	var merged writes
	for _, records := range old {
		err := cache.ReadRecords(records, func(hash cache.Hash, field, value []byte) {
			merged.add(cache.Write{Hash: hash, Field: field, Value: value})
		})
		if err != nil {
			return fmt.Errorf("the checkpoint is damaged; run `tombola audit`: %w", err)
		}
	}

	var pages []ledger.Page
	for i, ofRange := range added.byRange(fold.Ranges) {
		if i < from || i >= to {
			pages = append(pages, ledger.Page{Low: fold.Ranges[i], Records: ofRange.pack()})
			continue
		}
		for _, write := range ofRange {
			merged.add(write.Write)
		}
	}
	for i, ofRange := range merged.latest().byRange(fold.Ranges) {
		pages = append(pages, ofRange.split(fold.Ranges[i])...)
	}
	fold.NextMerge = fold.Ranges[to%len(fold.Ranges)]
	return fold.AddPages(ctx, pages)
}

// rangesToMerge returns the indexes of the first range that the fold merges, and of the one after its last.
func rangesToMerge(fold *ledger.Fold, added writes) (from, to int) {
	ranges := len(fold.Ranges)
	share := 1 + mergeRate*(added.size()+rowBytes*min(ranges, len(added)))/pageBytes
	if share >= ranges {
		return 0, ranges
	}
	from = fold.Ranges.Of(fold.NextMerge)
	return from, min(from+share, ranges)
}
