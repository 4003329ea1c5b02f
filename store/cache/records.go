package cache

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/tinylib/msgp/msgp"

	"tombola/lottery"
)

var scanScript = script("scan")

// RulesVersion is the present version of the rules, and of the records that they write. The scripts read every earlier one.
const RulesVersion = 2

// Hash names one of the hashes that change through the journal.
type Hash string

// The hashes. A rebuild puts the old retries back among the others.
const (
	Players        Hash = "players"
	Retries        Hash = "retries"
	OldRetries     Hash = "old_retries"
	GrantsAndCodes Hash = "facts"
)

// recordedHashes is in the order of an entry's records.
var recordedHashes = [...]Hash{Players, Retries, GrantsAndCodes}

// Scan yields a hash in pages of fields and values, and [ErrCold] if Redis leaves
// the epoch meanwhile. A field may come twice, and one that is new may be missed.
func (c *Cache) Scan(ctx context.Context, ref lottery.Ref, epoch int64, hash Hash) iter.Seq2[map[string]string, error] {
	return func(yield func(map[string]string, error) bool) {
		place := itoa(int64(slices.Index(keyNames[:], string(hash)) + 1))
		for cursor := "0"; ; {
			reply, err := c.run(ctx, scanScript, ref, itoa(epoch), place, cursor)
			if err != nil {
				yield(nil, err)
				return
			}
			var read reader
			parts := read.list(reply, 2)
			cursor = read.text(parts[0])
			page := read.fields(parts[1])
			if !yield(page, read.err) || read.err != nil || cursor == "0" {
				return
			}
		}
	}
}

// PackRecords returns a page of a hash as an entry's records.
func PackRecords(hash Hash, page map[string]string) string {
	if hash == OldRetries {
		hash = Retries
	}
	writes := make([]Write, 0, len(page))
	for field, value := range page {
		writes = append(writes, Write{hash, []byte(field), []byte(value)})
	}
	return string(PackWrites(writes))
}

// ReadRecords calls visit with each write in an entry's records.
func ReadRecords[Text string | []byte](records Text, visit func(hash Hash, field, value []byte)) (err error) {
	rest := []byte(records)
	for _, hash := range recordedHashes {
		var n uint32
		if n, rest, err = msgp.ReadArrayHeaderBytes(rest); err != nil {
			return fmt.Errorf("read the %s: %w", hash, err)
		}
		for range n / 2 {
			var write [2][]byte
			for i := range write {
				if write[i], rest, err = msgp.ReadStringZC(rest); err != nil {
					return fmt.Errorf("read the %s: %w", hash, err)
				}
			}
			visit(hash, write[0], write[1])
		}
	}
	return nil
}
