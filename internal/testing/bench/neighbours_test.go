package bench

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/http/auth"
	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

// BenchmarkQuietTenant times one tenant's draws, one after another, while so many clients of another
// tenant do something dear, and again while as many make plain draws. Any 503 fails it.
func BenchmarkQuietTenant(b *testing.B) {
	const endless = `{"mode": "weighted", "levels": [{"level": "default", "max_draws": "unlimited"}], "prizes": [{"id": "gift", "total": "unlimited", "chance": "1%"}]}`
	app := start(b)
	app.Call(http.MethodPut, "/v1/rival/admin/campaigns/quiet", apptest.RivalKey, endless).Expect(http.StatusCreated)
	token, err := auth.Sign(apptest.RivalSecret, lottery.Player{ID: "ann"}, time.Now().Add(time.Hour))
	require.NoError(b, err)
	quiet := load{addresses: []string{addressOf(app)}, connections: 1, request: func(to []byte, n int64) []byte {
		return appendDraw(to, "/v1/rival/campaigns/quiet", token, n)
	}}

	levels := "{level: default, max_draws: unlimited}"
	for n := 1; n < lottery.MaxLevels; n++ {
		levels += fmt.Sprintf(", {level: l%d}", n)
	}
	plain := app.Campaign(endless)
	large := app.CampaignWith(apptest.Past{Draws: 50_000, PerEntry: 200, Players: 50_000, WinEvery: 1})
	wide := app.Campaign(fmt.Sprintf("{mode: weighted, miss_weight: 100000, levels: [%s], prizes: [%s]}",
		levels, manyPrizes(lottery.MaxPrizes, "total: 1000000, weight: 1, pity: 2000")))
	draw := func(client int) { plain.Draw(apptest.Player(client)) }
	fullBatch := func(campaign *apptest.Campaign) func(int) {
		orders := strings.Repeat(`{"player": "ann", "count": 100},`, 10)
		return func(int) {
			campaign.Admin(http.MethodPost, "/draws", `{"items": [`+strings.TrimSuffix(orders, ",")+`]}`)
		}
	}

	for _, noise := range []struct {
		name        string
		clients     int
		dear, plain func(client int)
	}{
		{"Exports", 24, func(int) { large.Admin(http.MethodGet, "/awards.csv", "") }, draw},
		{"Simulations", 4, func(int) { plain.Admin(http.MethodPost, "/simulate", `{"audience": {"players": 50000}}`) }, draw},
		{"HugeOdds", 8, func(int) { app.Call(http.MethodGet, wide.Path()+"/odds", "", "") }, draw},
		{"BatchesOnAThousandPities", 2, fullBatch(wide), fullBatch(plain)},
	} {
		b.Run(noise.name, func(b *testing.B) {
			quiet.compareBeside(b, noise.clients, noise.dear, noise.plain)
		})
	}

	b.Run("Rebuilds", func(b *testing.B) {
		const crowd = 100_000
		var crowded [4]*apptest.Campaign
		for i := range crowded {
			crowded[i] = app.Campaign(endless)
			giveHistory(b, crowded[i], 2*crowd, crowd)
		}
		time.Sleep(6 * time.Second) // They are folded once they have been quiet.
		quiet.compareBeside(b, len(crowded), func(client int) {
			app.Redis("DEL", "tombola:{shop:"+crowded[client].ID+"}:state")
			for status := 0; status != http.StatusOK; {
				status = crowded[client].Draw("ann").Status // It waits for the rebuild, up to a limit.
			}
		}, draw)
	})
}

// compareBeside reports the load's times while so many clients do something dear, and while they do something plain.
func (l load) compareBeside(b *testing.B, clients int, dear, plain func(client int)) {
	usual, loud := l.runBeside(b, clients, plain), l.runBeside(b, clients, dear)
	report(b, map[string]float64{"median-ms": ms(loud.p50), "slowest-ms": ms(loud.max), "beside-plain-ms": ms(usual.p50)})
}

func (l load) runBeside(b *testing.B, clients int, send func(client int)) result {
	var (
		done    atomic.Bool
		senders sync.WaitGroup
	)
	defer senders.Wait()
	defer done.Store(true)
	for client := range clients {
		senders.Go(func() {
			for !done.Load() {
				send(client)
			}
		})
	}
	return l.run(b)
}
