package raffle_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

const (
	oneEach   = "levels: [{level: default, max_draws: 1, max_wins: 1}], "
	twoPrizes = "prizes: [{id: bike, total: 1}, {id: pen, total: 3}]"
)

func TestADrawIsATicketUnderTheUsualLimits(t *testing.T) {
	t.Parallel()
	r := newRaffle(t, apptest.Start(t), "levels: [{level: default, max_draws: 3}], "+twoPrizes)
	token := apptest.Token("ann", "")

	first := r.DrawWith(token, "key", `{"count": 2}`)
	again := r.DrawWith(token, "key", `{"count": 2}`)

	require.Equal(t, "entered", first.Outcome())
	require.Equal(t, []any{"entered", "entered"}, first.Get("draws.#.outcome").Value())
	require.JSONEq(t, first.Body, again.Body)
	r.DrawWith(token, "", `{"count": 2}`).Refused(http.StatusConflict, lottery.DrawLimit)
	require.JSONEq(t, `{"stage": "open", "tickets": 2, "picked": false, "won": false}`, r.Me("ann").Get("raffle").Raw)
	require.Equal(t, "entered", r.Admin(http.MethodGet, "/draws/"+first.Get("id").Str, "").Get("outcome").Str)
	require.Equal(t, 2, strings.Count(r.Admin(http.MethodGet, "/draws.csv", "").Body, ",entered,"))
	r.pick("{}").Refused(http.StatusConflict, lottery.Conflict)
	require.Empty(t, r.Awards())
}

func TestWinnersArePickedAtTheEndAndGetOrdinaryAwards(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	r := newRaffle(t, app, oneEach+"prizes: [{id: bike, total: 1}, {id: voucher, codes: true}]")
	r.Admin(http.MethodPost, "/prizes/voucher/codes", "CODE-1111\nCODE-2222\n", "Content-Type", "text/plain").Expect(http.StatusOK)
	r.enter(20)

	r.end()
	shown := r.await("journal")

	awards := r.Awards()
	require.Len(t, slices.Compact(slices.Sorted(slices.Values(playersOf(awards)))), 3)
	require.Equal(t, []string{"bike", "CODE-1111", "CODE-2222"}, []string{awards[0].Prize, *awards[1].Code, *awards[2].Code})
	require.Equal(t, "picked", shown.Get("raffle.stage").Str)
	require.EqualValues(t, 20, shown.Get("raffle.tickets").Int())
	require.EqualValues(t, 20, r.Read().Stats.Draws)
	require.EqualValues(t, 20, r.Admin(http.MethodGet, "/activity?buckets=1", "").Get("buckets.0.draws").Int())
	for _, player := range []string{awards[0].Player, "nobody"} {
		me := r.Me(player)
		require.True(t, me.Get("raffle.picked").Bool())
		require.Equal(t, player != "nobody", me.Get("raffle.won").Bool())
		require.Equal(t, player != "nobody", me.Get("wins").Bool())
	}
	token := apptest.Token(awards[0].Player, "")
	require.Equal(t, awards[0].ID.String(), app.Call(http.MethodGet, "/v1/shop/me/awards", token, "").Get("items.0.id").Str)
	app.Call(http.MethodPost, r.Path()+"/awards/"+awards[0].ID.String()+"/claim", token, `{"details": {"name": "A"}}`).Expect(http.StatusOK)
	require.Contains(t, r.Admin(http.MethodGet, "/awards.csv", "").Body, "CODE-2222")
	require.Equal(t, 1+17, strings.Count(r.Admin(http.MethodGet, "/losers.csv", "").Body, "\n"))
	output, err := r.verify(r.proof(), "--journal-hash", shown.Get("journal.hash").Str, "--list-hash", shown.Get("raffle.list_hash").Str)
	require.NoError(t, err, output)
	require.Contains(t, output, "20 draws, 3 wins")
	r.requireSound()
}

func TestAPickHappensOnceInTwoProcessesAndThroughAWipe(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	r := newRaffle(t, app, "pick: by_hand, "+oneEach+twoPrizes)
	via := []raffle{r, {r.Via(app.Another()), t}}
	r.enter(30)
	r.end()

	picks := apptest.AtOnce(8, func(n int) apptest.Reply { return via[n%2].pick("{}") })
	version := r.Read().Version
	app.Redis("FLUSHALL")
	picks = append(picks, r.pick("{}"))
	r.pick(`{"prize": "pen"}`).Expect(http.StatusOK)

	for _, picked := range picks {
		require.JSONEq(t, picks[0].Body, picked.Expect(http.StatusOK).Body)
	}
	require.Len(t, r.Awards(), 4)
	require.Equal(t, version, r.Read().Version)
}

