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
		"simulate spring.yaml --traffic $": "--traffic is empty",
	} {
		output, err := tombola(strings.Split(strings.TrimSuffix(line, "$"), " ")...)

		assert.Error(t, err, line) //nolint:testifylint // each line is tried
		assert.Contains(t, output, want)
	}
}

func TestASecondValueDoesNotReplaceTheFirst(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"codes import spring gift b.csv --where Batch=2027 --where=Region=north": `--where is given as both "Batch=2027" and "Region=north"`,
		"codes withdraw spring gift --import 19 --import 20":                     `--import is given as both "19" and "20"`,
		"export spring awards -o a.csv --output b.csv":                           `--output is given as both "a.csv" and "b.csv"`,
		"verify proof.jsonl --listed-hash bike=1 --listed-hash bike=2":           `--listed-hash bike is given as both "1" and "2"`,
		"simulate spring.yaml --stock bike=1,cap=5,bike=2":                       `--stock bike is given as both "1" and "2"`,
		// These lose no value, and so get as far as the file.
		"verify missing.jsonl --listed-hash bike=1 --listed-hash cap=2": "open missing.jsonl",
		"verify missing.jsonl --seed-hash 1 --seed-hash 1":              "open missing.jsonl",
	} {
		output, err := tombola(strings.Fields(line)...)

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
