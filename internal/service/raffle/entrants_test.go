package raffle_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

const (
	imported = "pick: by_hand, levels: [{level: default}], prizes: [{id: pen, total: 10, max_per_player: 1}]"
	staff    = "id,name,tickets\ne1,Ann Lee,3\ne2,王芳,1\n"
)

func (r raffle) tickets() int64 {
	return r.Admin(http.MethodGet, "/raffle", "").Expect(http.StatusOK).Get("tickets").Int()
}

func TestAFileOfEntrantsIsImportedOnceAndWhole(t *testing.T) {
	t.Parallel()
	r := newRaffle(t, apptest.Start(t), imported)
	counts := func(reply apptest.Reply) string {
		return reply.Expect(http.StatusOK).Get("[added,tickets,duplicates]").Raw
	}

	require.Equal(t, "[2,4,0]", counts(r.upload("?dry_run=true", staff)))
	require.Zero(t, r.tickets())
	output, err := r.run("entrants", "import", r.ID, r.file(staff))
	require.NoError(t, err, output)
	require.Contains(t, output, "2 entrants with 4 tickets added")
	require.Equal(t, "[0,0,2]", counts(r.upload("", staff)))
	r.upload("", "id,tickets\ne3,1\ne1,5\n").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	r.upload("", "id,tickets\ne3,100000000\n").Refused(http.StatusRequestEntityTooLarge, lottery.TooLarge)

	require.EqualValues(t, 4, r.tickets())
	require.EqualValues(t, 3, r.Me("e1").Get("raffle.tickets").Int())
	require.Contains(t, r.Admin(http.MethodGet, "/history", "").Body, "2 entrants with 4 tickets")
	r.Draw("stranger").Refused(http.StatusConflict, lottery.DrawLimit)
	r.end()
	r.upload("", "id\ne9\n").Refused(http.StatusConflict, lottery.Ended)
	require.ElementsMatch(t, []any{"Ann Lee", "王芳"}, r.pick("{}").Get("winners.#.entrant").Value())
}

func TestAnImportThatRacesTheEndIsInTheListOrRefused(t *testing.T) {
	t.Parallel()
	r := newRaffle(t, apptest.NewTenant(t), imported)

	imports := apptest.AtOnce(20, func(n int) apptest.Reply {
		if n == 10 {
			return r.Admin(http.MethodPost, "/end", "")
		}
		return r.upload("", fmt.Sprintf("id\ne%d\n", n))
	})

	require.EqualValues(t, imports.Count("added")["1"], r.pick("{}").Expect(http.StatusOK).Get("tickets").Int())
	require.Equal(t, 19, imports.Count("added")["1"]+imports.Count("code")["ended"])
}

func TestAnErasedEntrantLeavesNoIDOrNameAndTheProofStays(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	r := newRaffle(t, app, imported)
	r.upload("", "id,name\nann-1234,Ann Lee\nbo-5678,Bo Ray\n").Expect(http.StatusOK)
	r.end()
	r.pick("{}").Expect(http.StatusOK)
	proof := r.proof()

	require.EqualValues(t, 1, app.Admin(http.MethodPost, "/players/erase", `{"player": "ann-1234"}`).Get("awards").Int())

	for _, table := range []string{"entrants", "entrant_imports", "journal", "awards", "versions"} {
		var rows int
		require.NoError(t, app.DB().QueryRow(t.Context(), "SELECT count(*) FROM "+table+" t WHERE t::text ~ 'ann-1234|Ann Lee'").Scan(&rows))
		require.Zero(t, rows, table)
	}
	require.ElementsMatch(t, []any{"Bo Ray"}, r.Admin(http.MethodGet, "/entrants", "").Get("items.#.name").Value())
	require.Equal(t, proof, r.proof())
	require.NotRegexp(t, "bo-5678|Bo Ray", proof)
}

