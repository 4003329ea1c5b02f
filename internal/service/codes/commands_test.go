package codes_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
)

func TestTheCommandsImportWithdrawAndExport(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	campaign := app.Campaign(`{mode: moments, time_zone: UTC, starts_at: "2100-01-01", duration: 60d, entry_codes: true,
		levels: [{level: default, max_draws: unlimited}], prizes: [{id: voucher, codes: true}, {id: car, listed: true}]}`)
	run := func(input string, args ...string) string {
		command := apptest.Command(append(args, "--url", app.URL, "--tenant", "shop")...)
		command.Env, command.Stdin = append(command.Env, "TOMBOLA_KEY="+apptest.AdminKey), strings.NewReader(input)
		output, _ := command.CombinedOutput() // a failure shows in the output
		return string(output)
	}
	file := filepath.Join(t.TempDir(), "codes.csv")
	require.NoError(t, os.WriteFile(file, []byte("left,right\nL-1,007\nL-2,008\nL-3,007\n"), 0o600))

	const shown = "  prize:   voucher\n  column:  right\n  first:   007\n  last:    007\n  skipped: line 1 (header): left, right\n"
	require.Contains(t, run("", "codes", "import", campaign.ID, "voucher", file), "column")
	require.Equal(t, "2 would be added, 1 duplicate skipped\n"+shown+"This was a dry run, and nothing was stored.\n",
		run("", "codes", "import", campaign.ID, "voucher", file, "--column", "right", "--dry-run"))
	require.Equal(t, "import 2: 2 added, 1 duplicate skipped\n"+shown, run("", "codes", "import", campaign.ID, "voucher", file, "--column", "right"))
	require.Contains(t, run("", "codes", "import", "--entry", campaign.ID, file, "--column", "left"), "import 3: 3 added, 0 duplicates skipped\n")
	require.Contains(t, run("", "codes", "withdraw", "--entry", campaign.ID, "--import", "3"), "3 withdrawn")
	require.Regexp(t, `\n3 +\S+ +ops +3 +3 +codes.csv\n$`, run("", "codes", "imports", "--entry", campaign.ID))
	require.Regexp(t, `\n2 +\S+ +ops +2 +0 +codes.csv\n$`, run("", "codes", "imports", campaign.ID, "voucher"))
	require.Contains(t, run("01/02/2100 09:00", "moments", "import", campaign.ID, "car", "-", "--date-order", "dmy"), "1 moment listed")
	require.Contains(t, run("", "codes", "withdraw", campaign.ID, "voucher", "--import", "2"), "2 withdrawn")
	require.Equal(t, "\ufeffcode\r\n007\r\n008\r\n", run("", "codes", "export", campaign.ID, "voucher", "--withdrawn"))
	require.JSONEq(t, "[0, 1]", campaign.Admin(http.MethodGet, "", "").Get("stats.prizes.#.total").Raw)
}
