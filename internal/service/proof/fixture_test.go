package proof

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/service/sandbox"
	"tombola/lottery"
	"tombola/lottery/decode"
	"tombola/store/cache"
	"tombola/store/local"
)

var opening = time.Date(2027, time.March, 1, 9, 0, 0, 0, time.UTC)

const (
	weighted = `{"mode": "weighted", "miss_weight": 2, "levels": [{"level": "default", "max_draws": 10, "win_rate": 80}],
		"prizes": [{"id": "pen", "total": 1000000, "weight": 0.5}, {"id": "car", "total": 3, "weight": 0.5}]}`
	moments = `{"mode": "moments", "duration": "1h", "levels": [{"level": "default", "max_draws": 10}],
		"prizes": [{"id": "pen", "total": 30}, {"id": "car", "total": 3}]}`
)

func newRedis(t testing.TB) *cache.Cache {
	server, err := local.StartRedis(t.Context(), t.TempDir(), "--appendonly", "no")
	require.NoError(t, err)
	t.Cleanup(server.Kill)
	redis, err := cache.Open(server.URL())
	require.NoError(t, err)
	t.Cleanup(redis.Close)
	return redis
}

// honestProof plays draws over half an hour, so many to an entry and three to a player, and returns their proof.
func honestProof(t testing.TB, redis *cache.Cache, text string, draws, perEntry int) string {
	definition, err := decode.JSON("spring", []byte(text))
	require.NoError(t, err)
	sandbox, err := sandbox.New(t.Context(), redis, sandbox.Options{Seed: lottery.Seed{1}})
	require.NoError(t, err)
	const firstRules = 1
	sandbox.RulesVersion = firstRules

	var out bytes.Buffer
	campaign := &lottery.Campaign{Ref: lottery.Ref{Tenant: "shop", Name: "spring"}, Seed: lottery.Seed{1}}
	w := newWriter(&out, campaign, nil)
	change := &lottery.Change{Action: lottery.ActionCreate, Definition: definition.WithFixedTimes(opening)}
	for _, prize := range definition.Prizes {
		change.Moves = append(change.Moves, lottery.Move{Prize: prize.ID, Total: (*int64)(prize.Total)})
	}
	require.NoError(t, sandbox.Apply(t.Context(), opening, change))
	w.entry(&lottery.Entry{RulesVersion: firstRules, At: opening, Change: change})
	campaign.Stock = sandbox.Campaign().Stock

	requests, times := make([]cache.Request, draws), make([]int64, draws)
	for i := range requests {
		requests[i].Count, times[i] = 1, opening.UnixMilli()+int64(i-i%perEntry)*1_800_000/int64(draws)
		binary.BigEndian.PutUint32(requests[i].Player[:], uint32(i/3))
	}
	results, err := sandbox.Rerun(t.Context(), requests, times)
	require.NoError(t, err)
	for i, result := range results {
		slot := 1 + slices.IndexFunc(campaign.Stock, func(stock lottery.Stock) bool { return stock.Prize == result.Prizes[0] })
		w.entry(&lottery.Entry{
			RulesVersion: firstRules, At: time.UnixMilli(times[i]), Draws: result.First, Levels: []string{""},
			Spent: []lottery.Spent{{Player: requests[i].Player, Asked: 1, Slot: uint16(slot)}},
		})
	}
	end := &lottery.Change{Version: 2, Action: lottery.ActionEnd, Definition: change.Definition, Phase: lottery.Phase{Ended: true}}
	w.entry(&lottery.Entry{RulesVersion: firstRules, At: opening.Add(30 * time.Minute), Change: end})
	require.NoError(t, w.finish())
	require.NoError(t, sandbox.Close(t.Context()))
	return out.String()
}

func linesOf(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

// resealed covers a forger's tracks: it numbers the draws and chains the lines again.
func resealed(lines []string) string {
	var out bytes.Buffer
	w := newWriter(&out, &lottery.Campaign{}, nil)
	w.out.Reset(&out)
	w.chain = chain{}
	for _, line := range lines[:len(lines)-1] {
		text := []byte(line)
		if draw, err := parseDraw(text); err == nil {
			w.chain.draws++
			draw.Number = w.chain.draws
			text = draw.appendTo(nil)
		}
		w.write(text)
	}
	_ = w.finish() // a buffer takes everything
	return out.String()
}
