package chaos

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/apptest"
	"tombola/lottery"
)

func TestAProcessThatVanishesInAnImportDoesNotHoldUpItsRepeat(t *testing.T) {
	t.Parallel()
	network, app, direct := behindProxy(t)
	campaign := app.Campaign("{mode: first_come, levels: [{level: default}], prizes: [{id: gift, codes: true}]}")
	upload := func() apptest.Reply {
		return campaign.Admin(http.MethodPost, "/prizes/gift/codes", "A-1\nA-2", "Content-Type", "text/plain")
	}
	staging := network.catch("FinishStaging")
	lost := inBackground(upload)
	<-staging.sprung
	app.Kill()
	<-lost

	campaign = campaign.Via(apptest.StartWith(t, direct))

	require.EqualValues(t, 2, upload().Expect(http.StatusOK).Get("added").Int())
}

func TestAProcessThatVanishesInItsMigrationsDoesNotKeepOthersFromStarting(t *testing.T) {
	t.Parallel()
	network, app, direct := behindProxy(t)
	turnsEnd := network.catch("rollback\x00")
	vanishing := app.Another()
	<-turnsEnd.sprung
	vanishing.Kill()

	apptest.StartWith(t, direct).Call(http.MethodGet, "/readyz", "", "").Expect(http.StatusOK)
}

func TestATakeBackIsNotRefusedWhileItsCallMayStillArrive(t *testing.T) {
	t.Parallel()
	network := startProxy(t, strings.TrimPrefix(apptest.NewRedis(t), "unix://"))
	campaign := apptest.StartWith(t, apptest.Config{RedisURL: "redis://" + network.addr}).Campaign(apptest.FirstCome(1))
	takeBack := func() apptest.Reply {
		return campaign.Admin(http.MethodPost, "/grants/take-back", `{"player": "ann", "reference": "order"}`)
	}
	call := network.catch("local function take_back")

	// The call is lost, and the next attempt finds no grant.
	takeBack().Refused(http.StatusServiceUnavailable, lottery.OutcomeUnknown)
	campaign.Admin(http.MethodPost, "/grants", `{"player": "ann", "reference": "order", "draws": 3}`).Expect(http.StatusOK)
	close(call.release)
	<-call.answered

	require.True(t, takeBack().Expect(http.StatusOK).Get("replayed").Bool())
}