func TestEntrantsComeFromAnEndedCampaign(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	spring := app.Campaign("{mode: first_come, lose_after_sell_out: true, levels: [{level: default, max_draws: 5}], prizes: [{id: gift, total: 1}]}")
	for _, player := range []string{"winner", "winner", "ann", "ann", "ann", "bo"} {
		spring.Draw(player).Expect(http.StatusOK)
	}
	take := func(more string) apptest.Reply {
		return newRaffle(t, app, imported).Admin(http.MethodPost, "/entrants", fmt.Sprintf(`{"from": %q, %s}`, spring.ID, more))
	}

	take(`"who": "losers"`).Refused(http.StatusConflict, lottery.Conflict)
	spring.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)

	take(`"who": "winners"`).Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	require.Equal(t, "[2,2]", take(`"who": "losers"`).Get("[added,tickets]").Raw)
	require.Equal(t, "[2,4]", take(`"who": "losers", "per_draw": true`).Get("[added,tickets]").Raw)
	require.Equal(t, "[3,3]", take(`"who": "all"`).Get("[added,tickets]").Raw)
	spring.Admin(http.MethodPost, "/entrants", "id\nann\n").Refused(http.StatusConflict, lottery.Conflict)
}

func TestARaffleWithOnlyImportedEntrantsCanBeDeleted(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	r := newRaffle(t, app, oneEach+twoPrizes)
	r.upload("", staff).Expect(http.StatusOK)

	r.Admin(http.MethodDelete, "", "").Expect(http.StatusNoContent)

	var left int
	require.NoError(t, app.DB().QueryRow(t.Context(), "SELECT count(*) FROM entrants").Scan(&left))
	require.Zero(t, left)
}

func TestAnEditCannotLeaveImportedEntrantsNoWayToWin(t *testing.T) {
	t.Parallel()
	r := newRaffle(t, apptest.NewTenant(t), imported)
	edit := func(mode, level string) apptest.Reply {
		return r.Save(fmt.Sprintf("{mode: %s, levels: [{level: %s, max_draws: 1}], prizes: [{id: pen, total: 10}]}", mode, level))
	}
	edit("raffle", "staff").Expect(http.StatusOK)
	edit("raffle", "default").Expect(http.StatusOK)
	r.upload("", staff).Expect(http.StatusOK)

	require.Contains(t, edit("raffle", "staff").Refused(http.StatusUnprocessableEntity, lottery.Invalid).Body, "win by the level default")
	require.Contains(t, edit("first_come", "default").Refused(http.StatusUnprocessableEntity, lottery.Invalid).Body, "has imported entrants")
}

func (r raffle) withdraw(query string) apptest.Reply {
	return r.Admin(http.MethodPost, "/entrants/withdraw"+query, "")
}

func TestAnImportOfEntrantsCanBeUndoneUntilTheEnd(t *testing.T) {
	t.Parallel()
	r := newRaffle(t, apptest.Start(t), oneEach+"pick: by_hand, prizes: [{id: pen, total: 10}]")
	r.Draw("e1").Expect(http.StatusOK)
	require.EqualValues(t, 1, r.upload("?file_name=wrong.csv", staff).Get("id").Int())
	require.EqualValues(t, 2, r.upload("?file_name=right.csv", "id\ne7\ne7\ne8\n").Get("id").Int())

	output, err := r.run("entrants", "withdraw", r.ID, "--import", "1")

	require.NoError(t, err, output)
	require.Contains(t, output, "2 entrants with 4 tickets withdrawn")
	require.EqualValues(t, 3, r.tickets())
	require.EqualValues(t, 1, r.Me("e1").Get("raffle.tickets").Int())
	require.JSONEq(t, `{"withdrawn": 0, "tickets": 0}`, r.withdraw("?import=1").Body)
	r.withdraw("?import=3").Refused(http.StatusNotFound, lottery.NotFound)
	r.withdraw("?import=").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	require.JSONEq(t, `[["wrong.csv", 2, 0, 2], ["right.csv", 2, 1, 0]]`,
		r.Admin(http.MethodGet, "/entrants/imports", "").Get("items.#.[file_name,added,duplicates,withdrawn]").Raw)
	require.Contains(t, r.Admin(http.MethodGet, "/history", "").Get(`items.#(action="withdraw_entrants").subject`).Str, "wrong.csv")
	r.end()
	r.withdraw("?import=2").Refused(http.StatusConflict, lottery.Ended)
	require.ElementsMatch(t, []any{"e1", "e7", "e8"}, r.pick("{}").Get("winners.#.player").Value())
	output, err = r.verify(r.proof())
	require.NoError(t, err, output)
}

