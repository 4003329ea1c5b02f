package admin_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

const (
	anyLevel = "levels: [{level: default, max_draws: unlimited}]"
	oneGift  = "mode: first_come, " + anyLevel + ", prizes: [{id: gift, total: 1}]"
	vouchers = "mode: first_come, entry_codes: true, " + anyLevel + ", prizes: [{id: gift, codes: true}]"
)

func draft(fields string) string { return "{draft: true, " + fields + "}" }

func get(app *apptest.App, path, bearer string) apptest.Reply {
	return app.Call(http.MethodGet, path, bearer, "")
}

func launch(campaign *apptest.Campaign, headers ...string) apptest.Reply {
	return campaign.Admin(http.MethodPost, "/launch", "", headers...)
}

func upload(campaign *apptest.Campaign, path, lines string) {
	campaign.Admin(http.MethodPost, path, lines, "Content-Type", "text/csv").Expect(http.StatusOK)
}

func entering(code string) string { return fmt.Sprintf(`{"entry_code": %q}`, code) }

// requireNoTestLeft waits until neither store holds anything of a test copy, in any table that names a campaign.
func requireNoTestLeft(t *testing.T, app *apptest.App) {
	t.Helper()
	database := app.DB()
	count := func(from string) (n int) {
		require.NoError(t, database.QueryRow(t.Context(), "SELECT count(*) FROM "+from).Scan(&n))
		return n
	}
	var tables []string
	require.NoError(t, database.QueryRow(t.Context(), `
		SELECT array_agg(table_name::text) FROM information_schema.columns
		WHERE column_name = 'campaign' AND data_type = 'bigint' AND table_name <> 'purges'`).Scan(&tables))
	require.Contains(t, tables, "awards")

	apptest.Eventually(t, "the test copy to go", func() bool {
		left := count("campaigns WHERE is_test(tenant)")
		for _, table := range tables {
			left += count(table + " WHERE campaign NOT IN (SELECT id FROM campaigns)")
		}
		keys, err := app.Redis("KEYS", "*~*").AsStrSlice()
		return err == nil && left+len(keys) == 0
	})
}

func TestADraftAnswersLikeACampaignThatDoesNotExist(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(draft(oneGift))
	tester := campaign.TestToken(`{"player": "alice"}`)
	award := campaign.DrawWith(tester, "", "").Expect(http.StatusOK).Get("award.id").Str
	get(app, campaign.Path(), tester).Expect(http.StatusOK)
	alice := apptest.Token("alice", "")

	routes := [][4]string{
		{http.MethodGet, "/play/shop/%s"},
		{http.MethodPost, "/v1/shop/admin/campaigns/%s/draws", apptest.BackendKey, `{"player": "alice"}`},
		{http.MethodPost, "/v1/shop/admin/campaigns/%s/grants", apptest.BackendKey, `{"player": "alice", "reference": "1", "draws": 1}`},
	}
	fill := strings.NewReplacer("{tenant}", "shop", "{id}", "%s", "{award}", award)
	for path, operations := range get(app, "/openapi.json", "").Get("paths").Map() {
		for method := range operations.Map() {
			if strings.HasPrefix(path, "/v1/{tenant}/campaigns/{id}") {
				routes = append(routes, [4]string{strings.ToUpper(method), fill.Replace(path), alice})
			}
		}
	}
	require.Greater(t, len(routes), 9)

	for _, process := range []*apptest.App{app, app.Another()} {
		for _, route := range routes {
			call := func(id string) apptest.Reply {
				return process.Call(route[0], fmt.Sprintf(route[1], id), route[2], route[3])
			}
			require.Equal(t, call("unknown").Body, call(campaign.ID).Expect(http.StatusNotFound).Body, route[1])
		}
		require.Empty(t, get(process, "/v1/shop/campaigns", "").Get("items").Array())
		require.Empty(t, get(process, "/v1/shop/me/awards", alice).Get("items").Array())
		require.Empty(t, process.Admin(http.MethodGet, "/players/awards?player=alice", "").Get("items").Array())
		get(process, "/v1/shop~"+campaign.ID+"/campaigns/"+campaign.ID, "").Expect(http.StatusNotFound)
	}
	require.Equal(t, lottery.StateDraft, campaign.Read().State)
	require.Zero(t, campaign.Read().Stats.Draws)
	require.Len(t, campaign.Admin(http.MethodGet, "/activity", "").Expect(http.StatusOK).Get("buckets").Array(), 1)
}

