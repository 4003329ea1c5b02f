package preheat

import (
	"context"
	"iter"

	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/ledger"
)

// recordBytesPerPart bounds the time for which a part holds Redis, unless it is a single entry.
const recordBytesPerPart = 64 << 10

// part is what one step of a load copies: entries' records, or lists of idempotency keys.
type part struct {
	entries []lottery.Entry
	keys    []cache.Write
}

func (p part) addTo(ctx context.Context, load *cache.Load) error {
	if p.keys != nil {
		return load.AddKeys(ctx, p.keys)
	}
	return load.AddHistory(ctx, p.entries)
}

// partsOf yields the parts that copy each page.
func partsOf(pages iter.Seq2[ledger.RecordPage, error]) iter.Seq2[[]part, error] {
	return func(yield func([]part, error) bool) {
		for page, err := range pages {
			var parts []part
			if err == nil {
				parts, err = split(page)
			}
			if !yield(parts, err) || err != nil {
				return
			}
		}
	}
}

func split(page ledger.RecordPage) (parts []part, _ error) {
	for rest := page.Entries; len(rest) > 0; {
		n, size := 1, len(rest[0].Records)
		for n < len(rest) && size+len(rest[n].Records) <= recordBytesPerPart {
			n, size = n+1, size+len(rest[n].Records)
		}
		parts, rest = append(parts, part{entries: rest[:n]}), rest[n:]
	}
	keyParts, err := cache.KeyParts(page.Keys)
	for _, keys := range keyParts {
		parts = append(parts, part{keys: keys})
	}
	return parts, err
}
