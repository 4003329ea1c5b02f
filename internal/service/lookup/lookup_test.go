package lookup_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"tombola/internal/http/api"
	"tombola/internal/testing/apptest"
	"tombola/lottery"
	"tombola/store/ledger"
)

// awkward holds what a path or a query could mistake for its own.
const awkward = "张/伟 ?a=1&b;+%2F#"

func drawsOf(campaign *apptest.Campaign, player string, limit int) (draws []api.PastDraw) {
	for after := new(""); after != nil; {
		var page api.Page[api.PastDraw]
		campaign.Admin(http.MethodGet, fmt.Sprintf("/draws?player=%s&limit=%d&after=%s", url.QueryEscape(player), limit, *after), "").Into(&page)
		draws, after = append(draws, page.Items...), page.Next
	}
	return draws
}

func indexed(t testing.TB, db *pgxpool.Pool) (done bool) {
	require.NoError(t, db.QueryRow(t.Context(), `
		SELECT bool_and(coalesce(c.seq - h.seq < $1 AND c.draws - h.draws < $2, false))
		FROM campaigns c LEFT JOIN player_index_heads h ON h.campaign = c.id`, ledger.ChunkEntries, ledger.ChunkDraws).Scan(&done))
	return done
}

func awaitIndex(t testing.TB, app *apptest.App) {
	db := app.DB()
	apptest.Eventually(t, "the index to catch up", func() bool { return indexed(t, db) })
}

func TestSupportFindsAPlayersDrawsAndAwards(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(`{mode: first_come, lose_after_sell_out: true, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, total: 1}]}`)
	won := campaign.DrawWith(app.Token(awkward, "gold"), "", "")
	campaign.Draw("bob")
	campaign.Admin(http.MethodPost, "/pause", "")
	campaign.Admin(http.MethodPost, "/resume", "")
	several := campaign.DrawWith(app.Token(awkward, ""), "", `{"count": 3}`).Expect(http.StatusOK)
	ask := func(path string) apptest.Reply {
		return app.Call(http.MethodGet, "/v1/"+app.Tenant+"/admin"+path, app.Own(apptest.SupportKey), "")
	}

	draws := drawsOf(campaign, awkward, 2)

	require.Len(t, draws, 4)
	for i, draw := range draws[:3] {
		require.Equal(t, several.Get(fmt.Sprintf("draws.%d.id", 2-i)).String(), draw.ID.String(), several.Body)
		require.Equal(t, "lose", draw.Outcome)
		require.Equal(t, lottery.DefaultLevel, draw.Level)
	}
	require.Equal(t, won.Get("award.id").String(), draws[3].Award.ID.String())
	require.Equal(t, "gold", draws[3].Level)
	for _, want := range draws {
		var draw api.PastDraw
		ask("/campaigns/" + campaign.ID + "/draws/" + want.ID.String()).Into(&draw)
		require.Equal(t, want, draw)
	}
	require.Equal(t, won.Get("award.id").String(), ask("/players/awards?player="+url.QueryEscape(awkward)).Get("items.0.id").String())
	require.Empty(t, drawsOf(campaign, "nobody", 10))
	ask("/campaigns/"+campaign.ID+"/draws/"+lottery.ID{1}.String()).Refused(http.StatusNotFound, lottery.NotFound)
	ask("/players/awards?player=%00").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
}

func TestAPlayerListsTheirOwnDrawsOnly(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(`{mode: first_come, lose_after_sell_out: true, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, codes: true}]}`)
	campaign.Admin(http.MethodPost, "/prizes/gift/codes", "VOUCHER-1\n", "Content-Type", "text/plain").Expect(http.StatusOK)
	won, _, lost := campaign.Draw("ann"), campaign.Draw("bo"), campaign.Draw("ann")
	list := func(query string) apptest.Reply {
		return app.Call(http.MethodGet, campaign.Path()+"/me/draws?"+query, app.Token("ann", ""), "").Expect(http.StatusOK)
	}

	require.JSONEq(t, fmt.Sprintf(`[[%s, "lose"], [%s, "win", "VOUCHER-1"]]`, lost.Get("id").Raw, won.Get("id").Raw),
		list("player=bo").Get("items.#.[id,outcome,award.code]").Raw)
	require.JSONEq(t, `["win"]`, list("after="+list("limit=1").Get("next").Str).Get("items.#.outcome").Raw)
}

func TestTheIndexFindsWhatAScanFinds(t *testing.T) {
	t.Parallel()
	for _, past := range []apptest.Past{
		{Draws: 2*ledger.ChunkEntries + 500, PerEntry: 1, Players: 97, WinEvery: 50},
		{Draws: 2*ledger.ChunkDraws + 5000, PerEntry: 200, Players: 997, WinEvery: 50},
	} {
		t.Run(fmt.Sprint(past.PerEntry, " an entry"), func(t *testing.T) {
			app := apptest.Start(t)
			app.Another()
			campaign, player, db := app.CampaignWith(past), apptest.Player(0), app.DB()
			awaitIndex(t, app)

			found := drawsOf(campaign, player, 70)

			require.Len(t, found, past.Draws/past.Players)
			for i, draw := range slices.Backward(found) {
				require.Equal(t, (len(found)-i)*past.Players%past.WinEvery == 0, draw.Award != nil)
			}
			_, err := db.Exec(t.Context(), "TRUNCATE player_index, player_index_heads; ALTER TABLE player_index_heads ADD CHECK (false)")
			require.NoError(t, err)
			require.Equal(t, found, drawsOf(campaign, player, 1000))
		})
	}
}
