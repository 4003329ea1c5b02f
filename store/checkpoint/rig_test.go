package checkpoint_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/app/stores"
	"tombola/internal/testing/apptest"
	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/checkpoint"
)

// rig is one loaded campaign, and stores on which no job runs.
type rig struct {
	*stores.Stores
	t       testing.TB
	service *apptest.App
	ref     lottery.Ref
}

func newRig(t testing.TB) *rig {
	service := apptest.Start(t)
	id := service.Campaign("{mode: weighted, miss_weight: 999, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, total: 100000, weight: 1}]}").ID
	service.Stop()
	stores := service.Stores()
	campaign, err := stores.Ledger.Campaign(t.Context(), "shop", id)
	require.NoError(t, err)
	return &rig{stores, t, service, campaign.Ref}
}

func (r *rig) digest(player int) lottery.Digest {
	return r.ref.Secret.Digest(lottery.ForPlayer, apptest.Player(player))
}

// draw commits a batch of one request for each of the players, all with that key.
func (r *rig) draw(key string, players ...int) []cache.Answer {
	requests := make([]cache.Request, len(players))
	for i, player := range players {
		requests[i] = cache.Request{Player: r.digest(player), PlayerID: apptest.Player(player), Key: r.ref.Secret.Digest(lottery.ForKey, key), Count: 1}
	}
	drawn, err := r.Cache.Draw(r.t.Context(), r.Journal.Call(r.ref), requests)
	require.NoError(r.t, err)
	require.NoError(r.t, r.Journal.Await(r.t.Context(), r.ref, drawn.Receipt))
	return drawn.Answers
}

func (r *rig) foldAll() {
	for more := true; more; {
		var err error
		more, err = checkpoint.Fold(r.t.Context(), r.Ledger, r.ref)
		require.NoError(r.t, err)
	}
}

func (r *rig) rebuild() {
	r.service.Redis("FLUSHALL")
	require.NoError(r.t, r.Keeper.Ensure(r.t.Context(), r.ref))
}

func (r *rig) campaign() *lottery.Campaign {
	campaign, err := r.Ledger.Current(r.t.Context(), r.ref)
	require.NoError(r.t, err)
	return campaign
}

// number returns the result of a query for one number.
func (r *rig) number(sql string) (n int64) {
	db := r.service.DB()
	defer db.Close()
	require.NoError(r.t, db.QueryRow(r.t.Context(), sql).Scan(&n))
	return n
}

func (r *rig) exec(sql string) {
	db := r.service.DB()
	defer db.Close()
	_, err := db.Exec(r.t.Context(), sql)
	require.NoError(r.t, err)
}

// span lists n players from the first on.
func span(first, n int) []int {
	players := make([]int, n)
	for i := range players {
		players[i] = first + i
	}
	return players
}