func TestATesterPlaysADraftWhateverItsTimesAndImports(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	const prizes = ", prizes: [{id: a, total: 1}, {id: b, codes: true}, {id: c, listed: true}]"
	for _, start := range []time.Duration{1000 * time.Hour, -1000 * time.Hour} {
		times := "starts_at: " + apptest.In(start) + ", duration: 20d, "
		campaign := app.Campaign(draft("mode: moments, " + times + anyLevel + prizes))

		won := campaign.DrawWith(campaign.TestToken(""), "", `{"count": 3}`).Expect(http.StatusOK)

		require.Equal(t, `["a","b","c"]`, won.Get("draws.#.prize.id").Raw)
		require.Equal(t, `["TEST-CODE"]`, won.Get("draws.#.award.code").Raw)
		require.Equal(t, lottery.StateDraft, campaign.Read().State)
	}
}

func TestATestTokenPlaysItsLevelOfItsDraftAndNothingElse(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	const levels = "mode: first_come, levels: [{level: default, max_draws: 1}, {level: gold, max_draws: 5}], prizes: [{id: gift, total: 9, claim: [email]}]"
	campaign, otherDraft, live := app.Campaign(draft(levels)), app.Campaign(draft(levels)), app.Campaign("{"+levels+"}")
	link := campaign.Admin(http.MethodPost, "/test-link", `{"player": "alice", "level": "gold"}`).Expect(http.StatusOK)
	token := link.Get("token").Str
	live.Draw("alice").Expect(http.StatusOK)
	otherDraft.DrawWith(otherDraft.TestToken(`{"player": "alice"}`), "", "").Expect(http.StatusOK)

	won := campaign.Via(app.Another()).DrawWith(token, "key", "").Expect(http.StatusOK)

	require.EqualValues(t, 4, won.Get("draws_left").Int())
	require.Equal(t, won.Body, campaign.DrawWith(token, "key", "").Body)
	require.Equal(t, fmt.Sprintf("[%q]", campaign.ID), get(app, "/v1/shop/me/awards", token).Get("items.#.campaign").Raw)
	for _, path := range []string{campaign.Path(), campaign.Path() + "/odds", campaign.Path() + "/winners", campaign.Path() + "/me"} {
		require.Equal(t, "no-store", get(app, path, token).Expect(http.StatusOK).Header.Get("Cache-Control"), path)
	}
	get(app, link.Get("path").Str, "").Expect(http.StatusOK)
	for _, other := range []*apptest.Campaign{otherDraft, live} {
		other.DrawWith(token, "", "").Refused(http.StatusNotFound, lottery.NotFound)
		get(app, "/play/shop/"+other.ID+"?test="+token, "").Expect(http.StatusNotFound)
	}
	get(app, "/v1/rival/me/awards", token).Refused(http.StatusUnauthorized, lottery.Unauthorized)
	campaign.DrawWith(token[:strings.LastIndex(token, ".")+1]+strings.Repeat("A", 43), "", "").Refused(http.StatusUnauthorized, lottery.Unauthorized)

	campaign.Admin(http.MethodPost, "/test-link", `{"level": "glod"}`).Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	live.Admin(http.MethodPost, "/test-link", "").Refused(http.StatusConflict, lottery.Conflict)
	app.Call(http.MethodPost, "/v1/shop/admin/campaigns/"+campaign.ID+"/test-link", apptest.SupportKey, "").Expect(http.StatusForbidden)
}

