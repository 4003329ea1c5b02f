package codes_test

import (
	"net/http"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

func TestWithdrawingOneImportLeavesTheOthersToBeWon(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(vouchers)
	wrong, unopened, right := numbered("A", 200), numbered("B", 5), numbered("C", 70)
	first, second := importCodes(campaign, wrong...).Get("id").String(), importCodes(campaign, unopened...).Get("id").String()
	importCodes(campaign, right...).Expect(http.StatusOK)
	requireSameCodes(t, wrong[:70], wonCodes(t, drawAtOnce(campaign, 70)))

	require.JSONEq(t, `{"withdrawn": 5}`, withdraw(campaign, "?import="+second).Body)
	require.JSONEq(t, `{"withdrawn": 130}`, withdraw(campaign, "?import="+first).Body)
	require.JSONEq(t, `{"withdrawn": 0}`, withdraw(campaign, "?import="+first).Body)
	withdraw(campaign, "?import=999").Refused(http.StatusNotFound, lottery.NotFound)
	withdraw(campaign, "?import=0").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	withdraw(campaign, "?import=").Refused(http.StatusUnprocessableEntity, lottery.Invalid)

	require.JSONEq(t, `[[200, 70, 130, 0], [5, 0, 5, 0], [70, 0, 0, 70]]`,
		campaign.Admin(http.MethodGet, "/prizes/voucher/imports", "").Get("items.#.[added,awarded,withdrawn,remaining]").Raw)
	require.Equal(t, wrong[70:], exported(t, campaign, "codes.csv?withdrawn=true&import="+first))
	require.Equal(t, right, exported(t, campaign, "codes.csv"))
	app.Redis("FLUSHALL")
	requireSameCodes(t, right, wonCodes(t, drawAtOnce(campaign, 75)))
}

func TestWithdrawnCodesMayBeImportedAgainAndAwardedOnesNever(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	ended, next := app.Campaign(vouchers), app.Campaign(vouchers)
	importCodes(ended, "A-1", "A-2", "A-3").Expect(http.StatusOK)
	ended.Draw("ann").Expect(http.StatusOK)
	ended.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)
	importCodes(ended, "A-4").Refused(http.StatusConflict, lottery.Ended)
	requireImported(t, importCodes(next, "A-1", "A-2"), 0, 2)

	require.JSONEq(t, `{"withdrawn": 2}`, withdraw(ended, "").Body)

	requireImported(t, importCodes(next, "A-1", "A-2"), 1, 1)
	require.Equal(t, "A-2", next.Draw("ann").Get("award.code").String())
	require.Equal(t, []string{"A-3"}, exported(t, ended, "codes.csv?withdrawn=true"))
}

func TestACodeIsEitherWonOrWithdrawnWhenTheyRace(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(vouchers)
	other := campaign.Via(app.Another())
	raced, kept := numbered("A", 2000), numbered("B", 600)
	id := importCodes(campaign, raced...).Get("id").String()
	importCodes(campaign, kept...).Expect(http.StatusOK)
	var (
		withdrawal apptest.Reply
		meanwhile  sync.WaitGroup
	)

	replies := apptest.AtOnce(600, func(n int) apptest.Reply {
		if n == 100 {
			meanwhile.Go(func() { withdrawal = withdraw(other, "?import="+id) })
		}
		return campaign.Draw(apptest.Player(n))
	})

	meanwhile.Wait()
	require.Equal(t, map[string]int{"win": 600}, replies.Outcomes())
	withdrawn := exported(t, campaign, "codes.csv?withdrawn=true")
	require.Len(t, withdrawn, int(withdrawal.Expect(http.StatusOK).Get("withdrawn").Int()))
	requireSameCodes(t, slices.Concat(raced, kept), slices.Concat(wonCodes(t, replies), withdrawn, exported(t, campaign, "codes.csv")))
}
