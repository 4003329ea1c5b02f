package ledger_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/apptest"
)

func TestAnAdminsOrderIsOnDiskWhateverTheServersDefault(t *testing.T) {
	app := apptest.StartWith(t, apptest.Config{PostgresURL: apptest.NewDatabase(t) + "&synchronous_commit=off"})
	campaign := app.Campaign(apptest.FirstCome(1))
	_, err := app.DB().Exec(t.Context(), `
		ALTER TABLE award_steps ADD CHECK (current_setting('synchronous_commit') = 'on');
		ALTER TABLE looks ADD CHECK (current_setting('synchronous_commit') = 'on');
		ALTER TABLE blocks ADD CHECK (current_setting('synchronous_commit') = 'on' OR NOT pending)`)
	require.NoError(t, err)
	award := campaign.Draw("ann").Get("award.id").Str

	campaign.Admin(http.MethodPost, "/awards/"+award+"/void", `{"reason": "fraud"}`).Expect(http.StatusOK)
	campaign.Admin(http.MethodGet, "/cache", "").Expect(http.StatusOK)
	require.Empty(t, app.Admin(http.MethodPost, "/blocks", `{"player": "ann"}`).Code())
}
