package play_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/internal/testing/apptest/browser"
)

// underPointer is the label of the slice at the top of the wheel.
const underPointer = `[...document.querySelectorAll(".slice")]
	.sort((a, b) => a.firstChild.getBoundingClientRect().y - b.firstChild.getBoundingClientRect().y)[0].querySelector(".name").lastChild.data`

func manyPrizes(count int, name string) string {
	prizes := make([]string, count)
	for i := range prizes {
		prizes[i] = fmt.Sprintf(`{id: p%d, name: "%s %[1]d", total: 10, weight: 1}`, i, name)
	}
	return "[" + strings.Join(prizes, ", ") + "]"
}

func TestEachGameIsPlayedWonAndClaimed(t *testing.T) {
	t.Parallel()
	app, tab := apptest.NewTenant(t), browser.Start(t)
	for _, game := range []string{"wheel", "grid", "scratch", "box"} {
		campaign := app.Campaign(sureWin(game))
		tab.Open(linkFor(campaign, game+"-player"))
		tab.AwaitText("#left", "3 draws left")

		tap(tab, ready)
		if game == "scratch" {
			scratchOff(tab)
		}
		tab.AwaitText("#result-name", "Teapot")
		tap(tab, "#result-claim")
		giveAddress(tab)
		tap(tab, "#claim-send")

		tab.AwaitText("#awards", "Claimed")
		tab.AwaitText("#left", "2 draws left")
		award := campaign.Admin(http.MethodGet, "/awards/"+campaign.Awards()[0].ID.String(), "")
		require.JSONEq(t, `{"name": "Ann Example", "phone": "555 0100", "address": "1 High Street"}`, award.Get("details").Raw)
	}
}

func TestWheelAndGridStopOnTheResult(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	inEachEngine(t, func(t *testing.T, tab *browser.Tab) {
		for game, chosen := range map[string]string{"wheel": underPointer, "grid": `document.querySelector(".lit .name").lastChild.data`} {
			for _, count := range []int{1, 4, 200} {
				campaign := app.Campaign(fmt.Sprintf(`{mode: weighted, miss_weight: 1, page: {game: %s}, levels: [{level: default, max_draws: unlimited}], prizes: %s}`,
					game, manyPrizes(count, "Prize")))
				tab.Open(linkFor(campaign, "ann"))
				tap(tab, ready)
				require.Equal(t, tab.Text("#result-name"), browser.Eval[string](tab, chosen))
			}
		}
	})
}

func TestNoTwoPrizesReadTheSame(t *testing.T) {
	t.Parallel()
	app, tab := apptest.NewTenant(t), calmTab(t)
	tab.Resize(browser.SmallPhone)
	for _, game := range []string{"wheel", "grid"} {
		open := func(prizes string) {
			tab.Open(pageURL(app.Campaign(fmt.Sprintf(`{mode: first_come, page: {game: %s}, levels: [{level: default, max_draws: 1}], prizes: %s}`,
				game, strings.ReplaceAll(prizes, ", weight: 1", "")))))
		}
		open(manyPrizes(12, "Limited edition wireless noise-cancelling headphones, colour"))
		tab.AwaitText("#game", "1. Limited")
		tab.AwaitText("#game", "2. Limited")
		tab.AwaitText("#prizes", "2. Limited edition wireless noise-cancelling headphones, colour 1")

		open(manyPrizes(12, "Pen"))
		require.NotContains(t, tab.AwaitText("#game", "Pen 1"), "2.", "whole names need no numbers")
	}
}

func TestSeveralDrawsShowWhatWasMade(t *testing.T) {
	t.Parallel()
	campaign, tab := apptest.NewTenant(t).Campaign(`{mode: first_come, levels: [{level: default, max_draws: 14, max_wins: 12}],
		prizes: [{id: p, name: Points, total: 99, claim: []}]}`), calmTab(t)
	tab.Open(linkFor(campaign, "ann"))

	tab.AwaitText("#several", "Draw 10 at once")
	tap(tab, "#several")
	tab.AwaitText("#result-count", "Draws made: 10. Prizes: 10.")
	require.False(t, has(tab, "#result-stopped") || has(tab, "#result-claim"))
	tap(tab, "#result-close")

	tab.AwaitText("#several", "Draw 4 at once")
	tap(tab, "#several")
	tab.AwaitText("#result-count", "Draws made: 2.")
	tab.AwaitText("#result-stopped", "The other 2 could not be made")
	look(t, tab, "several")
	tap(tab, "#result-close")

	tab.AwaitText("#status", "as many prizes as one player may")
	require.Equal(t, 12, browser.Eval[int](tab, `document.querySelectorAll("#awards li").length`))
	require.Equal(t, 12, spent(campaign, "ann"))
}

func TestWheelShowsAMissOnlyIfADrawCanLose(t *testing.T) {
	t.Parallel()
	app, tab := apptest.NewTenant(t), calmTab(t)
	for rate, canLose := range map[int]bool{100: false, 50: true} {
		tab.Open(pageURL(app.Campaign(fmt.Sprintf(`{mode: first_come, levels: [{level: default, max_draws: unlimited, win_rate: %d}], prizes: [{id: tea, total: 9}]}`, rate))))
		require.Equal(t, canLose, strings.Contains(tab.AwaitText(".disc", "tea"), "Not this time"))
	}
}

func TestCardIsPlayedByKeyboardAlone(t *testing.T) {
	t.Parallel()
	app, tab := apptest.NewTenant(t), calmTab(t)
	tab.Open(linkFor(app.Campaign(sureWin("scratch")), "ann"))
	tab.Text(ready)

	tab.Do(chromedp.KeyEvent(kb.Tab + kb.Tab + kb.Enter))
	tab.AwaitText(":focus", "Reveal it")
	tab.Do(chromedp.KeyEvent(kb.Enter))
	tab.AwaitText(":focus", "Claim my prize")
	tab.Do(chromedp.KeyEvent(kb.Tab + kb.Tab))
	tab.AwaitText(":focus", "Claim my prize")
	tab.Do(chromedp.KeyEvent(kb.Escape))

	tab.AwaitText(":focus", "Get a card")
}

