package play_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/apptest"
	"tombola/internal/apptest/browser"
)

// With TOMBOLA_TEST_SCREENSHOTS set, this test also saves a picture of all that it sees.
func TestPageFitsEveryScreenInEveryLanguage(t *testing.T) {
	app, tab := apptest.Start(t), calmTab(t)
	define := func(title, page, prizes string) *apptest.Campaign {
		return app.Campaign(fmt.Sprintf(`{title: %q, page: {%s}, mode: weighted, miss_weight: 0.001, ends_at: %s,
			levels: [{level: default, max_draws: 5}], prizes: %s}`, title, page, apptest.In(80*time.Hour), prizes))
	}
	const prizes = `[{id: a, name: Headphones, total: 100, weight: 1, pity: 50}, {id: b, name: Tote bag, total: 5000, weight: 9},
		{id: c, name: Free shipping, total: 100000, weight: 30}]`
	campaigns := map[string]*apptest.Campaign{
		"wheel":   define("Spring lucky wheel", `game: wheel, rules: "Open to members over 18.\nPrizes cannot be swapped for cash."`, prizes),
		"scratch": define("Instant win", `game: scratch, color: "#ffc83d", background: "#06352f"`, prizes),
		"box":     define("Welcome gift", `game: box, color: "#e0364f", background: "#fff4ec"`, prizes),
		"crowded": define("新春会员感恩回馈幸运大转盘", `color: "#ffd34d", background: "#b3121f"`, manyPrizes(200, "限量版无线降噪耳机礼盒")),
		"single":  define(strings.Repeat("Long", 12), `color: "#ffffff", background: "#777777"`, manyPrizes(1, strings.Repeat("Wide", 20))),
	}
	for name, campaign := range campaigns {
		for n := range 3 {
			campaign.Draw(apptest.Player(n)).Expect(http.StatusOK)
		}
		for _, lang := range []string{"en", "zh"} {
			look := func(state string) {
				for width, screen := range map[string]browser.Screen{"phone": browser.Phone, "desktop": browser.Desktop} {
					tab.Resize(screen)
					require.Empty(t, browser.Eval[[]string](tab, `[...document.querySelectorAll("h1, h2, p, li, button, input")]
						.filter((e) => e.getBoundingClientRect().right > innerWidth).map((e) => e.outerHTML)`), name)
					tab.Screenshot(strings.Join([]string{name, state, lang, width}, "-"))
				}
			}
			tab.Open(pageURL(campaign) + "?lang=" + lang + "#token=" + apptest.Token(name+lang, ""))
			tab.Text("#left b")
			tab.Text("#prizes li")
			look("ready")
			tab.Click(ready)
			if name == "scratch" {
				tab.Text(".card.armed")
				look("covered")
				tab.Click(ready)
			}
			tab.Text("#result-name")
			look("result")
			tab.Click("#result-close")
			tab.Text(ready)
		}
	}
}
