package console_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

func requireEditorKeeps(t *testing.T, app *apptest.App, definition string) {
	t.Helper()
	admin := signIn(t, app, apptest.AdminKey)
	path := "/campaigns/" + app.Campaign(definition).ID + "/edit"

	review := admin.post(path, with(formOf(admin.get(path)), "action", "review"))

	require.Contains(t, review.text, "Nothing has changed.")
}

// It runs alone, since other tests' browsers could make so large a save outlast its deadline.
func TestTheEditorKeepsTheMostPrizes(t *testing.T) {
	prizes := make([]string, lottery.MaxPrizes)
	for i := range prizes {
		prizes[i] = fmt.Sprintf("{id: p%d, total: 1, weight: 1}", i)
	}
	requireEditorKeeps(t, apptest.NewTenant(t),
		"{mode: weighted, miss_weight: 1, levels: [{level: default, max_draws: unlimited}], prizes: ["+strings.Join(prizes, ", ")+"]}")
}

func TestTheEditorKeepsEveryFieldOfADefinition(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	for _, definition := range []string{
		`{title: "Tom & <Jerry>", mode: moments, time_zone: Asia/Kolkata, starts_at: "2090-03-01T09:00:00.123+05:30", duration: 7d,
			entry_codes: true, lose_after_sell_out: true, page: {game: box, color: "#112233", background: "#ffffff", rules: "One.\nTwo."},
			pacing: {hours: [{from: "09:00", to: "12:00"}, {from: "22:00", to: "02:00"}], respread_after: 2h,
				traffic: [1,1,1,1,1,1,1,1,1,2.5,1,1,1,1,1,1,1,1,1,1,1,1,1,0]},
			levels: [{level: default, max_draws: 0, max_wins: unlimited, win_rate: 12.5, cooldown: 90s,
				periods: [{per: month, max_wins: 4}, {per: day, max_draws: 1, max_wins: 1}]}, {level: "007"}, {level: "gold, EU"}, {level: "金，银"}],
			prizes: [{id: a, name: A, image: "https://shop.example/a.png", total: 5, levels: ["007", "gold, EU", "金，银", default], max_per_player: 1, max_per_day: 2,
				unlock_after: 3, claim_within: 7d, restock_expired: true}, {id: b, codes: true}, {id: c, listed: true}, {id: d, consolation: true, total: unlimited}]}`,
		`{mode: first_come, time_zone: America/New_York, starts_at: "2090-11-05T01:30:00-04:00", ends_at: "2090-11-05T01:30:00-05:00",
			levels: [{level: default, max_draws: unlimited}], prizes: [{id: a, total: 5}]}`,
		`{mode: raffle, pick: by_hand, public_value: Saturday's lottery, levels: [{level: default}],
			page: {game: grid, logo: "https://shop.example/l.png", terms_url: "https://shop.example/t", text: {result.win: "Hooray\n<b>"}},
			prizes: [{id: a, total: 1, description: "One.\nTwo.", url: "https://shop.example/a", shared_code: SPIN10, claim: [],
				metadata: {sku: "007", n: 12345678901234567890, list: [1, {a: <b>}]}}, {id: b, total: 1, claim: [name, "size, EU"]}]}`,
		`{mode: weighted, levels: [{level: default, max_draws: unlimited}], prizes: [{id: a, total: 5, chance: 0.000001%, pity: 90}]}`,
		`{mode: weighted, miss_weight: 0, levels: [{level: default, max_draws: unlimited}], prizes: [{id: a, total: 1000000000000, weight: 0.001}]}`,
	} {
		requireEditorKeeps(t, app, definition)
	}
}

func TestAFaultyFormIsTheVisitorsToMend(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	admin := signIn(t, app, apptest.AdminKey)

	for status, pages := range map[int][]shown{
		http.StatusBadRequest: {
			admin.do(http.MethodPost, "/new", "title=%zz"),
			admin.post("/campaigns/"+app.Campaign(apptest.FirstCome(1)).ID+"/imports", nil),
		},
		http.StatusRequestEntityTooLarge: {admin.do(http.MethodPost, "/new", strings.Repeat("a=1&", 200_000))},
	} {
		for _, page := range pages {
			require.Equal(t, status, page.status)
			require.Contains(t, page.text, "The form ")
		}
	}
}