func TestTheSeedStaysHiddenUntilTheLastPick(t *testing.T) {
	t.Parallel()
	r := newRaffle(t, apptest.NewTenant(t), "pick: by_hand, "+oneEach+twoPrizes)
	r.enter(10)
	r.end()
	requireHidden := func(stage string) {
		shown := r.await("raffle.list_hash")
		require.Equal(t, stage, shown.Get("raffle.stage").Str)
		require.False(t, shown.Get("seed").Exists())
		r.Admin(http.MethodGet, "/proof", "").Refused(http.StatusConflict, lottery.Conflict)
		r.Admin(http.MethodGet, "/losers.csv", "").Refused(http.StatusConflict, lottery.Conflict)
	}

	requireHidden("closed")
	r.pick(`{"prize": "car"}`).Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	require.EqualValues(t, 3, r.pick(`{"prize": "pen"}`).Get("winners.#").Int())
	requireHidden("picking")
	require.EqualValues(t, 1, r.pick(`{"prize": "bike"}`).Get("winners.#").Int())

	require.True(t, r.public().Get("seed").Exists())
}

func TestTheFirstPicksPublicValueHoldsForAll(t *testing.T) {
	t.Parallel()
	r := newRaffle(t, apptest.Start(t), "public_value: Friday's lottery, "+oneEach+twoPrizes)
	r.enter(10)
	r.end()
	r.await("raffle.list_hash")

	r.pick("{}").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	require.Empty(t, r.Awards())
	r.pick(`{"prize": "pen", "public_value": "4 8 15"}`).Expect(http.StatusOK)
	r.pick(`{"public_value": "4 8 16"}`).Refused(http.StatusConflict, lottery.Conflict)
	output, err := r.run("pick", r.ID, "--public-value", "04, 15, 08")

	require.NoError(t, err, output)
	require.Contains(t, output, r.Awards()[3].Player)
	output, err = r.verify(r.proof(), "--public-value", "4-8-15")
	require.NoError(t, err, output)
	output, err = r.verify(r.proof(), "--public-value", "4 8 16")
	require.Error(t, err)
	require.Contains(t, output, `the pick was made with "4 8 15"`)
}

func TestBlockedAndErasedPlayersArePassedOverInTheProof(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	r := newRaffle(t, app, "pick: by_hand, "+oneEach+twoPrizes)
	r.enter(3)
	r.end()
	app.Admin(http.MethodPost, "/blocks", `{"player": "player-0", "reason": "fraud"}`).Expect(http.StatusNoContent)
	app.Admin(http.MethodPost, "/players/erase", `{"player": "player-1"}`).Expect(http.StatusOK)

	r.pick("{}").Expect(http.StatusOK)

	require.Equal(t, []string{"player-2"}, playersOf(r.Awards()))
	require.Contains(t, r.Admin(http.MethodGet, "/unwon.csv", "").Body, "pen,pen,3,0,3")
	output, err := r.verify(r.proof())
	require.NoError(t, err, output)
	require.Contains(t, output, `passed over as "blocked"`)
	require.Contains(t, output, `passed over as "erased"`)
}

func TestAVoidGoesToAReserveAndThePublishedHashStays(t *testing.T) {
	t.Parallel()
	r := newRaffle(t, apptest.Start(t), oneEach+"prizes: [{id: bike, total: 1}]")
	r.enter(2)
	r.end()
	hash, sealed := r.await("journal").Get("journal.hash").Str, r.proof()

	for range 2 {
		require.Equal(t, "done", r.void(r.Awards()[0]).Expect(http.StatusOK).Get("steps.0.restock").Str)
	}
	require.ElementsMatch(t, []string{"player-0", "player-1"}, playersOf(r.Awards()))
	r.void(r.Awards()[1]).Expect(http.StatusOK)

	require.Len(t, r.Awards(), 2, "there is no third ticket")
	require.EqualValues(t, 1, *r.Read().Stats.Prizes[0].Remaining)
	require.Equal(t, hash, r.public().Get("journal.hash").Str)
	require.True(t, strings.HasPrefix(r.proof(), sealed))
	output, err := r.verify(r.proof(), "--journal-hash", hash)
	require.NoError(t, err, output)
	require.Contains(t, output, "2 units taken back for reserves, 2 steps after")
	r.requireSound()
}

func TestAnExpiryGoesToAReserveAndIsNotReinstated(t *testing.T) {
	t.Parallel()
	r := newRaffle(t, apptest.NewTenant(t), oneEach+"prizes: [{id: bike, total: 1, claim_within: 1s, restock_expired: true}]")
	r.enter(2)
	r.end()

	apptest.Eventually(t, "a reserve", func() bool { return len(r.Awards()) == 2 })

	first, reserve := r.Awards()[0], r.Awards()[1]
	require.Equal(t, lottery.AwardExpired, first.Status)
	require.Equal(t, reserve.WonAt.Add(time.Second), *reserve.ClaimBy)
	r.Admin(http.MethodPost, "/awards/"+first.ID.String()+"/reinstate", `{"reason": "late"}`).Refused(http.StatusConflict, lottery.Conflict)
}

