package audit_test

import (
	"fmt"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
	"tombola/store/checkpoint"
	"tombola/store/ledger"
)

// backUp copies the service's database, and returns a function that puts the copy in its place while the service runs.
func backUp(t *testing.T, service *apptest.App) (restore func()) {
	target, err := pgx.ParseConfig(service.PostgresURL)
	require.NoError(t, err)
	name := target.Database
	target.Database = "postgres"
	run := func(statements ...string) {
		conn, err := pgx.ConnectConfig(t.Context(), target)
		require.NoError(t, err)
		defer conn.Close(t.Context())
		for _, statement := range append([]string{
			"ALTER DATABASE DB ALLOW_CONNECTIONS false",
			"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = 'DB'",
		}, statements...) {
			_, err := conn.Exec(t.Context(), strings.ReplaceAll(statement, "DB", name))
			require.NoError(t, err)
		}
		killed := time.Now()
		apptest.Eventually(t, "the service to reconnect", func() bool {
			if time.Since(killed) <= time.Second {
				return false // until then, a pool lends a dead connection without a ping
			}
			back := apptest.AtOnce(40, func(int) apptest.Reply { return service.Admin(http.MethodGet, "/campaigns", "") })
			return back.Outcomes()[""] == len(back) && service.Call(http.MethodGet, "/readyz", "", "").Status == http.StatusOK
		})
	}
	run("CREATE DATABASE DB_backup TEMPLATE DB", "ALTER DATABASE DB ALLOW_CONNECTIONS true")
	return func() { run("DROP DATABASE DB WITH (FORCE)", "ALTER DATABASE DB_backup RENAME TO DB") }
}

func awaitHalt(t *testing.T, campaign *apptest.Campaign) {
	apptest.Eventually(t, "the halt", func() bool { return campaign.Read().State == lottery.StateHalted })
}

func limited(title string, total int) string {
	return fmt.Sprintf("{id: spring, title: %s, mode: first_come, levels: [{level: default, max_draws: 20}], prizes: [{id: gift, total: %d}]}", title, total)
}

func drawAll(campaign *apptest.Campaign, n int, crowd string) apptest.Replies {
	return apptest.AtOnce(n, func(n int) apptest.Reply { return campaign.Draw(crowd + apptest.Player(n)) })
}

func TestARestoredLedgerHaltsItsCampaignUntilItIsSettled(t *testing.T) {
	t.Parallel()
	service := apptest.StartWith(t, apptest.Config{Settings: apptest.WithMetrics, Shop: "    campaigns: [" + limited("Before", 1500) + "]"})
	campaign, bystander := &apptest.Campaign{App: service, ID: "spring"}, service.Campaign(apptest.FirstCome(5))
	kept := campaign.DrawKeyed("ann", "kept").Expect(http.StatusOK)
	restore := backUp(t, service)
	campaign.Save(limited("After", 1230)).Expect(http.StatusOK)
	for n := range 19 { // enough for her keys to spill from her record
		campaign.DrawKeyed("ann", fmt.Sprint(n)).Expect(http.StatusOK)
	}
	require.Equal(t, map[string]int{"win": 1200}, drawAll(campaign, 1200, "lost").Outcomes())
	grant(campaign, "bob", "order-1").Expect(http.StatusOK)

	restore()

	awaitHalt(t, campaign)
	restarted := service.Another()
	service.Signal(syscall.SIGHUP)
	for _, through := range []*apptest.App{service, restarted} {
		campaign.Via(through).Draw("cat").Refused(http.StatusServiceUnavailable, lottery.Unavailable)
		require.Contains(t, campaign.Via(through).Read().Notice, "tombola audit --repair")
		bystander.Via(through).Draw("cat").Expect(http.StatusOK)
	}
	require.Positive(t, service.Metrics()[`tombola_campaign_halted{campaign="spring",tenant="shop"}`])
	require.Contains(t, audited(t, service, 1), "shop/spring: [halted]")

	output := audited(t, service, 0, "--repair")

	require.Contains(t, output, "lost 1219 draws and 1 change,")
	require.Contains(t, output, "1219 award rows of gift (units 2 to 1220)")
	for _, rebuilt := range []bool{false, true} {
		if rebuilt {
			service.Redis("FLUSHALL")
			bystander.Me("cat").Expect(http.StatusOK) // or the audit may see it before the sweep does
		}
		require.Equal(t, "After", campaign.Read().Definition.Title)
		campaign.Draw("ann").Refused(http.StatusConflict, lottery.DrawLimit)
		require.Equal(t, kept.Get("award").Raw, campaign.DrawKeyed("ann", "kept").Get("award").Raw)
		campaign.DrawKeyed("ann", "0").Refused(http.StatusConflict, lottery.AwardLost)
		grant(campaign, "bob", "order-1").Expect(http.StatusOK)
		require.EqualValues(t, 1, campaign.Me("bob").Get("granted").Int())
		require.EqualValues(t, 1, campaign.Me("lost"+apptest.Player(1199)).Get("wins").Int())
		audited(t, service, 0)
	}
	require.Equal(t, map[string]int{"win": 10, "sold_out": 20}, drawAll(campaign.Via(restarted), 30, "late").Outcomes())
	require.Len(t, campaign.Awards(), 11)
	audited(t, service, 0)
}

