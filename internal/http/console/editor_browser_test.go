package console_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/internal/testing/apptest/browser"
)

func TestNothingTypedIsLostOrSilentlyChanged(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	d := openDesk(t, app, "/new?template=wheel")
	d.fill("id", "spring", "title", "Spring", "time_zone", "Asia/Shanghai", "starts_at", "2090-03-01", "ends_at", "02/30")

	for _, interrupt := range []func(){d.Reload, func() { d.press("#language") }, func() { d.press("#language") }} {
		interrupt()
		require.Equal(t, "02/30", d.value("ends_at"))
		d.AwaitText("#restored", "")
	}
	browser.Eval[bool](d.Tab, `fetch("/console/sign-out", {method: "POST"}).then((answer) => answer.ok)`)
	d.press("#review")
	d.AwaitText(".note", "the form was not carried out")
	d.signIn(apptest.AdminKey)
	d.press("#review")
	d.AwaitText(named("ends_at")+" + .fault", "“02/30” is not a day")
	d.Reload()
	require.Equal(t, "Spring", d.value("title"))

	d.fill("ends_at", "2090-03-07")
	d.press("#review")
	d.AwaitText("#changes", "2090-03-01 00:00 Asia/Shanghai")
	d.Reload()
	d.back()
	require.Equal(t, "2090-03-07", d.value("ends_at"))
	d.press("#review")
	d.pressTwice("#save")
	d.AwaitText("#notice", "Saved “Spring”")
	d.AwaitText("#notice", "came twice, and was carried out once")
	d.AwaitText(".title", "2090-03-01 00:00 – 2090-03-08 00:00 (Asia/Shanghai)")
	saved := (&apptest.Campaign{App: app, ID: "spring"}).Read()
	require.Equal(t, time.Date(2090, 3, 7, 16, 0, 0, 0, time.UTC), saved.Definition.EndsAt.UTC())
	require.EqualValues(t, 1, saved.Version)

	d.Reload()
	require.False(t, d.has("#notice"), "a notice shows once")
	d.visit("/new?template=wheel")
	require.Empty(t, d.value("title"), "what was saved is not offered again")
}

func TestFaultsShowAtTheirFieldInTheReadersWords(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	d := openDesk(t, app, "/new?template=wheel&lang=zh-Hans")

	d.fill("id", "spring", "prizes[0].chance", "５６％", "prizes[1].chance", "50%", "prizes[1].total", "")
	d.press("#review")
	d.AwaitText(named("prizes[1].total")+" + .fault", "请填写数量")
	d.AwaitText(named("prizes[0].chance")+" + .fault", "概率合计为 106%")
	d.AwaitText("#refusal", "奖品“小礼品” · 总量")
	require.Equal(t, "prizes[0].chance", browser.Eval[string](d.Tab, "document.activeElement.name"))
	d.CheckAccessibility()

	d.fill("prizes[1].chance", "4%", "prizes[1].total", "∞", "levels[0].day.max_draws", "", "time_zone", "", "starts_at", "2090年3月1日 9：30", "ends_at", "2090-03-02")
	d.press("#review")
	d.AwaitText(named("levels[0].max_draws")+" + .fault", "一名玩家就能抽走全部奖品")
	d.fill("levels[0].max_draws", "２")
	d.press("#review")
	d.AwaitText("#changes", "2090-03-01 09:30 UTC")

	d.fill("players", "100", "draws_per_player", "５")
	d.press("#simulate")
	require.Regexp(t, `次数已用完\s+300`, d.Text("#refusals"))
	d.press("#back")
	d.press("#review")
	require.Equal(t, "100", d.value("players"))
	d.press("#save")

	d.visit("/campaigns/spring/edit?lang=en")
	d.Click("#levels summary")
	d.fill("levels[0].day.max_draws", "1")
	d.press("#review")
	d.AwaitText(named("time_zone")+" + .fault", "need a time zone")
	d.fill("time_zone", "UTC")
	d.press("#review")
	d.press("#save")
	d.visit("/campaigns/spring/history")
	d.AwaitText(".timeline", "Level “default” · Draws a day")
	require.NotRegexp(t, `max_draws|\[`, d.Text(".timeline"))
}

func TestAConflictShowsWhoChangedWhatAndKeepsTheEdits(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	withPrizes := func(prizes string) string {
		return "{mode: first_come, levels: [{level: default, max_draws: 1}], prizes: [" + prizes + "]}"
	}
	campaign := app.Campaign(withPrizes("{id: pen, total: 5}, {id: mug, total: 5}"))
	editor := "/campaigns/" + campaign.ID + "/edit"
	d := openDesk(t, app, editor)

	d.fill("prizes[0].total", "6")
	campaign.Admin(http.MethodPost, "/pause", "").Expect(http.StatusOK)
	d.press("#review")
	require.False(t, d.has("#meanwhile"), "a pause is no conflict")
	d.press("#save")
	d.AwaitText("#notice", "It is still paused")

	d.visit(editor)
	d.fill("prizes[1].total", "7")
	d.press("#review")
	campaign.Save(withPrizes("{id: pen, total: 9}, {id: mug, total: 5}")).Expect(http.StatusOK)
	d.press("#save")
	require.Regexp(t, `(?s)ops.*Prize “pen” · Total\s+6 → 9`, d.Text("#meanwhile"))
	require.Regexp(t, `^Prize “mug” · Total\s+5 → 7$`, d.Text("#changes dl"))
	d.CheckAccessibility()
	d.press("#save")
	require.JSONEq(t, "[9, 7]", campaign.Admin(http.MethodGet, "", "").Get("definition.prizes.#.total").Raw)

	// The rows move while an edit waits in the browser.
	d.visit(editor)
	d.fill("prizes[1].total", "8")
	campaign.Save(withPrizes("{id: mug, total: 7}, {id: cap, total: 1}")).Expect(http.StatusOK)
	browser.Eval[bool](d.Tab, `(setTimeout(() => location.reload()), true)`)
	d.Text(`[name="prizes[1].total"][value="8"]`)
	d.press("#review")
	d.press("#save")
	require.JSONEq(t, "[8, 1]", campaign.Admin(http.MethodGet, "", "").Get("definition.prizes.#.total").Raw)
}