func TestTheEditorOverwritesNobody(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	admin, campaign := signIn(t, app, apptest.AdminKey), app.Campaign(apptest.FirstCome(9))
	path := "/campaigns/" + campaign.ID + "/edit"
	form := with(formOf(admin.get(path)), "title", "Mine", "action", "save")
	campaign.Save(apptest.FirstCome(12)).Expect(http.StatusOK)

	require.Contains(t, admin.post(path, form).text, "Changed while you were editing")
	require.Contains(t, admin.post("/new", with(form, "page", "/console/new")).text, "Another campaign has this id")
	require.Contains(t, admin.post(path, with(formOf(admin.get(path)), "id", "other", "action", "save")).text, "so it cannot change")
	require.EqualValues(t, 2, campaign.Read().Version)

	campaign.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)
	require.Contains(t, admin.get(path).text, "it can no longer be changed")
}

func TestOneOfManyAdminsWhoCreateOneIDAtOnceGetsIt(t *testing.T) {
	t.Parallel()
	admin := signIn(t, apptest.Start(t), apptest.AdminKey)
	blank := admin.get("/new?template=wheel")

	pages := make([]shown, 4)
	var sent sync.WaitGroup
	for i := range pages {
		sent.Go(func() {
			pages[i] = admin.post("/new", with(formOf(blank), "id", "spring", "title", fmt.Sprint("Title ", i), "action", "save"))
		})
	}
	sent.Wait()

	refused := slices.DeleteFunc(pages, func(page shown) bool { return !strings.Contains(page.text, "Another campaign has this id") })
	require.Len(t, refused, 3)
}

func TestRowsAreAddedAndRemovedWithoutLosingWhatWasTyped(t *testing.T) {
	t.Parallel()
	admin := signIn(t, apptest.NewTenant(t), apptest.AdminKey)

	form := formOf(admin.post("/new", with(formOf(admin.get("/new?template=blank")), "prizes[0].id", "first", "action", "add prizes")))
	form = formOf(admin.post("/new", with(form, "prizes[1].id", "second", "action", "remove prizes[0].")))

	require.Equal(t, "second", form.Get("prizes[0].id"))
	require.False(t, form.Has("prizes[1].id"))
	require.Contains(t, admin.get("/new?template=blank").text, `placeholder="e.g. 7d"`, "an example does not pass for a value")
}

func TestASessionNeedsALiveKeyAndDoesNotHoldIt(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	require.Equal(t, "/console/sign-in", signIn(t, app, apptest.RivalKey).get("").path)

	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, app.URL+"/console/sign-in", strings.NewReader("tenant=shop&key="+apptest.AdminKey))
	request.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "X-Forwarded-Proto": {"https"}}
	response, err := http.DefaultTransport.RoundTrip(request)
	require.NoError(t, err)
	defer response.Body.Close()
	cookie := response.Cookies()[0]
	require.True(t, cookie.HttpOnly && cookie.Secure && cookie.SameSite == http.SameSiteLaxMode)
	require.NotContains(t, cookie.Value, apptest.AdminKey)
	app.Call(http.MethodGet, "/v1/shop/admin/campaigns", cookie.Value, "").Refused(http.StatusUnauthorized, lottery.Unauthorized)

	support := signIn(t, app, apptest.SupportKey)
	require.Equal(t, "/console", support.get("").path)
	app.WriteConfig(strings.Replace(app.Text(), apptest.SupportKey, apptest.SupportKey+"-rotated", 1))
	apptest.Eventually(t, "the session to end", func() bool { return support.get("").path == "/console/sign-in" })
}

func TestAnotherSiteAndALesserRoleChangeNothing(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(apptest.FirstCome(9))
	path, support := "/campaigns/"+campaign.ID, signIn(t, app, apptest.SupportKey)

	forged := signIn(t, app, apptest.AdminKey).post(path+"/do/end", nil, "Sec-Fetch-Site", "cross-site", "Origin", "https://elsewhere.example")

	require.Contains(t, support.post(path+"/do/end", nil).text, "Your role may not do this")
	for _, refused := range []shown{forged, support.get(path + "/edit"), support.upload(campaign.ID, "codes a", "A"), support.get(path + "/cache"), support.get(path + "/files/cache")} {
		require.Equal(t, http.StatusForbidden, refused.status)
	}
	require.NotContains(t, support.get(path).text, "/cache")
	require.Equal(t, lottery.StateRunning, campaign.Read().State)
}