func TestASettlementGivesNoCodeTwice(t *testing.T) {
	t.Parallel()
	service := apptest.Start(t)
	outrun, partly, withdrawn := service.Campaign(vouchers), service.Campaign(vouchers), service.Campaign(vouchers)
	draws := map[*apptest.Campaign]int{outrun: 8, partly: 2, withdrawn: 2}
	for campaign := range draws {
		importCodes(campaign, 5, "A")
	}
	restore := backUp(t, service)
	withdrawn.Admin(http.MethodPost, "/prizes/gift/codes/withdraw", "").Expect(http.StatusOK)
	given := map[*apptest.Campaign]map[string]int{}
	for campaign, n := range draws {
		importCodes(campaign, 5, "B")
		given[campaign] = drawAll(campaign, n, "lost").Count("award.code")
		campaign.Admin(http.MethodPost, "/pause", "").Expect(http.StatusOK)
	}
	restore()

	output := audited(t, service, 0, "--repair")

	require.Contains(t, output, outrun.ID+": lost: 3 codes of gift")
	require.Contains(t, output, partly.ID+": withheld: 5 units of gift")
	for campaign, left := range map[*apptest.Campaign]int{outrun: 0, partly: 3, withdrawn: 0} {
		campaign.Draw("ann").Refused(http.StatusConflict, lottery.Paused)
		campaign.Admin(http.MethodPost, "/resume", "").Expect(http.StatusOK)
		importCodes(campaign, 4, "C")
		codes := drawAll(campaign, 12, "late").Count("award.code")
		require.Len(t, codes, left+4)
		for code := range codes {
			require.NotContains(t, given[campaign], code)
		}
	}
	audited(t, service, 0)
}

func TestASettlementWithdrawsTheCodesOfEachPrize(t *testing.T) {
	t.Parallel()
	service := apptest.Start(t)
	campaign := service.Campaign(`{mode: first_come, levels: [{level: default, max_draws: 1}, {level: member, max_draws: 2}, {level: vip, max_draws: 1}],
		prizes: [{id: gold, codes: true, levels: [member]}, {id: silver, codes: true, levels: [default]}, {id: ruby, codes: true, levels: [vip]}]}`)
	codeFor := func(level string) string {
		return campaign.DrawWith(apptest.Token(level, level), "", "").Get("award.code").Str
	}
	add := func(prize string, codes ...string) {
		campaign.Admin(http.MethodPost, "/prizes/"+prize+"/codes", strings.Join(codes, "\n"), "Content-Type", "text/plain").Expect(http.StatusOK)
	}
	add("gold", "GOLD-1", "GOLD-2")
	add("silver", "SILVER-1", "SILVER-2")
	add("silver", "SILVER-3", "SILVER-4")
	add("ruby", "RUBY-1")
	require.Equal(t, "GOLD-1", codeFor("member"))
	campaign.DrawKeyed("ann", "kept").Expect(http.StatusOK)
	restore := backUp(t, service)
	campaign.Admin(http.MethodPost, "/prizes/gold/codes/withdraw", "").Expect(http.StatusOK)
	require.Equal(t, map[string]int{"SILVER-2": 1, "SILVER-3": 1}, drawAll(campaign, 2, "lost").Count("award.code"))
	campaign.Admin(http.MethodPost, "/prizes/silver/codes/withdraw", "").Expect(http.StatusOK)
	restore()

	audited(t, service, 0, "--repair")

	require.Equal(t, "SILVER-1", campaign.DrawKeyed("ann", "kept").Get("award.code").Str)
	add("gold", "GOLD-3")
	add("silver", "SILVER-5")
	require.Equal(t, "GOLD-3", codeFor("member"))
	require.Equal(t, map[string]int{"SILVER-5": 1}, drawAll(campaign, 5, "late").Count("award.code"))
	require.Equal(t, "RUBY-1", codeFor("vip"))
	audited(t, service, 0)
}

