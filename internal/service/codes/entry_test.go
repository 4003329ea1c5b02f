package codes_test

import (
	"fmt"
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
	"tombola/store/ledger"
)

const onPack = "{mode: first_come, entry_codes: true, levels: [{level: default, max_draws: 1}], prizes: [{id: gift, total: 1000}]}"

func importEntryCodes(campaign *apptest.Campaign, codes ...string) apptest.Reply {
	return upload(campaign, http.MethodPost, "/entry-codes", codes...)
}

func enter(campaign *apptest.Campaign, player, key, code string) apptest.Reply {
	return campaign.DrawWith(campaign.App.Token(player, ""), key, fmt.Sprintf(`{"entry_code": "%s"}`, code))
}

func TestAnEntryCodeIsTheSameHoweverItIsTyped(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(onPack)
	requireImported(t, upload(campaign, http.MethodPost, "/entry-codes?unlike=keep", "AB12-CI34", "ab12ci34", "XY-99"), 2, 1)
	requireImported(t, importEntryCodes(campaign, "XY99"), 0, 1)

	enter(campaign, "ann", "", " ab12 ci34 ").Expect(http.StatusOK)

	for _, typed := range []string{"AB12CI34", "ＡＢ１２－ｃｉ３４", "ab12–ci34", "AB12ーCİ34", "AB12\u3000CI\u200b34"} {
		enter(campaign, "bob", "", typed).Refused(http.StatusConflict, lottery.CodeUsed)
	}
	enter(campaign, "bob", "", "AB12-CI35").Refused(http.StatusUnprocessableEntity, lottery.CodeUnknown)
	enter(app.Campaign(onPack), "bob", "", "XY-99").Refused(http.StatusUnprocessableEntity, lottery.CodeUnknown)
	campaign.Draw("bob").Refused(http.StatusUnprocessableEntity, lottery.CodeRequired)
}

func TestEntryCodesAreRefusedWhereTheyCouldBuyNothing(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)

	importEntryCodes(app.Campaign(vouchers), "A-1").Refused(http.StatusConflict, lottery.Conflict)
	importEntryCodes(app.Campaign(onPack), "A-1", "A-2", "---").Refused(http.StatusUnprocessableEntity, lottery.Invalid)

	require.Zero(t, count(t, app, "entry_codes"))
}

func TestAnEntryCodeBuysOneDrawAcrossProcessesAndARebuild(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign, codes := app.Campaign(onPack), numbered("E", 20)
	processes := []*apptest.App{app, app.Another()}
	requireImported(t, importEntryCodes(campaign, codes...), 20, 0)
	everyoneTries := func(n int) apptest.Reply {
		return enter(campaign.Via(processes[n%2]), apptest.Player(n), "k", codes[n/10])
	}

	first := apptest.AtOnce(200, everyoneTries)
	app.Redis("FLUSHALL")
	again := apptest.AtOnce(200, everyoneTries)

	require.Equal(t, map[string]int{"win": 20, "entry_code_used": 180}, first.Outcomes())
	require.Equal(t, first.Outcomes(), again.Outcomes())
	require.Equal(t, first.Count("award.id"), again.Count("award.id"))
}

func TestARefusedDrawLeavesItsEntryCodeUnspent(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(onPack)
	importEntryCodes(campaign, "E-1", "E-2").Expect(http.StatusOK)
	enter(campaign, "ann", "", "E-1").Expect(http.StatusOK)

	enter(campaign, "ann", "", "E-2").Refused(http.StatusConflict, lottery.DrawLimit)

	enter(campaign, "bob", "", "E-2").Expect(http.StatusOK)
}

func TestWrongGuessesThrottleOnlyTheGuesser(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(onPack)
	importEntryCodes(campaign, "E-1").Expect(http.StatusOK)

	guesses := apptest.AtOnce(30, func(n int) apptest.Reply { return enter(campaign, "ann", "", fmt.Sprint("X-", n)) })

	require.Equal(t, map[string]int{"entry_code_unknown": 10, "rate_limited": 20}, guesses.Outcomes())
	right := enter(campaign, "ann", "", "E-1").Refused(http.StatusTooManyRequests, lottery.RateLimited)
	require.NotEmpty(t, right.Header.Get("Retry-After"))
	enter(campaign, "bob", "", "E-1").Expect(http.StatusOK)
}

