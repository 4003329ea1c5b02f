package award_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

const restocking = `{"reason": "refunded", "restock": true}`

func (w won) await(t *testing.T, path, value string) {
	apptest.Eventually(t, path+" to be "+value, func() bool { return w.life().Get(path).String() == value })
}

func TestAVoidedUnitReturnsOnce(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(gifts("total: 8"))
	ways := []*apptest.Campaign{campaign, campaign.Via(app.Another())}
	var held []won
	for n := range 8 {
		held = append(held, win(campaign, apptest.Player(n)))
	}

	voids := apptest.AtOnce(20, func(n int) apptest.Reply { return won{ways[n%2], held[n%5].id, ""}.step("void", restocking) })

	require.Equal(t, map[string]int{"done": 20}, voids.Count("steps.0.restock"))
	app.Redis("FLUSHALL")
	draws := apptest.AtOnce(20, func(int) apptest.Reply { return campaign.Draw("zoe") })
	require.Equal(t, map[string]int{"win": 5, "sold_out": 15}, draws.Outcomes())
	held[0].step("void", `{"reason": "refunded"}`).Refused(http.StatusConflict, lottery.Conflict)
}

func TestARestockThatCouldNotCommitIsMadeOnceAfterACrash(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(gifts("total: 2"))
	gift := win(campaign, "alice")
	win(campaign, "bob")
	lock, err := app.DB().Begin(t.Context())
	require.NoError(t, err)
	defer func() { _ = lock.Rollback(t.Context()) }()
	_, err = lock.Exec(t.Context(), "LOCK versions IN SHARE MODE")
	require.NoError(t, err)

	go gift.step("void", restocking)
	apptest.Eventually(t, "Redis to have the restock, and its commit to wait", func() (waiting bool) {
		require.NoError(t, lock.QueryRow(t.Context(),
			`SELECT count(*) > 0 FROM pg_locks JOIN pg_database d ON d.oid = database
			WHERE datname = current_database() AND relation = 'versions'::regclass AND NOT granted`).Scan(&waiting))
		return waiting
	})
	app.Kill()
	require.NoError(t, lock.Rollback(t.Context()))

	gift.Campaign = campaign.Via(app.Another())
	gift.await(t, "steps.0.restock", "done")
	require.Equal(t, "win", gift.Draw("carol").Outcome())
	require.Equal(t, "sold_out", gift.Draw("dave").Outcome())
}

func TestUnclaimedAwardsExpireAndReturn(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	app.Another()
	returning, lapsing := app.Campaign(gifts("total: 3, claim_within: 1h, restock_expired: true")), app.Campaign(gifts("total: 1, claim_within: 1h"))
	claimed, returned, lapsed := win(returning, "ann"), win(returning, "bob"), win(lapsing, "cat")
	claimed.claim(address).Expect(http.StatusOK)

	_, err := app.DB().Exec(t.Context(), "UPDATE awards SET claim_by = now()")
	require.NoError(t, err)

	returned.await(t, "steps.0.restock", "done")
	lapsed.await(t, "status", "expired")
	require.Equal(t, "schedule", lapsed.life().Get("steps.0.author.source").String())
	require.Equal(t, "claimed", claimed.claim(address).Get("status").String())
	require.EqualValues(t, 2, remaining(returning))
	require.EqualValues(t, 0, remaining(lapsing))
	returned.step("void", restocking).Refused(http.StatusConflict, lottery.Conflict)
}

func TestALateClaimIsRefusedBeforeTheJobHasRun(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	gift := win(app.Campaign(gifts("total: 1, claim_within: 1h")), "alice")
	_, err := app.DB().Exec(t.Context(), `
		ALTER TABLE award_steps ADD CONSTRAINT job_cannot_run CHECK (status <> 'expired');
		UPDATE awards SET claim_by = now()`)
	require.NoError(t, err)

	require.Contains(t, gift.claim(address).Refused(http.StatusConflict, lottery.Conflict).Body, "expired")
	gift.step("fulfil", "").Refused(http.StatusConflict, lottery.Conflict)
	require.Equal(t, "won", gift.life().Get("status").String())
}

func TestAShownCodeNeverReturns(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(gifts("codes: true"))
	campaign.Admin(http.MethodPost, "/prizes/gift/codes", "A-001\n", "Content-Type", "text/plain").Expect(http.StatusOK)
	gift := win(campaign, "alice")

	require.Contains(t, gift.step("void", restocking).Refused(http.StatusUnprocessableEntity, lottery.Invalid).Body, "never returns")
	require.Equal(t, "won", gift.life().Get("status").String())
}

func TestAnEndedCampaignsStockIsFinal(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(gifts("total: 3"))
	gift := win(campaign, "alice")
	campaign.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)

	require.Equal(t, "after_end", gift.step("void", restocking).Get("steps.0.restock").String())
	require.EqualValues(t, 2, remaining(campaign))
	require.Contains(t, campaign.Admin(http.MethodGet, "/unwon.csv", "").Body, "gift,Gift,3,1,2,1\r\n")
}

func TestARestockLeavesDueMomentsDue(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(`{mode: moments, duration: 1h, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, total: 4000000}]}`)
	var gift won
	apptest.Eventually(t, "a win", func() bool { gift = win(campaign, "alice"); return gift.id != "" })

	gift.step("void", restocking).Expect(http.StatusOK)

	history := campaign.Admin(http.MethodGet, "/history", "")
	require.Positive(t, history.Get(`items.#(action=="restock").moves.0.carried`).Int(), history.Body)
}
