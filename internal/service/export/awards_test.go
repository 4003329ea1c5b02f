package export_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

// winAndClaim returns the id of the award that the player wins and claims.
func winAndClaim(campaign *apptest.Campaign, player string, details lottery.Details) string {
	award := campaign.Draw(player).Get("award.id").Str
	body, _ := json.Marshal(map[string]any{"details": details})
	campaign.App.Call(http.MethodPost, campaign.Path()+"/awards/"+award+"/claim", campaign.App.Token(player, ""), string(body)).Expect(http.StatusOK)
	return award
}

func headerOf(campaign *apptest.Campaign) string {
	header, _, _ := strings.Cut(campaign.Admin(http.MethodGet, "/awards.csv", "").Expect(http.StatusOK).Body, "\r\n")
	return strings.TrimPrefix(header, "\ufeff")
}

func TestAwardsAreExportedByStatusWithFieldsNotesAndLocalTimes(t *testing.T) {
	t.Parallel()
	campaign := apptest.Start(t).Campaign(`{mode: first_come, time_zone: Asia/Kolkata,
		levels: [{level: default, max_draws: 1}], prizes: [{id: gift, total: 9}]}`)
	shipped := winAndClaim(campaign, "ann", lottery.Details{"name": "Ann", "a.b*": "=1+1"})
	winAndClaim(campaign, "bo", lottery.Details{"name": "Bo, Jr.\nc/o Cy"})
	campaign.Draw("cy")
	voided := campaign.Draw("di").Get("award.id").Str
	campaign.Admin(http.MethodPost, "/awards/"+voided+"/void", `{"reason": "cheated"}`).Expect(http.StatusOK)
	life := campaign.Admin(http.MethodPost, "/awards/"+shipped+"/fulfil", `{"note": "DHL 123"}`).Expect(http.StatusOK)
	local := func(path string) string { return life.Get(path).Time().Add(330 * time.Minute).Format(time.DateTime) }

	require.Equal(t, "id,player,prize,code,won_at,name,consolation,status,claim_by,details,"+
		"won_at_local,claim_by_local,claimed_at,claimed_at_local,fulfilled_at,fulfilled_at_local,notes,url,metadata,details.name,details.a.b*",
		headerOf(campaign))
	require.Len(t, rowsOf(t, campaign, "awards.csv"), 4)
	require.Empty(t, rowsOf(t, campaign, "awards.csv?status=expired"))
	for status, want := range map[string]map[string]string{
		"won":     {"player": "cy", "details.name": "", "claimed_at": "", "claimed_at_local": "", "notes": ""},
		"claimed": {"player": "bo", "details.name": "Bo, Jr.\nc/o Cy", "details.a.b*": ""},
		"voided":  {"player": "di", "notes": "voided: cheated"},
		"fulfilled": {
			"player": "ann", "details.name": "Ann", "details.a.b*": "'=1+1", "notes": "fulfilled: DHL 123", "won_at_local": local("won_at"),
			"claimed_at": life.Get("steps.0.at").Str, "claimed_at_local": local("steps.0.at"),
			"fulfilled_at": life.Get("steps.1.at").Str, "fulfilled_at_local": local("steps.1.at"),
		},
	} {
		rows := rowsOf(t, campaign, "awards.csv?status="+status)
		require.Len(t, rows, 1, status)
		require.Subset(t, rows[0], want)
	}
	campaign.Admin(http.MethodGet, "/awards.csv?status=shipped", "").Refused(http.StatusUnprocessableEntity, lottery.Invalid)

	printed, err := run(campaign, "awards", "--status", "claimed")
	require.NoError(t, err, printed)
	require.Equal(t, campaign.Admin(http.MethodGet, "/awards.csv?status=claimed", "").Body, printed)
}

func TestAwardsAreExportedWithWhatTheirPrizeSaysAndAsks(t *testing.T) {
	t.Parallel()
	campaign := apptest.Start(t).Campaign(`{mode: first_come, levels: [{level: default, max_draws: 1}],
		prizes: [{id: gift, total: 9, shared_code: SPIN10, url: "https://shop.example/gift", metadata: {sku: 7}, claim: [size, address]}]}`)
	require.True(t, strings.HasSuffix(headerOf(campaign), ",metadata,details.size,details.address"))
	award := winAndClaim(campaign, "ann", lottery.Details{"size": "M", "address": "1 High St"})
	campaign.Admin(http.MethodPut, "/awards/"+award+"/details", `{"details": {"size": "L", "address": "1 High St"}, "reason": "she rang"}`).Expect(http.StatusOK)

	require.True(t, strings.HasSuffix(headerOf(campaign), ",metadata,details.size,details.address"))
	require.Subset(t, rowsOf(t, campaign, "awards.csv?status=claimed")[0], map[string]string{
		"code": "SPIN10", "url": "https://shop.example/gift", "metadata": `{"sku":7}`, "details.size": "L", "notes": "corrected: she rang",
	})
}

func TestPlayersWhoInventFieldsDoNotCrowdOutTheCommonOnes(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(apptest.FirstCome(9))
	for n := range 3 {
		details := lottery.Details{"zip": "10115"}
		for field := range 30 {
			details[fmt.Sprint("field-", n, "-", field)] = "x"
		}
		winAndClaim(campaign, apptest.Player(n), details)
	}

	header := headerOf(campaign)

	require.Equal(t, 32, strings.Count(header, "details."))
	require.Contains(t, header, "details.zip")
}