func TestStaffTryGrantsAndFulfilmentOnATest(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	const earned = "mode: first_come, levels: [{level: default, max_draws: 0}], prizes: [{id: gift, total: 1}]"
	campaign := app.Campaign(draft(earned))
	token := campaign.TestToken(`{"player": "alice"}`)
	const grant = `{"player": "alice", "reference": "order-1", "draws": 1}`

	campaign.Admin(http.MethodPost, "/grants?test=true", grant).Expect(http.StatusOK)
	award := "/awards/" + campaign.DrawWith(token, "", "").Expect(http.StatusOK).Get("award.id").Str
	app.Call(http.MethodPost, campaign.Path()+award+"/claim", token, `{"details": {"name": "Alice"}}`).Expect(http.StatusOK)

	require.Equal(t, "Alice", campaign.Admin(http.MethodPost, award+"/fulfil?test=true", "").Expect(http.StatusOK).Get("details.name").Str)
	require.EqualValues(t, 1, campaign.Admin(http.MethodGet, "?test=true", "").Get("stats.wins").Int())
	require.Empty(t, campaign.Awards())
	campaign.Admin(http.MethodPost, "/launch?test=true", "").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	output, status := app.Audit()
	require.Zero(t, status, output)

	campaign.TestToken(`{"restart": true}`)
	require.Zero(t, campaign.Admin(http.MethodGet, "?test=true", "").Expect(http.StatusOK).Get("stats.wins").Int())

	launch(campaign).Expect(http.StatusOK)
	campaign.Admin(http.MethodPost, "/grants?test=true", grant).Refused(http.StatusConflict, lottery.Conflict)
	campaign.Draw("alice").Refused(http.StatusConflict, lottery.DrawLimit)
	requireNoTestLeft(t, app)
}

func TestBlocksAndErasuresReachATest(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign("{draft: true, mode: first_come, " + anyLevel + ", prizes: [{id: gift, total: 9}]}")
	alice, bob := campaign.TestToken(`{"player": "alice"}`), campaign.TestToken(`{"player": "bob"}`)
	app.Admin(http.MethodPost, "/blocks", `{"player": "bob"}`).Expect(http.StatusNoContent)
	award := "/awards/" + campaign.DrawWith(alice, "", "").Expect(http.StatusOK).Get("award.id").Str
	app.Call(http.MethodPost, campaign.Path()+award+"/claim", alice, `{"details": {"name": "alice"}}`).Expect(http.StatusOK)

	erased := app.Admin(http.MethodPost, "/players/erase", `{"player": "alice"}`).Expect(http.StatusOK)
	app.Admin(http.MethodPost, "/blocks", `{"player": "alice"}`).Expect(http.StatusNoContent)

	require.JSONEq(t, `{"draws": 1, "awards": 1, "blocked": false}`, erased.Body)
	for _, path := range []string{award, "/draws.csv"} {
		require.NotContains(t, campaign.Admin(http.MethodGet, path+"?test=true", "").Expect(http.StatusOK).Body, "alice")
	}
	campaign.DrawWith(alice, "", "").Refused(http.StatusForbidden, lottery.Blocked)
	campaign.DrawWith(bob, "", "").Refused(http.StatusForbidden, lottery.Blocked)
	require.True(t, campaign.Admin(http.MethodGet, "/standing?test=true&player=bob", "").Get("blocked").Bool())
}

func TestADraftCanBeEditedFreelyOrDeletedAfterTestDraws(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(draft(oneGift))
	other, token := campaign.Via(app.Another()), campaign.TestToken("")
	require.Equal(t, "gift", other.DrawWith(token, "", "").Get("prize.id").Str)

	campaign.Save(draft("mode: weighted, miss_weight: 0, " + anyLevel + ", prizes: [{id: pen, total: 100, weight: 1}]")).Expect(http.StatusOK)

	replies := apptest.AtOnce(8, func(n int) apptest.Reply { return []*apptest.Campaign{campaign, other}[n%2].DrawWith(token, "", "") })
	require.Equal(t, map[string]int{"pen": 8}, replies.Count("prize.id"), replies.Outcomes())
	require.NoError(t, app.Redis("FLUSHALL").Error())
	require.EqualValues(t, 8, get(app, campaign.Path()+"/me", token).Get("draws").Int())
	for _, verb := range []string{"/pause", "/end"} {
		campaign.Admin(http.MethodPost, verb, "").Refused(http.StatusConflict, lottery.Conflict)
	}

	campaign.Admin(http.MethodDelete, "", "").Expect(http.StatusNoContent)
	campaign.Save(draft(oneGift)).Expect(http.StatusCreated)
	other.DrawWith(token, "", "").Refused(http.StatusUnauthorized, lottery.Unauthorized)
	requireNoTestLeft(t, app)
}