func TestSignOutEndsTheSessionOnEveryProcess(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	admin, other := signIn(t, app, apptest.AdminKey), app.Another()
	address, _ := url.Parse(app.URL + "/console")
	copied := admin.client.Jar.Cookies(address)[0].String()
	thief := &visitor{t, other, &http.Client{}}
	require.Equal(t, "/console", thief.do(http.MethodGet, "", "", "Cookie", copied).path)

	admin.post("/sign-out", nil)

	require.Equal(t, "/console/sign-in", thief.do(http.MethodGet, "", "", "Cookie", copied).path)
}

func TestSignInLeadsOnlyToTheConsole(t *testing.T) {
	t.Parallel()
	admin := signIn(t, apptest.Start(t), apptest.AdminKey)

	for next, reached := range map[string]string{
		"/console/players?player=ann": "/players?player=ann", "/consolex": "", "/docs": "", "//127.0.0.1:1/": "", "http://127.0.0.1:1/console/new": "/new",
	} {
		require.Equal(t, reached, admin.post("/sign-in", url.Values{"tenant": {"shop"}, "key": {apptest.AdminKey}, "next": {next}}).address, next)
	}
}

func TestAFormSentToManyProcessesAtOnceIsCarriedOutOnce(t *testing.T) {
	t.Parallel()
	app := apptest.StartWith(t, loopbackHooks)
	admin := signIn(t, app, apptest.AdminKey)
	senders := []*visitor{admin, admin.via(app.Another())}
	form := with(formOf(admin.get("/webhooks")), "url", receiver(t, http.StatusOK))

	pages := make([]shown, 6)
	var sending sync.WaitGroup
	for n := range pages {
		sending.Go(func() { pages[n] = senders[n%2].post("/webhooks", form) })
	}
	sending.Wait()

	require.Len(t, app.Admin(http.MethodGet, "/webhooks", "").Get("items").Array(), 1)
	for _, page := range pages {
		require.Equal(t, pages[0].address, page.address)
		require.Contains(t, page.text, "whsec_")
	}
	admin.post("/webhooks", with(form, "url", form.Get("url")+"/other"))
	require.Len(t, app.Admin(http.MethodGet, "/webhooks", "").Get("items").Array(), 2, "a changed form is a new one")
	require.NotContains(t, signIn(t, app, apptest.SupportKey).get("?"+strings.Split(pages[0].address, "&")[1]).text, "whsec_")
}

func TestAFileOfManyPartsIsPreviewedOnOneProcessAndImportedOnAnother(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign("{mode: first_come, levels: [{level: default, max_draws: unlimited}], prizes: [{id: voucher, codes: true}]}")
	admin, path := signIn(t, app, apptest.AdminKey), "/campaigns/"+campaign.ID
	var file strings.Builder
	for n := range 6000 {
		fmt.Fprintf(&file, "%s-%06d\n", strings.Repeat("X", 200), n*7919%100_003)
	}

	preview := formOf(admin.upload(campaign.ID, "codes voucher", file.String()))
	require.Equal(t, "2", preview.Get("parts"))
	require.Zero(t, *campaign.Read().Stats.Prizes[0].Total)
	require.Contains(t, admin.via(app.Another()).post(path+"/imports/confirm", preview).text, "Imported 6,000 from codes.csv")
	require.Contains(t, admin.post(path+"/imports/confirm", with(preview, "form", "another")).text, "has been imported already")

	code := campaign.Draw("张三").Get("award.code").Str
	require.Contains(t, admin.get("/players?player="+url.QueryEscape("张三")).text, "<code>"+code+"</code>")
	require.Contains(t, admin.get(path+"/files/awards.csv").text, "张三")
}

func TestAFileIsRefusedInTheReadersLanguage(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	admin := signIn(t, app, apptest.AdminKey)
	campaign := app.Campaign(`{mode: first_come, levels: [{level: default, max_draws: 1}], prizes: [{id: a, codes: true}]}`)
	admin.get("?lang=zh")

	for file, want := range map[string]string{
		"code\n0123\n#N/A\n":     "第 3 行“#N/A”无法导入：这是出错或未计算的公式",
		"code\n1.2345E+19\n":     "该数字已被表格软件舍入或改写",
		"code,note\nAB12,\"open": "引号没有闭合",
		"%PDF-1.7\n":             "第 1 行无法导入：该文件不是列表",
	} {
		page := admin.upload(campaign.ID, "codes a", file)

		require.Contains(t, page.text, want)
		require.NotContains(t, page.text, `<small lang="en">`)
	}
}

