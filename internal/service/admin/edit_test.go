package admin_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/http/api"
	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

func drawTimes(campaign *apptest.Campaign, n int) apptest.Replies {
	return apptest.AtOnce(n, func(n int) apptest.Reply { return campaign.Draw(apptest.Player(n)) })
}

// underLoad draws through each campaign's process for as long as during runs.
func underLoad(during func(), campaigns ...*apptest.Campaign) apptest.Replies {
	var (
		done    atomic.Bool
		players sync.WaitGroup
		replies = make([]apptest.Replies, 16)
	)
	for n := range replies {
		players.Go(func() {
			for !done.Load() {
				replies[n] = append(replies[n], campaigns[n%len(campaigns)].Draw(apptest.Player(n)))
			}
		})
	}
	func() {
		defer done.Store(true)
		during()
	}()
	players.Wait()
	return slices.Concat(replies...)
}

func TestTotalsAreTotals(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(apptest.FirstCome(10))
	remaining := func() int64 { return *campaign.Read().Stats.Prizes[0].Remaining }
	drawTimes(campaign, 3)

	campaign.Save(strings.Replace(apptest.FirstCome(10), "Gift", "Present", 1)).Expect(http.StatusOK)
	require.EqualValues(t, 7, remaining())

	refusal := campaign.Save(apptest.FirstCome(2)).Refused(http.StatusConflict, lottery.BelowAwarded)
	require.Equal(t, "prizes[0].total: 2 is below the 3 already awarded; use 3 or more", refusal.Get("detail").Str)
	require.Equal(t, "Present", campaign.Read().Definition.Prizes[0].Name)

	campaign.Save(apptest.FirstCome(3)).Expect(http.StatusOK)
	campaign.Draw("ann").Refused(http.StatusConflict, lottery.SoldOut)

	campaign.Save(apptest.FirstCome(4)).Expect(http.StatusOK)
	require.Equal(t, map[string]int{"win": 1, "sold_out": 4}, drawTimes(campaign, 5).Outcomes())
}

func TestAddingStockUnderLoadAwardsExactlyTheTotal(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(apptest.FirstCome(10))
	drawTimes(campaign, 3)

	replies := underLoad(func() {
		campaign.Save(apptest.FirstCome(15)).Expect(http.StatusOK)
		apptest.Eventually(t, "the sell-out", func() bool { return *campaign.Read().Stats.Prizes[0].Remaining == 0 })
	}, campaign)

	require.Equal(t, 12, replies.Outcomes()["win"])
	require.Len(t, campaign.Awards(), 15)
}

func TestLoweringATotalThatDrawsRaceForNeverOverAwards(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	for margin := range 12 {
		campaign := app.Campaign(apptest.FirstCome(1_000_000))

		underLoad(func() {
			reply := campaign.Save(apptest.FirstCome(int(campaign.Read().Stats.Wins) + margin*margin))
			require.Contains(t, []lottery.Code{"", lottery.BelowAwarded}, reply.Code())
		}, campaign)

		require.LessOrEqual(t, int64(len(campaign.Awards())), *campaign.Read().Stats.Prizes[0].Total)
	}
}

// It runs alone, since each edit waits for dozens of others and is refused if that takes five seconds.
func TestAHundredEditsFailNoDraw(t *testing.T) {
	app := apptest.Start(t)
	first := app.Campaign(apptest.FirstCome(1_000_000))
	second := first.Via(app.Another())

	replies := underLoad(func() {
		edits := apptest.AtOnce(100, func(n int) apptest.Reply {
			return []*apptest.Campaign{first, second}[n%2].Save(apptest.FirstCome(1_000_001 + n))
		})
		require.Len(t, edits.Count("version"), 100)
	}, first, second)

	require.Equal(t, map[string]int{"win": len(replies)}, replies.Outcomes())
	require.EqualValues(t, len(replies), first.Read().Stats.Wins)
	require.EqualValues(t, 101, first.Read().Version)
}

func TestOnlyATotalOrTheEndTouchesTheSchedule(t *testing.T) {
	t.Parallel()
	end := apptest.In(1000 * time.Hour)
	define := func(name string, totalOfA int, end string, maxDraws int) string {
		return fmt.Sprintf("{mode: moments, ends_at: %s, levels: [{level: default, max_draws: %d}], prizes: [{id: a, name: %s, total: %d}, {id: b, total: 5}]}",
			end, maxDraws, name, totalOfA)
	}
	campaign := apptest.NewTenant(t).Campaign(define("A", 5, end, 1))
	momentsOf := func(prize string) []api.Token {
		return slices.DeleteFunc(campaign.Cache().Tokens, func(token api.Token) bool { return token.Prize != prize })
	}
	a, b := momentsOf("a"), momentsOf("b")

	campaign.Save(define("Renamed", 5, end, 2)).Expect(http.StatusOK)
	require.Equal(t, a, momentsOf("a"))

	campaign.Save(define("Renamed", 8, end, 2)).Expect(http.StatusOK)
	require.Len(t, momentsOf("a"), 8)
	require.Equal(t, b, momentsOf("b"))

	campaign.Save(define("Renamed", 8, apptest.In(time.Hour), 2)).Expect(http.StatusOK)
	tokens := campaign.Cache().Tokens
	require.Len(t, tokens, 13)
	require.WithinRange(t, tokens[12].DueAt, time.Now(), time.Now().Add(time.Hour))
}