func TestATesterWhoReachesAPurgedCopysKeysPlaysItsSuccessor(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(draft("mode: first_come, " + anyLevel + ", prizes: [{id: gift, total: 5}]"))
	token := campaign.TestToken("")
	campaign.DrawWith(token, "", "").Expect(http.StatusOK)

	// Another process has purged the copy's row, and has yet to remove its keys.
	_, err := app.DB().Exec(t.Context(), "DELETE FROM campaigns WHERE is_test(tenant)")
	require.NoError(t, err)

	require.Equal(t, "win", campaign.DrawWith(token, "", "").Outcome())
	require.EqualValues(t, 1, get(app, campaign.Path()+"/me", token).Get("draws").Int())
	require.NotContains(t, app.Output(), "halted")
}

func TestALaunchStartsCleanWithEveryImportedCode(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(draft(vouchers))
	other, token := campaign.Via(app.Another()), campaign.TestToken(`{"player": "alice"}`)
	require.Equal(t, "win", other.DrawWith(token, "", entering("test 1")).Outcome())
	upload(campaign, "/prizes/gift/codes", "code\nVOUCHER-A\nVOUCHER-B\n")
	upload(campaign, "/entry-codes", "code\nPACK-A\nPACK-B\n")
	require.Equal(t, lottery.TestVoucher, other.DrawWith(token, "key", entering("pack-a")).Get("award.code").Str)
	require.EqualValues(t, lottery.CodeUsed, other.DrawWith(token, "", entering("PACK-A")).Outcome())
	require.EqualValues(t, lottery.CodeUnknown, other.DrawWith(token, "", entering("PACK-Z")).Outcome())
	testSeed := get(app, campaign.Path(), token).Get("seed_hash").Str
	require.NotEmpty(t, testSeed)

	campaign.Save("{" + vouchers + "}").Expect(http.StatusOK)

	other.DrawWith(token, "", entering("PACK-B")).Refused(http.StatusUnauthorized, lottery.Unauthorized)
	require.NotEqual(t, testSeed, get(app, campaign.Path(), "").Expect(http.StatusOK).Get("seed_hash").Str)
	alice := apptest.Token("alice", "")
	require.EqualValues(t, lottery.CodeUnknown, other.DrawWith(alice, "", entering("test 2")).Outcome())
	won := apptest.Replies{other.DrawWith(alice, "key", entering("PACK-A")), other.DrawWith(alice, "", entering("PACK-B"))}
	require.Equal(t, map[string]int{"VOUCHER-A": 1, "VOUCHER-B": 1}, won.Count("award.code"))
	require.EqualValues(t, 2, campaign.Read().Stats.Draws)
	require.Equal(t, "draft", campaign.Save(draft(vouchers)).Refused(http.StatusUnprocessableEntity, lottery.Invalid).Get("errors.0.field").Str)
	requireNoTestLeft(t, app)
}

func TestALaunchHappensOnceAndStartsTheClock(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(draft("mode: moments, duration: 1s, " + anyLevel + ", prizes: [{id: gift, total: 1}]"))
	other := campaign.Via(app.Another())
	campaign.Save(draft("mode: moments, duration: 1h, " + anyLevel + ", prizes: [{id: gift, total: 100000}]")).Expect(http.StatusOK)
	require.Zero(t, campaign.Read().Definition.StartsAt)
	require.Empty(t, campaign.Cache().Tokens)
	launch(campaign, "If-Match", `"1"`).Refused(http.StatusPreconditionFailed, lottery.VersionConflict)
	before := time.Now().Truncate(time.Second)

	replies := apptest.AtOnce(8, func(n int) apptest.Reply { return launch([]*apptest.Campaign{campaign, other}[n%2]) })

	require.Equal(t, map[string]int{"3": 8}, replies.Count("version"))
	require.Equal(t, `["create","edit","launch"]`, campaign.Admin(http.MethodGet, "/history", "").Get(`items.#(action!="look")#.action`).Raw)
	launched := campaign.Read().Definition
	require.WithinRange(t, launched.StartsAt, before, time.Now())
	require.Equal(t, time.Hour, launched.EndsAt.Sub(launched.StartsAt))
	apptest.Eventually(t, "a win", func() bool { return campaign.Draw("alice").Outcome() == "win" })

	campaign.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)
	proof := filepath.Join(t.TempDir(), "proof.jsonl")
	require.NoError(t, os.WriteFile(proof, []byte(campaign.Admin(http.MethodGet, "/proof", "").Expect(http.StatusOK).Body), 0o600))
	output, err := apptest.Command("verify", proof).CombinedOutput()
	require.NoError(t, err, string(output))
}