func TestAPurgeNeedsTheCampaignsID(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	admin, campaign := signIn(t, app, apptest.AdminKey), app.Campaign(apptest.FirstCome(1))
	campaign.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)
	path := "/campaigns/" + campaign.ID

	require.Contains(t, admin.post(path+"/purge", with(formOf(admin.get(path)), "confirm", "yes")).text, `class="fault">This is not the campaign`)
	require.Contains(t, admin.post(path+"/purge", with(formOf(admin.get(path)), "confirm", campaign.ID)).text, "for good")
	campaign.Admin(http.MethodGet, "", "").Expect(http.StatusNotFound)
	again := with(formOf(admin.get("/new?template=wheel&lang=zh")), "id", campaign.ID, "action", "save")
	require.Contains(t, admin.post("/new", again).text, `class="fault">使用该标识的活动已被永久删除`)
}

func TestTheStageMasksIDsUnlessAsked(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	admin := signIn(t, app, apptest.AdminKey)
	raffle := app.Campaign(`{mode: raffle, pick: by_hand, levels: [{level: default, max_draws: 1}], prizes: [{id: a, total: 3}]}`)
	for _, player := range []string{"alice.ng@example.com", "13800138000", "张伟"} {
		raffle.Draw(player).Expect(http.StatusOK)
	}
	raffle.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)
	path := "/campaigns/" + raffle.ID

	whole := admin.post(path+"/pick", formOf(admin.get(path+"/stage?ids=whole"))).text
	masked := admin.get(path + "/stage?revealed=true").text

	for id, mask := range map[string]string{"alice.ng@example.com": "al***ng", "13800138000": "138***000", "张伟": "***"} {
		require.Contains(t, whole, "<b>"+id+"</b>")
		require.Contains(t, masked, "<b>"+mask+"</b>")
		require.NotContains(t, masked, id)
	}
}

func TestADraftShowsWhatItsTestersWon(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	admin := signIn(t, app, apptest.AdminKey)
	draft := app.Campaign(`{draft: true, mode: first_come, levels: [{level: default, max_draws: 1}], prizes: [{id: pot, name: Teapot, total: 5}]}`)
	draft.DrawWith(draft.Admin(http.MethodPost, "/test-link", `{"player": "tess"}`).Get("token").Str, "", "").Expect(http.StatusOK)
	path := "/campaigns/" + draft.ID

	require.Contains(t, admin.get(path+"/tests").text, "<td>Teapot</td><td>tess</td>")
	require.Contains(t, admin.get(path+"/files/draws.csv?test=true").text, "tess")
}

func TestTheListSaysWhenEachCampaignEnds(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	const rest = `mode: first_come, levels: [{level: default, max_draws: 1}], prizes: [{id: pot, total: 5}]}`
	app.Campaign(`{draft: true, duration: 14d, ` + rest)
	app.Campaign(`{ends_at: 2099-05-01T00:00:00Z, ` + rest)
	endedAt := app.Campaign(`{ends_at: 2098-05-01T00:00:00Z, `+rest).Admin(http.MethodPost, "/end", "").Get("ended_at").Time()

	list := signIn(t, app, apptest.AdminKey).get("").text

	require.Contains(t, list, "from its launch – for 14d (UTC)")
	require.Contains(t, list, "– <time>2099-05-01 00:00</time> (UTC)")
	require.Contains(t, list, "– <time>"+endedAt.Format("2006-01-02 15:04")+"</time> (UTC)")
	require.NotContains(t, list, "2098")
}

func TestEveryErrorIsAPage(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	admin, path := signIn(t, app, apptest.AdminKey), "/campaigns/"+app.Campaign(apptest.FirstCome(1)).ID

	for _, page := range []shown{
		admin.get("/nowhere"), admin.get("/campaigns/none"), admin.get(path + "/do/pause"), admin.get(path + "/files/losers.csv"),
		admin.get(path + "/files/none"), admin.get(path + "/awards/nonsense"), admin.get(path + "/awards?status=lost"), admin.post(path, nil),
	} {
		require.GreaterOrEqual(t, page.status, http.StatusBadRequest, page.address)
		require.Contains(t, page.text, "<h1>That did not work</h1>", page.address)
	}
}

func TestEveryTemplateIsACampaignOnceItHasAnID(t *testing.T) {
	t.Parallel()
	admin := signIn(t, apptest.NewTenant(t), apptest.AdminKey)

	for _, name := range []string{"wheel", "instant", "on_pack", "giveaway", "raffle"} {
		saved := admin.post("/new", with(formOf(admin.get("/new?template="+name)), "id", name, "action", "save"))

		require.Equal(t, "/console/campaigns/"+name, saved.path)
	}
}