func TestMoreWinnersThanOneChangeCarriesAllGetAwards(t *testing.T) {
	t.Parallel()
	r := newRaffle(t, apptest.Start(t), "levels: [{level: default}], prizes: [{id: pen, total: 5001}]")
	r.upload("", "id,tickets\nann,4000\nbo,4000\n").Expect(http.StatusOK)
	r.end()

	picked := r.pick("{}").Expect(http.StatusOK)

	require.Equal(t, "picked", picked.Get("stage").Str)
	require.NotEmpty(t, picked.Get("next").Str)
	require.Len(t, r.Awards(), 5001)
	output, err := r.verify(r.proof())
	require.NoError(t, err, output)
}

func TestARaffleThatEndsBeforeItsStartIsPickedPrizeByPrize(t *testing.T) {
	t.Parallel()
	r := newRaffle(t, apptest.NewTenant(t), fmt.Sprintf("pick: by_hand, starts_at: %s, ", apptest.In(24*time.Hour))+oneEach+twoPrizes)
	r.upload("", "id\nann\nbo\n").Expect(http.StatusOK)
	r.end()

	r.pick(`{"prize": "pen"}`).Expect(http.StatusOK)
	r.pick(`{"prize": "bike"}`).Expect(http.StatusOK)

	require.ElementsMatch(t, []string{"ann", "bo"}, playersOf(r.Awards()))
}

func TestCodesStayInStockFromTheEndToTheLastPick(t *testing.T) {
	t.Parallel()
	r := newRaffle(t, apptest.Start(t), "pick: by_hand, "+oneEach+"prizes: [{id: voucher, codes: true}]")
	r.Admin(http.MethodPost, "/prizes/voucher/codes", "CODE-1111\nCODE-2222\n", "Content-Type", "text/plain").Expect(http.StatusOK)
	r.enter(1)
	r.end()

	r.Admin(http.MethodPost, "/prizes/voucher/codes/withdraw", "").Refused(http.StatusConflict, lottery.Conflict)
	r.pick("{}").Expect(http.StatusOK)

	require.EqualValues(t, 1, r.Admin(http.MethodPost, "/prizes/voucher/codes/withdraw", "").Get("withdrawn").Int())
	output, err := r.verify(r.proof())
	require.NoError(t, err, output)
}

func TestOddsAndSimulationsSayNothingUntrueOfARaffle(t *testing.T) {
	t.Parallel()
	r := newRaffle(t, apptest.NewTenant(t), oneEach+twoPrizes)
	r.enter(5)
	odds := func() apptest.Reply {
		return r.App.Call(http.MethodGet, r.Path()+"/odds", "", "").Expect(http.StatusOK)
	}

	require.NotContains(t, odds().Body, "percent")
	require.Contains(t, r.Admin(http.MethodPost, "/simulate", `{"audience": {"players": 10}}`).Expect(http.StatusUnprocessableEntity).Body, "nothing to simulate")
	r.end()
	r.pick("{}").Expect(http.StatusOK)
	require.EqualValues(t, 5, odds().Get("tickets").Int())
}

func TestVoucherCodesCountTowardARafflesUnits(t *testing.T) {
	t.Parallel()
	definition := func(mode string, pens lottery.Limit) string {
		return fmt.Sprintf("{draft: true, mode: %s, %sprizes: [{id: pen, total: %d}, {id: voucher, codes: true}]}", mode, oneEach, int64(pens))
	}
	r := apptest.NewTenant(t).Campaign(definition("raffle", lottery.MaxRaffleUnits-2))
	add := func(query, codes string) apptest.Reply {
		return r.Admin(http.MethodPost, "/prizes/voucher/codes"+query, codes, "Content-Type", "text/plain")
	}
	require.Equal(t, "entered", r.DrawWith(r.TestToken("{}"), "", "").Outcome())
	add("", "CODE-1111\nCODE-2222\n").Expect(http.StatusOK)

	add("?dry_run=true", "CODE-3333\n").Refused(http.StatusRequestEntityTooLarge, lottery.TooLarge)
	add("", "CODE-3333\n").Refused(http.StatusRequestEntityTooLarge, lottery.TooLarge)
	r.Save(definition("raffle", lottery.MaxRaffleUnits-1)).Refused(http.StatusUnprocessableEntity, lottery.Invalid)

	require.Equal(t, "entered", r.DrawWith(r.TestToken("{}"), "", "").Outcome())
	r.Save(definition("first_come", lottery.MaxRaffleUnits-2)).Expect(http.StatusOK)
	add("", "CODE-3333\n").Expect(http.StatusOK)
	r.Save(definition("raffle", lottery.MaxRaffleUnits-2)).Refused(http.StatusUnprocessableEntity, lottery.Invalid)
}

func TestStatsCountImportedEntrantsBesideThoseWhoDrew(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	party := newRaffle(t, app, "levels: [{level: default, max_draws: 1}], prizes: [{id: bike, total: 1}]")
	party.enter(2)
	party.upload("", "id,tickets\nann,3\nbob,1\ncyd,1\n").Expect(http.StatusOK)

	stats := party.Read().Stats
	require.EqualValues(t, 2, stats.Players)
	require.EqualValues(t, 3, *stats.ImportedEntrants)
	require.EqualValues(t, 3, app.Admin(http.MethodGet, "/campaigns", "").Get("items.0.stats.imported_entrants").Int())
}
