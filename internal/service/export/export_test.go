package export_test

import (
	"encoding/csv"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"tombola/internal/sheet"
	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

// rowsOf downloads a CSV file, and returns its rows by the names in its header.
func rowsOf(t *testing.T, campaign *apptest.Campaign, name string) (rows []map[string]string) {
	t.Helper()
	reply := campaign.Admin(http.MethodGet, "/"+name, "").Expect(http.StatusOK)
	require.Equal(t, sheet.CSVType, reply.Header.Get("Content-Type"))
	text, marked := strings.CutPrefix(reply.Body, "\ufeff")
	require.True(t, marked, "Excel reads UTF-8 only after a byte-order mark")
	lines, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	require.NoError(t, err)
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, name := range lines[0] {
			row[name] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func TestExportsKeepTextAsText(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(`{mode: first_come, lose_after_sell_out: true, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, name: "@五元券", codes: true}]}`)
	campaign.Admin(http.MethodPost, "/prizes/gift/codes", "00123\n", "Content-Type", "text/plain").Expect(http.StatusOK)
	won, lost := campaign.Draw("=1+1"), campaign.Draw("张伟")
	id := won.Get("award.id").String()
	claimed := app.Call(http.MethodPost, campaign.Path()+"/awards/"+id+"/claim", app.Token("=1+1", ""), `{"details": {"city": "北京"}}`)
	at := claimed.Get("won_at").String()

	require.Subset(t, rowsOf(t, campaign, "awards.csv")[0], map[string]string{
		"id": id, "player": "'=1+1", "prize": "gift", "code": "00123", "won_at": at, "name": "'@五元券",
		"consolation": "false", "status": "claimed", "claim_by": "", "details": `{"city": "北京"}`,
	})

	draws := rowsOf(t, campaign, "draws.csv")
	require.Len(t, draws, 2)
	require.Equal(t, map[string]string{
		"id": won.Get("id").String(), "number": "1", "at": at, "player": "'=1+1", "level": "", "outcome": "win", "prize": "gift", "award": id,
	}, draws[0])
	require.Subset(t, draws[1], map[string]string{"id": lost.Get("id").String(), "player": "张伟", "outcome": "lose", "award": ""})

	book, err := excelize.OpenReader(strings.NewReader(campaign.Admin(http.MethodGet, "/awards.xlsx", "").Body))
	require.NoError(t, err)
	cells, err := book.GetRows("awards")
	require.NoError(t, err)
	require.Equal(t, []string{id, "=1+1", "gift", "00123", at, "@五元券"}, cells[1][:6])
	formula, err := book.GetCellFormula("awards", "B2")
	require.NoError(t, err)
	require.Empty(t, formula)
}

func TestTheDrawsViewAgreesWithTheExportAndTheAPI(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(`{mode: first_come, lose_after_sell_out: true, levels: [{level: default, max_draws: unlimited}], prizes: [{id: gift, total: 2}]}`)
	draws := []apptest.Reply{campaign.Draw("ann"), campaign.Draw("bo"), campaign.Draw("cy")}

	rows := rowsOf(t, campaign, "draws.csv")

	require.Len(t, rows, len(draws))
	for i, draw := range draws {
		var award string
		err := app.DB().QueryRow(t.Context(), "SELECT coalesce(award::text, '') FROM draws WHERE number::text = $1", rows[i]["number"]).Scan(&award)
		require.NoError(t, err)
		require.Equal(t, draw.Get("award.id").String(), award)
		require.Subset(t, rows[i], map[string]string{"id": draw.Get("id").String(), "award": award})
	}
}

func TestAFinalDrawGetsTheUnwonUnitsAndTheLosers(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(`{mode: first_come, levels: [{level: default, max_draws: unlimited}, {level: unlucky, win_rate: 0}],
		prizes: [{id: gift, name: Gift, total: 5}, {id: sticker, total: unlimited, consolation: true}]}`)
	for _, player := range []string{"loser", "winner", "erased", "loser"} {
		require.Equal(t, "sticker", campaign.DrawWith(apptest.Token(player, "unlucky"), "", "").Get("prize.id").String())
	}
	campaign.Draw("winner")
	app.Admin(http.MethodPost, "/players/erase", `{"player": "erased"}`).Expect(http.StatusOK)
	campaign.Admin(http.MethodGet, "/unwon.csv", "").Refused(http.StatusConflict, lottery.Conflict)
	campaign.Admin(http.MethodGet, "/losers.csv", "").Refused(http.StatusConflict, lottery.Conflict)

	campaign.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)

	require.Equal(t, []map[string]string{{"player": "loser", "draws": "2"}}, rowsOf(t, campaign, "losers.csv"))
	require.Equal(t, []map[string]string{
		{"prize": "gift", "name": "Gift", "total": "5", "awarded": "1", "unwon": "4", "returned_after_end": "0"},
	}, rowsOf(t, campaign, "unwon.csv"))
	app.Call(http.MethodGet, "/v1/rival/admin/campaigns/"+campaign.ID+"/losers.csv", apptest.RivalKey, "").Refused(http.StatusNotFound, lottery.NotFound)
}

func TestLongExportsHaveEachRowOnce(t *testing.T) {
	t.Parallel()
	campaign := apptest.Start(t).CampaignWith(apptest.Past{Draws: 120_000, PerEntry: 200, Players: 1000, WinEvery: 10})

	require.Len(t, rowsOf(t, campaign, "awards.csv"), 12_000)
	require.Equal(t, 1+120_000, strings.Count(campaign.Admin(http.MethodGet, "/draws.csv", "").Body, "\n"))
	var losers []map[string]string
	for n := range 1000 {
		if n%10 != 0 {
			losers = append(losers, map[string]string{"player": apptest.Player(n), "draws": "120"})
		}
	}
	require.ElementsMatch(t, losers, rowsOf(t, campaign, "losers.csv"))
}