func TestACampaignThatTheBackupLacksComesBackFromRedis(t *testing.T) {
	t.Parallel()
	service := apptest.Start(t)
	restore := backUp(t, service)
	config := service.Config
	config.Shop = "    campaigns: [" + limited("Spring", 25) + "]"
	creator := apptest.StartWith(t, config)
	fromFile, fromAPI := &apptest.Campaign{App: service, ID: "spring"}, service.Campaign(strings.Replace(limited("Other", 25), "id: spring, ", "", 1))
	for _, campaign := range []*apptest.Campaign{fromFile, fromAPI} {
		campaign.DrawWith(apptest.Token("ann", ""), "", `{"count": 20}`).Expect(http.StatusOK)
	}
	creator.Stop()

	restore()

	restarted := apptest.StartWith(t, config) // it makes its campaign anew
	require.Contains(t, fromFile.Via(restarted).Draw("bob").Refused(http.StatusServiceUnavailable, lottery.Unavailable).Body, "halted")
	require.Contains(t, fromFile.Via(restarted).Admin(http.MethodGet, "", "").Body, "tombola audit --repair")
	fromAPI.Draw("bob").Refused(http.StatusServiceUnavailable, lottery.OutcomeUnknown) // Redis played it, which shows the loss
	fromAPI.Draw("bob").Refused(http.StatusNotFound, lottery.NotFound)
	require.Contains(t, audited(t, service, 1), fromAPI.ID+": [halted] Redis holds draws of this campaign")

	audited(t, service, 0, "--repair")

	for campaign, left := range map[*apptest.Campaign]int{fromFile: 5, fromAPI: 4} {
		campaign.Draw("ann").Refused(http.StatusConflict, lottery.DrawLimit)
		require.Equal(t, map[string]int{"win": left, "sold_out": 9 - left}, drawAll(campaign.Via(restarted), 9, "late").Outcomes())
	}
	apptest.Eventually(t, "the config file", func() bool { return restarted.Admin(http.MethodGet, "/config", "").Get("ok").Bool() })
	audited(t, service, 0)
}

func TestAHaltOutlastsRedisAndIsThenSettledPaused(t *testing.T) {
	t.Parallel()
	service := apptest.Start(t)
	campaign := service.Campaign(apptest.FirstCome(9))
	restore := backUp(t, service)
	for n := range 3 {
		campaign.Draw(apptest.Player(n)).Expect(http.StatusOK)
	}
	restore()
	awaitHalt(t, campaign)

	service.Redis("FLUSHALL")

	campaign.Draw("ann").Refused(http.StatusServiceUnavailable, lottery.Unavailable)
	require.Contains(t, audited(t, service, 0, "--repair"), "settled blind")
	campaign.Draw("ann").Refused(http.StatusConflict, lottery.Paused)
}

func TestASettlementHoldsForAProcessThatRemembersMoreTicksThanRedis(t *testing.T) {
	t.Parallel()
	service := apptest.Start(t)
	service.Stop()
	running := service.Stores().Ledger
	for range 2 { // The second backup is older than the first settlement.
		for range 5 {
			require.NoError(t, running.Tick(t.Context()))
		}
		_, err := service.DB().Exec(t.Context(), "UPDATE deployment SET ticks = 1")
		require.NoError(t, err)
		require.ErrorIs(t, running.CheckRestore(t.Context()), ledger.ErrRestored)
		service.Redis("FLUSHALL")

		require.Contains(t, audited(t, service, 0, "--repair"), "settled the restore")

		require.NoError(t, running.CheckRestore(t.Context()))
	}
}

func TestASettlementRestocksNoUnitTwice(t *testing.T) {
	t.Parallel()
	service := apptest.Start(t)
	campaign := service.Campaign(apptest.FirstCome(5))
	award := campaign.Draw("ann").Get("award.id").Str
	void := func() {
		campaign.Admin(http.MethodPost, "/awards/"+award+"/void", `{"reason": "returned", "restock": true}`).Expect(http.StatusOK)
		apptest.Eventually(t, "the restock", func() bool { return campaign.Read().Stats.Prizes[0].Awarded == 1 })
		audited(t, service, 0)
	}
	restore := backUp(t, service)
	campaign.Draw("bob").Expect(http.StatusOK)
	void()
	restore()

	require.Contains(t, audited(t, service, 0, "--repair"), "withheld: 1 unit of gift")
	void()

	require.Equal(t, map[string]int{"win": 4, "sold_out": 5}, drawAll(campaign, 9, "late").Outcomes())
}