func TestMarkupInACampaignStaysText(t *testing.T) {
	t.Parallel()
	const markup = `</script><script>alert(1)</script><img src=x>`
	app, tab := apptest.NewTenant(t), calmTab(t)
	campaign := app.Campaign(fmt.Sprintf(`{mode: first_come, title: %q, page: {rules: %[1]q}, levels: [{level: default, max_draws: unlimited}],
		prizes: [{id: p, name: %[1]q, total: 9}]}`, markup))
	campaign.Draw("bob").Expect(http.StatusOK)

	tab.Open(linkFor(campaign, "ann"))
	tap(tab, ready)

	for _, place := range []string{"#result-name", "h1", "#terms", ".slice", "#prizes", "#awards", "#winners"} {
		tab.AwaitText(place, markup)
	}
	require.Zero(t, browser.Eval[int](tab, `document.querySelectorAll("body script, img").length`))
}

func TestEntryCodeWinsAVoucherThatIsClaimedBeforeItsDeadline(t *testing.T) {
	t.Parallel()
	inEachEngine(t, func(t *testing.T, tab *browser.Tab) {
		campaign := vouchersForEntryCodes(apptest.NewTenant(t), "7781")
		tab.Open(linkFor(campaign, "ann"))

		tap(tab, ready)
		tab.AwaitText("#status", "Type your entry code")
		tab.Type("#entry-code", "CAP-0000"+kb.Enter)
		tab.AwaitText("#status", "We do not know that code")
		tab.Type("#entry-code", "CAP-7781"+kb.Enter)
		tab.AwaitText("#result .voucher code", "007781")
		tab.AwaitText("#result .deadline", "Claim by")
		tab.AwaitText("#awards .deadline", "Claim by")
		tap(tab, "#result-claim")

		tab.AwaitText("#claim-done", "007781")
		require.EqualValues(t, "claimed", campaign.Awards()[0].Status)
	})
}

func TestVoucherCanBeCopied(t *testing.T) {
	t.Parallel()
	campaign, tab := vouchersForEntryCodes(apptest.NewTenant(t), "7781"), calmTab(t)
	tab.BeforeEachPage(`navigator.clipboard.writeText = async (text) => { window.copied = text }`)
	tab.Open(linkFor(campaign, "ann"))
	tab.Text(ready)
	tab.Type("#entry-code", "CAP-7781"+kb.Enter)

	tap(tab, "#result .copy")

	tab.AwaitText("#result .copy", "Copied")
	require.Equal(t, "007781", browser.Eval[string](tab, "copied"))
}

func TestWrongEntryCodesAreExplainedInViewAndEndInACountdown(t *testing.T) {
	t.Parallel()
	campaign, tab := vouchersForEntryCodes(apptest.NewTenant(t), "7781"), calmTab(t)
	tab.Resize(browser.SmallPhone)
	tab.Open(linkFor(campaign, "ann"))
	tab.Text(ready)
	const statusIsInView = `document.querySelector("#status").getBoundingClientRect().bottom <= innerHeight + 1`

	tab.Type("#entry-code", "wrong"+kb.Enter)
	tab.AwaitText("#status", "We do not know that code")
	require.True(t, browser.Eval[bool](tab, statusIsInView))

	for n := range 9 {
		campaign.DrawWith(campaign.App.Token("ann", ""), "", fmt.Sprintf(`{"entry_code": "wrong%d"}`, n)).Expect(http.StatusUnprocessableEntity)
	}
	tap(tab, ready)
	tab.AwaitText("#play", "Try again in 00:14:")
	tab.AwaitText("#status", "Too many tries")
	require.True(t, browser.Eval[bool](tab, statusIsInView))
	look(t, tab, "locked")
}

func TestClosedGameSaysWhy(t *testing.T) {
	t.Parallel()
	app, tab := apptest.NewTenant(t), calmTab(t)
	for words, definition := range map[string]string{
		"has not started":       `starts_at: ` + apptest.In(time.Hour) + `, levels: [{level: default, max_draws: unlimited}]`,
		"no draws yet":          `levels: [{level: default, max_draws: 0}, {level: gold, max_draws: 1}]`,
		"your membership level": `levels: [{level: gold, max_draws: unlimited}]`,
	} {
		tab.Open(linkFor(app.Campaign(`{mode: first_come, prizes: [{id: p, total: 9}], `+definition+`}`), "ann"))
		tab.AwaitText("#status", words)
		tab.Text(`#play[aria-disabled="true"]`)
		look(t, tab, "closed", words)
	}

	campaign := app.Campaign(apptest.FirstCome(1))
	tab.Open(linkFor(campaign, "ann"))
	tab.AwaitText("#prizes", "100% chance")
	campaign.Draw("bob").Expect(http.StatusOK)
	tap(tab, ready)
	tab.AwaitText("#status", "No prizes are left")
	require.False(t, has(tab, "#left"), "draws that cannot be used are not counted")
	look(t, tab, "closed", "sold out")

	for _, step := range [][2]string{{"/pause", "is paused"}, {"/end", "has ended"}} {
		campaign.Admin(http.MethodPost, step[0], "").Expect(http.StatusOK)
		tab.Reload()
		tab.AwaitText("#status", step[1])
		look(t, tab, "closed", step[1])
	}
	tap(tab, "#language")
	tab.AwaitText("#status", "活动已结束")
}
