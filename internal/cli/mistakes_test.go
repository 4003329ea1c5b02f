package cli_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tombola/internal/testing/apptest"
)

func TestAnUnsetVariableIsNotAnOptionLeftOut(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"verify proof.jsonl --seed-hash $": "--seed-hash is empty",
		"pick summer $":                    "argument 2 is empty",
		"export spring awards --status $":  "--status is empty",
		"token $":                          "argument 1 is empty",
	} {
		output, err := tombola(strings.Split(strings.TrimSuffix(line, "$"), " ")...)

		assert.Error(t, err, line) //nolint:testifylint // each line is tried
		assert.Contains(t, output, want)
	}
}

func TestAShellMayAskForTheNextWord(t *testing.T) {
	t.Parallel()

	output, _ := tombola("__complete", "codes", "")

	assert.Contains(t, output, "withdraw")
}

func TestALocalFailureIsNotBlamedOnTheService(t *testing.T) {
	app := apptest.NewTenant(t)
	t.Setenv("TOMBOLA_KEY", app.Own(apptest.AdminKey))
	campaign := app.Campaign(`{mode: first_come, levels: [{level: default, max_wins: 1}], prizes: [{id: gift, codes: true}]}`)
	folder := t.TempDir()

	output, _ := tombola("codes", "import", campaign.ID, "gift", folder, "--url", app.URL, "--tenant", app.Tenant)

	assert.Equal(t, "tombola: "+folder+": is a directory", output)
}
