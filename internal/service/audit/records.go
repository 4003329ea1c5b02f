package audit

import (
	"context"
	"hash/maphash"

	"tombola/lottery"
	"tombola/store/cache"
)

// The letters that start the fields of [cache.GrantsAndCodes], as in scripts/lib/fields.lua.
const grantKind, entryCodeKind, blockKind = 'g', 'e', 'b'

// field names a record by its digest and the letter of its kind, which is 0 for a player's.
type field struct {
	kind   byte
	digest lottery.Digest
}

func fieldOf[Text string | []byte](hash cache.Hash, name Text) (f field) {
	if hash == cache.GrantsAndCodes && len(name) > 0 {
		f.kind, name = name[0], name[1:]
	}
	copy(f.digest[:], name)
	return f
}

func (f field) String() string {
	digest, _ := f.digest.MarshalText()
	what, known := map[byte]string{0: "the record of player", grantKind: "the grant", entryCodeKind: "the spent entry code"}[f.kind]
	if !known {
		what = "the record"
	}
	return what + " " + string(digest)
}

// comparison keeps a fingerprint in place of each value, so that millions of players fit in memory.
type comparison struct {
	seed maphash.Seed
	// expected is the journal's last value of each field; 0 once Redis has shown the field.
	expected map[field]uint64
	// unexplained holds the fields for which Redis has shown something else.
	unexplained map[field]mismatch
}

type mismatch struct{ expected, shown uint64 }

func (c *comparison) fingerprint(value []byte) uint64 { return maphash.Bytes(c.seed, value) | 1 }

// compareRecords compares the players, grants and spent codes in Redis with the journal's last writes.
// Redis moves on while it is read, so a value also passes if a later entry wrote it.
func (a *Auditor) compareRecords(ctx context.Context, ref lottery.Ref, view *cache.View, report *Report) error {
	c := comparison{maphash.MakeSeed(), map[field]uint64{}, map[field]mismatch{}}
	err := a.writes(ctx, ref, 0, view.Seq, report, func(f field, value []byte, _ bool) { c.expected[f] = c.fingerprint(value) })
	if err != nil {
		return err
	}
	for _, hash := range []cache.Hash{cache.Players, cache.GrantsAndCodes} {
		for page, err := range a.cache.Scan(ctx, ref, view.Epoch, hash) {
			if err != nil {
				return err
			}
			for name, value := range page {
				c.see(fieldOf(hash, name), c.fingerprint([]byte(value)))
			}
		}
	}

	campaign, err := a.caughtUp(ctx, ref, view)
	if err != nil {
		return err
	}
	err = a.writes(ctx, ref, view.Seq, campaign.Seq, report, func(f field, value []byte, folded bool) {
		// A fold keeps only a field's last value, which may have replaced the one that Redis showed.
		if m, later := c.unexplained[f], c.fingerprint(value); later == m.shown || folded && later != m.expected {
			delete(c.unexplained, f)
		}
	})
	for f := range c.unexplained {
		report.addf(InRedis, "%s in Redis is not the journal's last", f)
	}
	for f, unseen := range c.expected {
		if unseen != 0 {
			report.addf(InRedis, "%s is missing from Redis", f)
		}
	}
	return err
}

func (c *comparison) see(f field, fingerprint uint64) {
	expected, journaled := c.expected[f]
	if journaled && expected == 0 {
		return // a scan may show a field twice
	}
	if c.expected[f] = 0; fingerprint != expected {
		c.unexplained[f] = mismatch{expected, fingerprint}
	}
}

// writes visits what the entries after one sequence number, up to another, wrote
// to players, grants and codes, and tells whether each write is from the checkpoint.
func (a *Auditor) writes(ctx context.Context, ref lottery.Ref, after, last int64, report *Report, visit func(f field, value []byte, folded bool)) error {
	for page, err := range a.ledger.Records(ctx, ref, after, last) {
		if err != nil {
			return err
		}
		for _, keys := range page.Keys {
			if err := cache.ReadRecords(keys, func(cache.Hash, []byte, []byte) {}); err != nil {
				report.addf(InJournal, "a page of the checkpoint's idempotency keys is damaged: %v", err)
			}
		}
		for _, entry := range page.Entries {
			if entry.Seq > last {
				break
			}
			folded := entry.Seq == 0
			err := cache.ReadRecords(entry.Records, func(hash cache.Hash, name, value []byte) {
				if hash != cache.Retries {
					visit(fieldOf(hash, name), value, folded)
				}
			})
			if err != nil && folded {
				report.addf(InJournal, "a page of the checkpoint is damaged: %v", err)
			} else if err != nil {
				report.addf(InJournal, "the records of entry %d are damaged: %v", entry.Seq, err)
			}
		}
	}
	return nil
}