func TestNewUnitsShuffleAmongThoseLeft(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(apptest.FirstCome(200))
	campaign.DrawWith(campaign.App.Token("ann", ""), "", `{"count": 100}`).Expect(http.StatusOK)

	campaign.Save("{mode: first_come, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, total: 200}, {id: new, total: 100}]}").Expect(http.StatusOK)

	won := campaign.DrawWith(campaign.App.Token("ann", ""), "", `{"count": 100}`).Get(`draws.#(prize.id=="new")#|#`).Int()
	require.InDelta(t, 50, won, 24) // nearly seven standard deviations
}

func TestNewLimitsApplyAtOnceAndPastDrawsCount(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(apptest.FirstCome(9))
	other := campaign.Via(app.Another())
	other.Draw("ann").Expect(http.StatusOK)

	campaign.Save("{mode: first_come, levels: [{level: default, max_draws: 1}], prizes: [{id: gift, total: 9}]}").Expect(http.StatusOK)

	other.Draw("ann").Refused(http.StatusConflict, lottery.DrawLimit)
}

func TestWhatTheFirstDrawFixesIsRefusedWithTheReason(t *testing.T) {
	t.Parallel()
	const weighted = "{mode: weighted, miss_weight: 0, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, total: 9, weight: 1}]}"
	campaign := apptest.NewTenant(t).Campaign(weighted)
	campaign.Save(apptest.FirstCome(9)).Expect(http.StatusOK)
	require.Equal(t, "win", campaign.Draw("ann").Outcome())

	for field, definition := range map[string]string{
		"mode":      weighted,
		"prizes":    strings.Replace(apptest.FirstCome(9), "id: gift", "id: other", 1),
		"prizes[0]": strings.Replace(apptest.FirstCome(9), "total: 9", "codes: true", 1),
		"starts_at": strings.Replace(apptest.FirstCome(9), "{", "{starts_at: "+apptest.In(time.Hour)+", ", 1),
	} {
		refusal := campaign.Save(definition).Refused(http.StatusUnprocessableEntity, lottery.Invalid)
		require.Equal(t, field, refusal.Get("errors.0.field").Str)
	}
	campaign.Admin(http.MethodDelete, "", "").Refused(http.StatusConflict, lottery.Conflict)
	require.EqualValues(t, 2, campaign.Read().Version)
}

func TestAStaleFormIsRefused(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(apptest.FirstCome(9))
	read := campaign.Admin(http.MethodGet, "", "")
	etag := read.Header.Get("ETag")

	require.Equal(t, etag, campaign.Admin(http.MethodPut, "", read.Get("definition").Raw, "If-Match", etag).Expect(http.StatusOK).Header.Get("ETag"))
	saves := apptest.AtOnce(8, func(n int) apptest.Reply { return campaign.Save(apptest.FirstCome(10+n), "If-Match", etag) })

	require.Equal(t, map[string]int{"version_conflict": 7}, saves.Count("code"))
}

func TestOnlyOneOfTwoWhoCreateAnIDGetsIt(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	doors := []*apptest.Campaign{{App: app, ID: "spring"}, {App: app.Another(), ID: "spring"}}

	saves := apptest.AtOnce(8, func(n int) apptest.Reply { return doors[n%2].Save(apptest.FirstCome(10+n), "If-None-Match", "*") })

	require.Equal(t, map[string]int{"version_conflict": 7}, saves.Count("code"))
	require.EqualValues(t, 1, doors[0].Read().Version)
	doors[0].Save(apptest.FirstCome(5), "If-None-Match", `"1"`).Refused(http.StatusUnprocessableEntity, lottery.Invalid)
}

func TestWordingThatThePageWouldIgnoreIsRefused(t *testing.T) {
	t.Parallel()
	const worded = "{mode: first_come, " + anyLevel + ", prizes: [{id: shirt, total: 1, claim: [size]}], page: {text: {%s}}}"
	campaign := apptest.NewTenant(t).Campaign(fmt.Sprintf(worded, "lang: pl, result.win: a, left.few: b, field.size: c, field.phone: d"))

	for _, name := range []string{"result.wim", "result.win.one", "left.several", "field.sise", "missing.title"} {
		refused := campaign.Save(fmt.Sprintf(worded, name+": a")).Refused(http.StatusUnprocessableEntity, lottery.Invalid)
		require.Contains(t, refused.Get("detail").Str, name)
	}
}
