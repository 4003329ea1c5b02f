package api_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/lottery"
)

func TestEveryStaffRouteRefusesAnUnknownParameter(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)

	var tried int
	for id, route := range routesOf(app) {
		if strings.Contains(route.path, "/admin/") {
			tried++
			reply := app.Call(route.method, route.pathWith("{tenant}", app.Tenant)+"?dryrun=true", app.Own(apptest.AdminKey), "")
			assert.Equal(t, "422 dryrun", reply.Get("status").Raw+" "+reply.Get("errors.0.field").Str, id)
		}
	}
	require.Greater(t, tried, 50)
}

func TestADoubtfulQueryChangesNothing(t *testing.T) {
	t.Parallel()
	campaign := apptest.NewTenant(t).Campaign(apptest.FirstCome(1))
	const edited = `{"mode": "first_come", "levels": [{"level": "default", "max_wins": 1}], "prizes": [{"id": "other", "total": 9}]}`

	for query, want := range map[string]string{
		"?dry-run=true":               "dry-run: is not a parameter of this route, which takes dry_run",
		"?dry_run":                    "dry_run: is empty; give it a value, or leave it out",
		"?dry_run=false&dry_run=true": "dry_run: is given more than once",
		"?dry_run=yes":                "dry_run: invalid boolean",
		"?dry_run=true;x=1":           "the query cannot be read; write % as %25 and ; as %3B",
	} {
		assert.Equal(t, want, campaign.Admin(http.MethodPut, query, edited).Get("detail").Str)
	}
	campaign.Admin(http.MethodPost, "/end?dry_run=true", "").Refused(http.StatusUnprocessableEntity, lottery.Invalid)
	campaign.Admin(http.MethodGet, "/awards?search=50%off", "").Refused(http.StatusBadRequest, lottery.Malformed)

	require.EqualValues(t, 1, campaign.Read().Version)
}

func TestPlayersRoutesPassOverWhatALinkAdds(t *testing.T) {
	t.Parallel()
	app := apptest.NewTenant(t)
	campaign := app.Campaign(apptest.FirstCome(1))

	for _, route := range []string{"", "/odds", "/me", "/me/draws"} {
		app.Call(http.MethodGet, campaign.Path()+route+"?utm_source=mail", app.Token("ann", ""), "").Expect(http.StatusOK)
	}
}
