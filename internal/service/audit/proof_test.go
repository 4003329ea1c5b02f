package audit_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/internal/testing/apptest"
)

// verify ends the campaign, and verifies its proof.
func verify(t *testing.T, campaign *apptest.Campaign) (string, error) {
	campaign.Admin(http.MethodPost, "/end", "").Expect(http.StatusOK)
	path := filepath.Join(t.TempDir(), "proof.jsonl")
	require.NoError(t, os.WriteFile(path, []byte(campaign.Admin(http.MethodGet, "/proof", "").Expect(http.StatusOK).Body), 0o600))
	output, err := apptest.Command("verify", path).CombinedOutput()
	return string(output), err
}

func TestVerifyNamesASettlement(t *testing.T) {
	t.Parallel()
	service := apptest.Start(t)
	campaign := service.Campaign(apptest.FirstCome(50))
	drawAll(campaign, 3, "kept")
	restore := backUp(t, service)
	drawAll(campaign, 5, "lost")
	campaign.Draw("last").Expect(http.StatusOK)
	restore()
	audited(t, service, 0, "--repair")
	campaign.Draw("late").Expect(http.StatusOK)

	output, err := verify(t, campaign)

	require.Error(t, err)
	require.Contains(t, output, "the draws up to number 3 follow, but no later one can be rerun: the operator's database lost 6 draws")
}
