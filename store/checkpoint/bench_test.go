package checkpoint_test

import (
	"fmt"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	benchPlayers = 20_000
	ledgerBytes  = `SELECT sum(pg_total_relation_size(name::regclass))::bigint
		FROM unnest('{journal,checkpoint_pages,checkpoint_retries,player_index}'::text[]) name`
)

// playRounds has every player draw once in each of the rounds, in batches of the given size.
func (r *rig) playRounds(from, to, batch int) {
	for round := from; round < to; round++ {
		for first := 0; first < benchPlayers; first += batch {
			r.draw(fmt.Sprint(round), span(first, batch)...)
		}
	}
}

// quickestRebuild returns the best of a few times, which is the least disturbed by other work.
func (r *rig) quickestRebuild() time.Duration {
	quickest := time.Hour
	for range 3 {
		r.service.Redis("FLUSHALL")
		began := time.Now()
		require.NoError(r.t, r.Keeper.Ensure(r.t.Context(), r.ref))
		quickest = min(quickest, time.Since(began))
	}
	return quickest
}

// BenchmarkRebuild compares the rebuilds of a history and of fifteen times as much, by the same players.
// Every idempotency key of the last day must be put back, so the longer histories are also rebuilt a day later.
func BenchmarkRebuild(b *testing.B) {
	slog.SetLogLoggerLevel(slog.LevelWarn)
	for _, rounds := range []int{1, 4} {
		b.Run(fmt.Sprintf("%d to %d draws a player", rounds, 15*rounds), func(b *testing.B) {
			r := newRig(b)
			r.playRounds(0, rounds, 500)
			r.foldAll()
			short := r.quickestRebuild()
			r.playRounds(rounds, 15*rounds, 500)
			r.foldAll()
			long := r.quickestRebuild()
			r.exec("UPDATE checkpoint_retries SET at = at - interval '2 days'")
			require.NoError(b, r.Ledger.DropOldRetries(b.Context(), time.Now()))

			b.ReportMetric(float64(long.Nanoseconds()), "ns/op")
			b.ReportMetric(float64(short.Nanoseconds()), "ns/short-history")
			b.ReportMetric(float64(long)/float64(short), "x-same-day")
			b.ReportMetric(float64(r.quickestRebuild())/float64(short), "x-a-day-later")
		})
	}
}

// BenchmarkLedgerSize reports how much the ledger's files grow for a returning player's draw. A plain
// VACUUM after each fold stands for autovacuum, so only space that is really used again counts as saved.
func BenchmarkLedgerSize(b *testing.B) {
	const warmUp, measured = 14, 14 // rounds; a record holds 14 keys
	for _, batch := range []int{20, 500} {
		b.Run(fmt.Sprintf("batches of %d", batch), func(b *testing.B) {
			r := newRig(b)
			sizeAfter := func(from, to int) int64 {
				for round := from; round < to; round++ {
					r.playRounds(round, round+1, batch)
					r.foldAll()
					require.NoError(b, r.Ledger.IndexPlayers(b.Context()))
					r.exec("VACUUM")
				}
				return r.number(ledgerBytes)
			}
			before := sizeAfter(0, warmUp)
			after := sizeAfter(warmUp, warmUp+measured)

			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(after-before)/(measured*benchPlayers), "B/further-draw")
			b.ReportMetric(float64(after)/((warmUp+measured)*benchPlayers), "B/draw")
		})
	}
}
