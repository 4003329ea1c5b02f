package checkpoint_test

import (
	"fmt"
	"log/slog"
	"runtime"
	"slices"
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

// medianRebuilds rebuilds the two campaigns in turn, so that a slow spell of the machine meets both, and returns their median times.
func medianRebuilds(short, long *rig) (ofShort, ofLong float64) {
	const turns = 9
	var times [2][turns]float64
	for turn := range turns {
		for i, r := range []*rig{short, long} {
			r.service.Redis("FLUSHALL")
			began := time.Now()
			require.NoError(r.t, r.Keeper.Ensure(r.t.Context(), r.ref))
			times[i][turn] = float64(time.Since(began))
		}
	}
	slices.Sort(times[0][:])
	slices.Sort(times[1][:])
	return times[0][turns/2], times[1][turns/2]
}

// BenchmarkRebuild compares the rebuilds of a history and of fifteen times as much, by the same players.
// Every idempotency key of the last day must be put back, so the longer histories are also rebuilt a day later.
func BenchmarkRebuild(b *testing.B) {
	slog.SetLogLoggerLevel(slog.LevelWarn)
	ballast := make([]byte, 32<<20) // The collector then runs as often as it does in `tombola serve`.
	defer runtime.KeepAlive(ballast)
	for _, rounds := range []int{1, 4} {
		b.Run(fmt.Sprintf("%d to %d draws a player", rounds, 15*rounds), func(b *testing.B) {
			short, long := newRig(b), newRig(b)
			for r, played := range map[*rig]int{short: rounds, long: 15 * rounds} {
				r.playRounds(0, played, 500)
				r.foldAll()
			}
			ofShort, ofLong := medianRebuilds(short, long)
			b.ReportMetric(ofLong, "ns/op")
			b.ReportMetric(ofShort, "ns/short-history")
			b.ReportMetric(ofLong/ofShort, "x-same-day")

			long.exec("UPDATE checkpoint_retries SET at = at - interval '2 days'")
			require.NoError(b, long.Ledger.DropOldRetries(b.Context(), time.Now()))
			ofShort, ofLong = medianRebuilds(short, long)
			b.ReportMetric(ofLong/ofShort, "x-a-day-later")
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