func TestALaunchThatCrashesIsWholeOrNotAtAll(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(draft(oneGift))
	token := campaign.TestToken("")
	require.Equal(t, "win", campaign.DrawWith(token, "", "").Outcome())

	// The lock holds the launch between Redis and the ledger.
	database, doomed := app.DB(), app.Another()
	lock, err := database.Begin(t.Context())
	require.NoError(t, err)
	_, err = lock.Exec(t.Context(), "LOCK versions IN SHARE MODE")
	require.NoError(t, err)
	go launch(campaign.Via(doomed))
	apptest.Eventually(t, "Redis to have the launch", func() bool {
		version, _ := app.Redis("HGET", "tombola:{shop:"+campaign.ID+"}:state", "version").ToString()
		return version == "2"
	})
	doomed.Kill()
	require.NoError(t, lock.Rollback(t.Context()))

	require.EqualValues(t, 2, launch(campaign).Expect(http.StatusOK).Get("version").Int())
	require.Equal(t, "win", campaign.Draw("alice").Outcome())
	require.Equal(t, "sold_out", campaign.Draw("bob").Outcome())
	campaign.DrawWith(token, "", "").Expect(http.StatusUnauthorized)
	requireNoTestLeft(t, app)
}

func TestADraftWhoseEndHasPassedIsNotLaunched(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(draft("ends_at: " + apptest.In(-time.Hour) + ", " + oneGift))

	require.Equal(t, "ends_at", launch(campaign).Refused(http.StatusUnprocessableEntity, lottery.Invalid).Get("errors.0.field").Str)

	require.Equal(t, "win", campaign.DrawWith(campaign.TestToken(""), "", "").Outcome())
	campaign.Save("{" + oneGift + "}").Expect(http.StatusOK)
}

func TestARafflesPickCanBeTried(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(draft("mode: raffle, pick: by_hand, duration: 7d, " + anyLevel + ", prizes: [{id: gift, codes: true}]"))
	token := campaign.TestToken("")
	require.Equal(t, "entered", campaign.DrawWith(token, "", "").Outcome())
	campaign.Admin(http.MethodPost, "/pick", "").Expect(http.StatusConflict)

	fromReal := campaign.Admin(http.MethodPost, "/entrants?test=true", `{"from": "spring", "who": "all"}`)
	require.Contains(t, fromReal.Expect(http.StatusUnprocessableEntity).Body, "holds no real players")
	campaign.Admin(http.MethodPost, "/end?test=true", "").Expect(http.StatusOK)
	campaign.Admin(http.MethodPost, "/pick?test=true", "").Expect(http.StatusOK)

	require.Equal(t, lottery.TestVoucher, get(app, "/v1/shop/me/awards", token).Get("items.0.code").Str)
	require.Equal(t, "scheduled", launch(campaign).Expect(http.StatusOK).Get("state").Str, "it waits for its codes")
	requireNoTestLeft(t, app)
}

func TestADraftIsSimulatedAndKeepsItsListedMoments(t *testing.T) {
	t.Parallel()
	start := time.Now().Add(-2 * time.Hour).UTC()
	campaign := apptest.NewTenant(t).Campaign(draft(fmt.Sprintf(
		"mode: moments, starts_at: %q, duration: 1d, %s, prizes: [{id: gift, listed: true}]", start.Format(time.RFC3339), anyLevel)))
	listed := start.Add(3 * time.Hour).Truncate(time.Second)
	campaign.Admin(http.MethodPut, "/prizes/gift/moments", listed.Format(time.RFC3339)+"\n", "Content-Type", "text/csv").Expect(http.StatusOK)
	require.Equal(t, "win", campaign.DrawWith(campaign.TestToken(""), "", "").Outcome())
	require.Positive(t, campaign.Admin(http.MethodPost, "/simulate", `{"audience": {"players": 100}}`).Expect(http.StatusOK).Get("draws").Int())

	launch(campaign).Expect(http.StatusOK)

	require.Equal(t, "lose", campaign.Draw("alice").Outcome())
	require.Equal(t, listed, campaign.Cache().Tokens[0].DueAt)
}