func TestEachPrizeOfASettledCampaignIsRestockedByItsOwnCount(t *testing.T) {
	t.Parallel()
	service := apptest.Start(t)
	campaign := service.Campaign("{mode: first_come, levels: [{level: default, max_draws: 1}], prizes: [{id: gold, total: 1}, {id: tin, total: 1}]}")
	awardOf := map[string]string{}
	for _, won := range drawAll(campaign, 2, "first") {
		awardOf[won.Get("prize.id").Str] = won.Get("award.id").Str
	}
	void := func(prizes ...string) {
		for _, prize := range prizes {
			campaign.Admin(http.MethodPost, "/awards/"+awardOf[prize]+"/void", `{"reason": "returned", "restock": true}`).Expect(http.StatusOK)
		}
	}
	restore := backUp(t, service)
	void("gold")
	apptest.Eventually(t, "the restock", func() bool { return campaign.Read().Stats.Prizes[0].Awarded == 0 })
	require.Equal(t, "gold", campaign.Draw("cat").Get("prize.id").Str)
	restore()
	audited(t, service, 0, "--repair")

	void("tin", "gold")

	apptest.Eventually(t, "the restock", func() bool { return campaign.Read().Stats.Prizes[1].Awarded == 0 })
	require.Equal(t, map[string]int{"tin": 1}, drawAll(campaign, 3, "late").Count("prize.id"))
	audited(t, service, 0)
}

func TestABlockThatTheBackupLacksCanBeMadeAgain(t *testing.T) {
	t.Parallel()
	service := apptest.Start(t)
	campaign := service.Campaign(apptest.FirstCome(5))
	block := func(player string) {
		require.Empty(t, service.Admin(http.MethodPost, "/blocks", fmt.Sprintf(`{"player": %q}`, player)).Code())
	}
	restore := backUp(t, service)
	block("ann")
	campaign.Draw("bob").Expect(http.StatusOK)
	restore()
	audited(t, service, 0, "--repair")

	block("ann")

	campaign.Draw("ann").Refused(http.StatusForbidden, lottery.Blocked)
}

func TestASettlementOnAFoldedJournalKeepsEveryPlayersRecord(t *testing.T) {
	t.Parallel()
	service := apptest.Start(t)
	campaign := service.Campaign("{mode: first_come, levels: [{level: default, max_draws: 2}], prizes: [{id: gift, total: 30}]}")
	fold := func() {
		store, db := service.Stores().Ledger, service.DB()
		current, err := store.Campaign(t.Context(), "shop", campaign.ID)
		require.NoError(t, err)
		apptest.Eventually(t, "the whole journal in the checkpoint", func() (folded bool) {
			_, err := checkpoint.Fold(t.Context(), store, current.Ref)
			return err == nil && db.QueryRow(t.Context(), "SELECT seq >= $1 FROM checkpoints", current.Seq).Scan(&folded) == nil && folded
		})
	}
	kept := campaign.DrawKeyed("ann", "kept").Expect(http.StatusOK)
	drawAll(campaign, 10, "")
	fold()
	restore := backUp(t, service)
	campaign.DrawKeyed("ann", "lost").Expect(http.StatusOK)
	drawAll(campaign, 5, "")
	restore()

	require.Contains(t, audited(t, service, 0, "--repair"), "lost 6 draws")

	for _, before := range []func(){func() {}, fold} {
		before()
		service.Redis("FLUSHALL")
		require.Equal(t, kept.Get("award").Raw, campaign.DrawKeyed("ann", "kept").Expect(http.StatusOK).Get("award").Raw)
		campaign.DrawKeyed("ann", "lost").Refused(http.StatusConflict, lottery.AwardLost)
		require.Equal(t, map[string]int{"draw_limit": 5}, drawAll(campaign, 5, "").Outcomes())
		require.EqualValues(t, 1, campaign.Me(apptest.Player(9)).Get("wins").Int())
		audited(t, service, 0)
	}
	require.Equal(t, map[string]int{"win": 13, "sold_out": 2}, drawAll(campaign, 15, "late").Outcomes())
}
