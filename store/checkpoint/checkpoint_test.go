package checkpoint_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/store/cache"
	"tombola/store/checkpoint"
	"tombola/store/ledger"
)

// inRedis returns the fields of one of the campaign's hashes.
func (r *rig) inRedis(hash cache.Hash) map[string]string {
	fields := map[string]string{}
	for page, err := range r.Cache.Scan(r.t.Context(), r.ref, r.campaign().Epoch, hash) {
		require.NoError(r.t, err)
		maps.Copy(fields, page)
	}
	return fields
}

func (r *rig) requireAuditAgrees() {
	report, err := r.Auditor().Check(r.t.Context(), r.ref)
	require.NoError(r.t, err)
	require.Empty(r.t, report.Named)
}

func TestHoweverAJournalIsFoldedARebuildGivesWhatRedisHad(t *testing.T) {
	t.Parallel()
	const players = 15_000
	r, random := newRig(t), rand.New(rand.NewPCG(1, 2))
	for batch := range 120 {
		r.draw(fmt.Sprint(batch), span(random.IntN(players-1000), 1+random.IntN(900))...)
		if random.IntN(3) == 0 && batch < 115 {
			r.foldAll()
		}
	}
	require.Greater(t, r.number("SELECT count(*) FROM checkpoint_pages WHERE merged"), int64(4))
	require.Positive(t, r.number("SELECT count(*) FROM checkpoint_pages WHERE NOT merged"))
	require.Positive(t, r.number("SELECT count(*) FROM journal WHERE records <> ''"))
	records := r.inRedis(cache.Players)
	r.requireAuditAgrees()

	r.rebuild()

	require.True(t, maps.Equal(records, r.inRedis(cache.Players)))
	for player := 0; player < players+500; player += 97 {
		digest := r.digest(player)
		record, err := checkpoint.PlayerRecord(t.Context(), r.Ledger, r.ref, digest)
		require.NoError(t, err)
		require.Equal(t, records[string(digest[:])], string(record))
	}
}

func TestEveryKeyFindsItsDrawAfterFoldsAndRebuilds(t *testing.T) {
	t.Parallel()
	const keys = 200 // more than a player's list holds
	r := newRig(t)
	var first [keys][]cache.Answer
	for key := range keys {
		if first[key] = r.draw(fmt.Sprint(key), 1, 2); key%45 == 44 {
			r.foldAll()
			r.rebuild()
		}
	}
	requireReplays := func() {
		for key := range keys {
			for player, again := range r.draw(fmt.Sprint(key), 1, 2) {
				require.True(t, again.Replayed, key)
				require.Equal(t, first[key][player].First, again.First, key)
			}
		}
	}

	requireReplays()
	r.rebuild()
	requireReplays()

	// A day later by Redis's reckoning, the keys move to the older of their two hashes.
	r.service.Redis("HSET", "tombola:{shop:"+r.ref.Name+"}:state", "aged_at", "0")
	require.False(t, r.draw("new", 1)[0].Replayed)
	require.Empty(t, r.inRedis(cache.Retries))
	requireReplays()
}

func TestAReadingThatFoldsOvertakeMissesNothing(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	for batch := range 40 {
		if r.draw(fmt.Sprint(batch), span(batch%16*1000, 1000)...); batch == 9 {
			r.foldAll()
		}
	}

	for _, pagesBeforeTheFold := range []int{1, 2} {
		r.draw(fmt.Sprint("again ", pagesBeforeTheFold), span(0, 1000)...)
		read, pages := map[string]string{}, 0
		for page, err := range r.Ledger.Records(t.Context(), r.ref, 0, r.campaign().Seq) {
			require.NoError(t, err)
			for _, entry := range page.Entries {
				require.NoError(t, cache.ReadRecords(entry.Records, func(_ cache.Hash, field, value []byte) { read[string(field)] = string(value) }))
			}
			if pages++; pages == pagesBeforeTheFold {
				r.foldAll()
			}
		}
		require.True(t, maps.Equal(r.inRedis(cache.Players), read))
	}
}

func TestCommitsAndOtherProcessesDoNotWaitForAFold(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.draw("first", 1)
	interrupted := errors.New("interrupted")

	_, err := r.Ledger.Fold(t.Context(), r.ref, func(*ledger.Fold) error {
		r.draw("second", 1)
		r.foldAll()
		return interrupted
	})

	require.ErrorIs(t, err, interrupted)
	require.Zero(t, r.number("SELECT count(*) FROM journal WHERE records = ''"))
}

func TestDamagedRecordsAreNotFoldedAway(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.draw("key", 1)
	r.exec("UPDATE journal SET records = substring(records FOR 9) WHERE kind = 'draws'")

	_, err := checkpoint.Fold(t.Context(), r.Ledger, r.ref)

	require.ErrorContains(t, err, "entry 2 are damaged")
	require.Zero(t, r.number("SELECT count(*) FROM journal WHERE records = ''"))
}

func TestTheAuditComparesRedisWithTheCheckpoint(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.draw("key", 1, 2)
	r.foldAll()
	digest := r.digest(1)

	r.service.Redis("HSET", "tombola:{shop:"+r.ref.Name+"}:players", string(digest[:]), "forged")

	report, err := r.Auditor().Check(t.Context(), r.ref)
	require.NoError(t, err)
	require.EqualValues(t, 1, report.Total())
}

func TestFoldedKeysAreKeptForADayAndThenDropped(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	for key := range 20 {
		r.draw(fmt.Sprint(key), 1)
	}
	r.foldAll()
	keptAfter := func(hours int) int64 {
		r.exec(fmt.Sprintf("UPDATE checkpoint_retries SET at = now() - interval '%d hours'", hours))
		require.NoError(t, r.Ledger.DropOldRetries(t.Context(), time.Now()))
		return r.number("SELECT count(*) FROM checkpoint_retries")
	}

	require.EqualValues(t, 1, keptAfter(24))
	require.Zero(t, keptAfter(26))
}

func TestAFoldedPlayerCanBeErased(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.draw("key", 1, 2)
	r.foldAll()

	draws, _, err := r.Ledger.ErasePlayer(t.Context(), r.campaign(), apptest.Player(1))

	require.NoError(t, err)
	require.EqualValues(t, 1, draws)
	require.EqualValues(t, 1, r.number("SELECT count(player) FROM draws"))
	r.rebuild()
	r.requireAuditAgrees()
}
