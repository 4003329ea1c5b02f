package admin_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
	"tombola/store/journal"
)

func TestManyPrizesAreSavedInAFarDatabase(t *testing.T) {
	t.Parallel()
	const delay = 25 * time.Millisecond
	// A round trip for each of these would outlast every attempt to commit.
	prizes := make([]string, journal.Patience/delay+1)
	for i := range prizes {
		prizes[i] = fmt.Sprintf("{id: p%d, name: Prize, total: 1}", i)
	}
	app := apptest.StartWith(t, apptest.Config{PostgresURL: apptest.FarPostgres(t, apptest.NewMigratedDatabase(t), delay)})

	campaign := app.Campaign("{mode: first_come, levels: [{level: default, max_draws: 1}], prizes: [" + strings.Join(prizes, ", ") + "]}")

	require.Equal(t, "win", campaign.Draw("ann").Outcome())
}
