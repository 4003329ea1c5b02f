package checkpoint_test

import (
	"encoding/binary"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/lottery"
	"tombola/store/cache"
)

// spill draws until the first player's record has spilled 14 more keys, and folds them.
func (r *rig) spill() {
	for range 14 {
		r.draw(fmt.Sprint("filler ", r.campaign().Seq), 1)
	}
	r.foldAll()
}

// keyPage returns a page in which the first player's first n keys each spent the draw with their number plus the offset.
func (r *rig) keyPage(n, offset int) []byte {
	var keys cache.KeyLists
	digest := r.digest(1)
	for i := range n {
		key := r.ref.Secret.Digest(lottery.ForKey, fmt.Sprint(i))
		// Five bytes of the draw's number, and an outcome of one loss. As in version 1, there is no fingerprint.
		keys.Add(append(digest[:], key[:8]...), append(binary.BigEndian.AppendUint32([]byte{0}, uint32(i+offset)), 1))
	}
	return cache.PackWrites(keys.Writes())
}

func (r *rig) beginLoad(epoch int64) *cache.Load {
	campaign := r.campaign()
	campaign.Epoch = epoch
	load, err := r.Cache.BeginLoad(r.t.Context(), campaign)
	require.NoError(r.t, err)
	r.t.Cleanup(load.Close)
	return load
}

func TestTheLatestUseOfAKeyCountsHoweverItsPagesAreLoaded(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.draw("first", 1)
	r.spill()
	const reused = 1_000_000
	// Each case gives the keys 0 to 9 a second time, after so many others.
	for name, others := range map[string]int{"in one list": 50, "past a full list": 200, "past a full part": 41_000} {
		// Rows from before there were buckets, and a bucket too large for a page, bring a player's keys in several pages.
		for _, padding := range []int{0, 70_000} {
			r.exec("DELETE FROM checkpoint_retries")
			db := r.service.DB()
			_, err := db.Exec(t.Context(), `INSERT INTO checkpoint_retries (campaign, bucket, seq, at, records)
				VALUES ($1, -1, 1, now(), $2), ($1, -1, 2, now(), $3), ($1, 0, 3, now(), $4)`,
				r.ref.Row, r.keyPage(10+others, 1), r.paddingPage(padding), r.keyPage(10, reused))
			require.NoError(t, err)
			db.Close()

			r.rebuild()

			for key, want := range map[int]int{0: reused, 9: reused + 9, 10: 11, 9 + others: 10 + others} {
				again := r.draw(fmt.Sprint(key), 1)[0]
				require.True(t, again.Replayed, name, padding, key)
				require.EqualValues(t, want, again.First, name, padding, key)
			}
		}
	}
}

// paddingPage returns a page with so many keys, in lists of other players.
func (r *rig) paddingPage(keys int) []byte {
	lists := make([]cache.Write, keys/100)
	for i := range lists {
		digest := r.digest(100 + i)
		lists[i] = cache.Write{Hash: cache.Retries, Field: digest[:], Value: make([]byte, 100*17)}
	}
	return cache.PackWrites(lists)
}

func TestALoadThatWasOvertakenAddsNoKeys(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	parts, err := cache.KeyParts([][]byte{r.keyPage(14, 1)})
	require.NoError(t, err)
	key := func(name string) string { return "tombola:{shop:" + r.ref.Name + "}:" + name }
	epoch := r.campaign().Epoch

	for name, overtake := range map[string]func(){
		"by a later load": func() { epoch++; r.beginLoad(epoch) },
		"by a wipe":       func() { r.service.Redis("FLUSHALL") },
		"by a lost hash":  func() { r.service.Redis("DEL", key("retries")) },
		"by a rollback":   func() { r.service.Redis("HSET", key("state"), "parts", "0") },
		"by a namesake":   func() { r.service.Redis("HSET", key("state"), "uid", "other") },
	} {
		epoch++
		load := r.beginLoad(epoch)
		require.NoError(t, load.AddHistory(t.Context(), nil))

		overtake()

		require.ErrorIs(t, load.AddKeys(t.Context(), parts[0]), cache.ErrCold, name)
		fields, err := r.service.Redis("HLEN", key("retries")).AsInt64()
		require.NoError(t, err)
		require.LessOrEqual(t, fields, int64(1), name) // its mark
	}
}

func TestAFullRedisRefusesKeysAsItDoesOtherParts(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	parts, err := cache.KeyParts([][]byte{r.keyPage(14, 1)})
	require.NoError(t, err)
	load := r.beginLoad(r.campaign().Epoch + 1)

	r.service.Redis("CONFIG", "SET", "maxmemory", "1")

	require.True(t, cache.IsFull(load.AddKeys(t.Context(), parts[0])))
}

func TestOldKeysAreDroppedHoweverManyRowsHoldThem(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.foldAll()
	r.exec(`INSERT INTO checkpoint_retries (campaign, bucket, seq, at, records)
		SELECT campaign, 0, n, now() - interval '26 hours', '\x909090' FROM checkpoints, generate_series(1, 1200) n`)

	require.NoError(t, r.Ledger.DropOldRetries(t.Context(), time.Now()))

	require.Zero(t, r.number("SELECT count(*) FROM checkpoint_retries"))
}

func TestAPartHasFarFewerKeysOfThoseThatAreStoredSingly(t *testing.T) {
	t.Parallel()
	const keys, keySize = 30_000, 17
	for perPlayer, want := range map[int]int{100: 1, 10_000: 15} {
		lists := make([]cache.Write, keys/perPlayer)
		for i := range lists {
			lists[i] = cache.Write{Hash: cache.Retries, Field: fmt.Appendf(nil, "%012d", i), Value: make([]byte, perPlayer*keySize)}
		}

		parts, err := cache.KeyParts([][]byte{cache.PackWrites(lists)})

		require.NoError(t, err)
		require.Len(t, parts, want)
	}
}