func TestUndoingAnImportTakesNobodyFromALaterOne(t *testing.T) {
	t.Parallel()
	r := newRaffle(t, apptest.NewTenant(t), imported)
	r.upload("", "id\ne1\ne2\n").Expect(http.StatusOK)
	r.upload("?file_name=later.csv", "id\ne2\ne3\n").Expect(http.StatusOK)

	require.Contains(t, r.withdraw("?import=1").Refused(http.StatusConflict, lottery.Conflict).Body, "later.csv")

	require.EqualValues(t, 3, r.withdraw("").Get("withdrawn").Int())
	require.EqualValues(t, 2, r.upload("", "id\ne2\ne3\n").Get("added").Int())
	require.EqualValues(t, 2, r.tickets())
}

func TestAWithdrawalThatRacesTheEndIsInTheListOrRefused(t *testing.T) {
	t.Parallel()
	const imports = 12
	r := newRaffle(t, apptest.NewTenant(t), imported)
	for n := range imports + 1 {
		r.upload("", fmt.Sprintf("id\ne%d\n", n)).Expect(http.StatusOK)
	}

	replies := apptest.AtOnce(imports, func(n int) apptest.Reply {
		if n == imports/2 {
			return r.Admin(http.MethodPost, "/end", "")
		}
		return r.withdraw(fmt.Sprintf("?import=%d", n+1))
	})

	require.EqualValues(t, imports+1-replies.Count("withdrawn")["1"], r.pick("{}").Expect(http.StatusOK).Get("tickets").Int())
}

func TestAnImportAndAnEditThatShutsItOutNeverBothSucceed(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	for range 10 {
		r := newRaffle(t, app, imported)

		replies := apptest.AtOnce(2, func(n int) apptest.Reply {
			if n == 0 {
				return r.upload("", staff)
			}
			return r.Save("{mode: raffle, levels: [{level: staff, max_draws: 1}], prizes: [{id: pen, total: 10}]}")
		})

		require.NotEqual(t, replies[0].Status == http.StatusOK, replies[1].Status == http.StatusOK, replies[0].Body, replies[1].Body)
	}
}

func TestEditsThatShutOutEntrantsCannotUseUpThePool(t *testing.T) {
	t.Parallel()
	// With one connection, even a lone edit would wait for ever if it held that one and needed another.
	app := apptest.StartWith(t, apptest.Config{PostgresURL: apptest.NewMigratedDatabase(t) + "&pool_max_conns=1"})
	var raffles [3]raffle
	for i := range raffles {
		// It starts later, so its edit must also load it.
		raffles[i] = newRaffle(t, app, "starts_at: "+apptest.In(time.Hour)+", "+imported)
	}

	replies := apptest.AtOnce(len(raffles), func(n int) apptest.Reply {
		return raffles[n].Save("{mode: raffle, starts_at: " + apptest.In(time.Hour) + ", levels: [{level: staff, max_draws: 1}], prizes: [{id: pen, total: 10}]}")
	})

	for _, reply := range replies {
		reply.Expect(http.StatusOK)
	}
}

func TestTheListOfCampaignsCountsEachRafflesOwnEntrants(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	two, one, none, other := newRaffle(t, app, imported), newRaffle(t, app, imported), newRaffle(t, app, imported), app.Campaign(apptest.FirstCome(1))
	two.upload("", staff).Expect(http.StatusOK)
	one.upload("", staff).Expect(http.StatusOK)
	one.upload("", "id\ne7\n").Expect(http.StatusOK)
	one.withdraw("?import=1").Expect(http.StatusOK)

	list := app.Admin(http.MethodGet, "/campaigns", "").Expect(http.StatusOK)

	for id, entrants := range map[string]string{two.ID: "2", one.ID: "1", none.ID: "0", other.ID: ""} {
		require.Equal(t, entrants, list.Get(`items.#(definition.id="`+id+`").stats.imported_entrants`).Raw)
	}
}