func TestASlipSpendsTheOneCodeThatCanBeMeant(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(onPack)
	importEntryCodes(campaign, "K0O1-IX", "T00-AAA", "TOO-AAA").Expect(http.StatusOK)
	spellings := append(lottery.OtherSpellings("K0O1IX"), "K0O1IX")
	require.Len(t, spellings, 16)

	replies := apptest.AtOnce(64, func(n int) apptest.Reply { return enter(campaign, apptest.Player(n), "", spellings[n%16]) })

	require.Equal(t, map[string]int{"win": 1, "entry_code_used": 63}, replies.Outcomes())
	unclear := enter(campaign, "ann", "", "T0O-AAA").Refused(http.StatusUnprocessableEntity, lottery.CodeUnknown)
	require.Contains(t, unclear.Get("detail").String(), "O and 0")
	enter(campaign, "ann", "", "T00-AAA").Expect(http.StatusOK)
	enter(campaign, "bob", "", "T00-AAA").Refused(http.StatusConflict, lottery.CodeUsed)
	enter(campaign, "bob", "", "TOO-AAA").Expect(http.StatusOK)
}

func TestACodeStoredWithoutAnImportForgivesSlipsAndCanBeWithdrawn(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(onPack)
	books, err := ledger.Open(t.Context(), app.PostgresURL)
	require.NoError(t, err)
	defer books.Close()
	stored, err := books.Campaign(t.Context(), "shop", campaign.ID)
	require.NoError(t, err)
	for _, code := range []string{"AB10", "CD10"} {
		digest := stored.Secret.Digest(lottery.ForEntryCode, code)
		_, err = app.DB().Exec(t.Context(), "INSERT INTO entry_codes (campaign, digest) VALUES ($1, $2)", stored.Row, digest[:])
		require.NoError(t, err)
	}

	enter(campaign, "ann", "", "abio").Expect(http.StatusOK)

	enter(campaign, "bob", "", "AB10").Refused(http.StatusConflict, lottery.CodeUsed)
	require.JSONEq(t, `{"withdrawn": 1}`, campaign.Admin(http.MethodPost, "/entry-codes/withdraw", "").Body)
}

func TestASlipIsReplayedAfterAnImportMakesItUnclear(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(onPack)
	importEntryCodes(campaign, "A-00").Expect(http.StatusOK)
	first := enter(campaign, "ann", "k", "A-O0").Expect(http.StatusOK)

	importEntryCodes(campaign, "A-0O").Expect(http.StatusOK)

	require.Equal(t, first.Body, enter(campaign, "ann", "k", "A-O0").Body)
}

func TestUndoingAnImportOfEntryCodesFreesNoSpentOne(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign, codes := app.Campaign(onPack), numbered("E", 2500)
	undo := "/entry-codes/withdraw?import=" + importEntryCodes(campaign, codes...).Get("id").String()
	importEntryCodes(campaign, "E-2O", "F-22").Expect(http.StatusOK)
	enter(campaign, "ann", "", "E-7").Expect(http.StatusOK)
	app.Redis("FLUSHALL")

	require.JSONEq(t, `{"withdrawn": 2499}`, campaign.Admin(http.MethodPost, undo, "").Body)

	require.JSONEq(t, `{"withdrawn": 0}`, campaign.Admin(http.MethodPost, undo, "").Body)
	require.JSONEq(t, `[2499, 0]`, campaign.Admin(http.MethodGet, "/entry-codes/imports", "").Get("items.#.withdrawn").Raw)
	enter(campaign, "bob", "", "E-7").Refused(http.StatusConflict, lottery.CodeUsed)
	for _, withdrawn := range []string{"E-8", "E-3O", "E-20"} { // The last is no slip for E-2O.
		enter(campaign, "bob", "", withdrawn).Refused(http.StatusUnprocessableEntity, lottery.CodeUnknown)
	}
	enter(campaign, "bob", "", "F-22").Expect(http.StatusOK)

	requireImported(t, importEntryCodes(campaign, codes...), 2499, 1)
	enter(campaign, "cy", "", "E-7").Refused(http.StatusConflict, lottery.CodeUsed)
	enter(campaign, "cy", "", "E-8").Expect(http.StatusOK)
	campaign.Admin(http.MethodPost, "/entry-codes/withdraw?import=99", "").Refused(http.StatusNotFound, lottery.NotFound)
	campaign.Admin(http.MethodPost, "/entry-codes/withdraw?import=", "").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
}

func TestAnEntryCodeIsEitherSpentOrWithdrawnWhenTheyRace(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(onPack)
	codes := numbered("E", 600)
	importEntryCodes(campaign, codes...).Expect(http.StatusOK)
	var (
		withdrawal apptest.Reply
		meanwhile  sync.WaitGroup
	)

	replies := apptest.AtOnce(len(codes), func(n int) apptest.Reply {
		if n == 100 {
			meanwhile.Go(func() { withdrawal = campaign.Admin(http.MethodPost, "/entry-codes/withdraw", "") })
		}
		return enter(campaign, apptest.Player(n), "", codes[n])
	})

	meanwhile.Wait()
	unspent := len(codes) - replies.Outcomes()["win"]
	require.EqualValues(t, unspent, withdrawal.Expect(http.StatusOK).Get("withdrawn").Int())
	require.EqualValues(t, unspent, campaign.Admin(http.MethodGet, "/entry-codes/imports", "").Get("items.0.withdrawn").Int())
}
