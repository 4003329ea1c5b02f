package codes_test

import (
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

func TestWinsAndTheirReplaysCarryTheCodesInTheFilesOrder(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(vouchers)
	codes := []string{"123", "00123", "12345678901234567890", "0123", `a"{b}\NULL`}

	requireImported(t, upload(campaign, http.MethodPost, "/prizes/voucher/codes?unlike=keep", append(codes, "123")...), 5, 1)

	for _, code := range codes {
		won := campaign.DrawKeyed("ann", code)
		require.Equal(t, code, won.Get("award.code").String(), won.Body)
		require.Equal(t, won.Body, campaign.DrawKeyed("ann", code).Body)
	}
	campaign.Draw("ann").Refused(http.StatusConflict, lottery.SoldOut)
}

func TestACodeIsUniqueInItsTenant(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	processes := []*apptest.App{app, app.Another()}
	campaigns := []*apptest.Campaign{app.Campaign(vouchers), app.Campaign(vouchers), app.Campaign(vouchers)}
	codes := numbered("A", 1300)

	replies := apptest.AtOnce(12, func(n int) apptest.Reply {
		return importCodes(campaigns[n%3].Via(processes[n%2]), codes[n*100:n*100+200]...)
	})

	var added int64
	for _, reply := range replies {
		added += reply.Expect(http.StatusOK).Get("added").Int()
	}
	require.EqualValues(t, len(codes), added)
	var held []string
	for _, campaign := range campaigns {
		held = append(held, exported(t, campaign, "codes.csv")...)
	}
	requireSameCodes(t, codes, held)

	const rival = "/v1/rival/admin/campaigns/spring"
	app.Call(http.MethodPut, rival, apptest.RivalKey, vouchers).Expect(http.StatusCreated)
	requireImported(t, app.Call(http.MethodPost, rival+"/prizes/voucher/codes", apptest.RivalKey, codes[0]), 1, 0)
}

func TestAnImportThatAddsNothingChangesNothing(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(vouchers)
	requireImported(t, importCodes(campaign, "A-1", "A-2"), 2, 0)
	before := campaign.Read()

	requireImported(t, importCodes(campaign, "A-2", "A-1"), 0, 2)
	ruined := importCodes(campaign, "A-3", "1.2345E+19").Refused(http.StatusUnprocessableEntity, lottery.Invalid)

	require.Contains(t, ruined.Get("detail").String(), "line 2")
	require.Equal(t, before, campaign.Read())
	require.Equal(t, 1, count(t, app, "imports"))
}

func TestTheRouteTakesTheOptionsAndTheCharset(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(vouchers)
	send := func(query, contentType, body string) apptest.Reply {
		return campaign.Admin(http.MethodPost, "/prizes/voucher/codes"+query, body, "Content-Type", contentType)
	}
	const coupon = "\xc8\xaf" // 券 in GBK

	send("", "text/csv", "code\n\xbd\xb1-1").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	send("", "multipart/form-data; boundary=x", "--x\nA-1\n--x--").Refused(http.StatusBadRequest, lottery.Malformed)
	requireImported(t, send("", "text/csv; charset=GBK", "code\n\xbd\xb1-1"), 1, 0)
	requireImported(t, send("?encoding=gbk", "text/csv; charset=utf-8", "code\n\xbd\xb1"+coupon), 1, 0)
	requireImported(t, send("?column=right", "text/csv", "left;right\nL-1;R-1"), 1, 0)

	require.Equal(t, []string{"奖-1", "奖券", "R-1"}, exported(t, campaign, "codes.xlsx"))
}

func TestOnlyAnAdminReachesCodesAndOnlyThoseOfACodesPrize(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign, plain := app.Campaign(vouchers), app.Campaign(apptest.FirstCome(1))

	for _, route := range []string{
		"POST /prizes/voucher/codes", "POST /prizes/voucher/codes/withdraw", "GET /prizes/voucher/codes.csv",
		"GET /prizes/voucher/codes.xlsx", "GET /prizes/voucher/imports", "PUT /prizes/voucher/moments", "POST /entry-codes",
		"GET /entry-codes/imports", "POST /entry-codes/withdraw",
	} {
		method, path, _ := strings.Cut(route, " ")
		for _, key := range []string{apptest.SupportKey, apptest.BackendKey} {
			app.Call(method, "/v1/shop/admin/campaigns/"+campaign.ID+path, key, "A-1").Refused(http.StatusForbidden, lottery.Forbidden)
		}
		app.Call(method, "/v1/rival/admin/campaigns/"+campaign.ID+path, apptest.RivalKey, "A-1").Refused(http.StatusNotFound, lottery.NotFound)
	}
	importCodes(plain, "A-1").Refused(http.StatusNotFound, lottery.NotFound)
	upload(plain, http.MethodPost, "/prizes/gift/codes", "A-1").Refused(http.StatusConflict, lottery.Conflict)
}

func TestACampaignWaitsForItsCodesAndSpreadsItsMomentsFromThen(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign("{mode: moments, starts_at: " + apptest.In(-1000*time.Hour) + ", ends_at: " + apptest.In(1000*time.Hour) +
		", levels: [{level: default, max_draws: unlimited}], prizes: [{id: voucher, codes: true}, {id: gift, total: 50}]}")
	campaign.Draw("ann").Refused(http.StatusConflict, lottery.NotStarted)
	require.Contains(t, campaign.Read().Notice, "voucher")
	imported := time.Now().Truncate(time.Millisecond)

	requireImported(t, importCodes(campaign, numbered("A", 50)...), 50, 0)

	require.Equal(t, lottery.StateRunning, campaign.Read().State)
	tokens := campaign.Cache().Tokens
	require.Len(t, tokens, 100)
	require.False(t, tokens[0].DueAt.Before(imported), "the first moment is %s", tokens[0].DueAt)
}

func TestEveryCodeIsWonOnceThroughImportsAndAWipe(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(vouchers)
	other := campaign.Via(app.Another())
	files := [][]string{numbered("A", 700), numbered("B", 100), numbered("C", 100), numbered("D", 100)}
	requireImported(t, importCodes(campaign, files[0]...), 700, 0)
	imports := make(apptest.Replies, 3)
	var meanwhile sync.WaitGroup

	replies := apptest.AtOnce(700, func(n int) apptest.Reply {
		if n%200 == 199 {
			meanwhile.Go(func() { imports[n/200] = importCodes(other, files[1+n/200]...) })
		} else if n == 400 {
			meanwhile.Go(func() { app.Redis("FLUSHALL") })
		}
		return campaign.Draw(apptest.Player(n))
	})

	meanwhile.Wait()
	require.Equal(t, map[string]int{"win": 700}, replies.Outcomes())
	require.Equal(t, map[string]int{"100": 3}, imports.Count("added"))
	requireSameCodes(t, slices.Concat(files...), wonCodes(t, append(replies, drawAtOnce(campaign, 310)...)))
}

func TestDeletingACampaignLeavesNothingOfItsFiles(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(`{mode: moments, starts_at: "2100-01-01T00:00:00Z", duration: 1d, entry_codes: true,
		levels: [{level: default, max_draws: unlimited}], prizes: [{id: voucher, codes: true}, {id: car, listed: true}]}`)
	requireImported(t, importCodes(campaign, numbered("A", 100)...), 100, 0)
	requireImported(t, importEntryCodes(campaign, "E-1"), 1, 0)
	setMoments(campaign, "2100-01-01T09:00:00Z").Expect(http.StatusOK)

	campaign.Admin(http.MethodDelete, "", "").Expect(http.StatusNoContent)

	for _, table := range []string{"imports", "code_pages", "codes", "moment_pages", "entry_codes"} {
		require.Zero(t, count(t, app, table), table)
	}
}
