package api_test

import (
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"tombola/internal/testing/apptest"
	"tombola/internal/testing/apptest/npm"
)

// project is a folder with the app's OpenAPI document, testdata's client, and some npm packages.
type project struct {
	t      *testing.T
	folder string
}

func newProject(t *testing.T, app *apptest.App, packages ...string) project {
	modules, err := npm.Install(packages...)
	require.NoError(t, err)
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS("testdata/client")))
	require.NoError(t, os.Symlink(modules, filepath.Join(folder, "node_modules")))
	document := app.Call(http.MethodGet, "/openapi.json", "", "").Expect(http.StatusOK).Body
	require.NoError(t, os.WriteFile(filepath.Join(folder, "openapi.json"), []byte(document), 0o600))
	return project{t, folder}
}

// run fails the test unless the program succeeds, and returns what it printed.
func (p project) run(program string, args ...string) string {
	command := exec.CommandContext(p.t.Context(), program, args...)
	command.Dir = p.folder
	command.Env = append(os.Environ(), "REDOCLY_TELEMETRY=off", "REDOCLY_SUPPRESS_UPDATE_NOTICE=true")
	output, err := command.Output()
	if failure, failed := errors.AsType[*exec.ExitError](err); failed {
		output = append(output, failure.Stderr...)
	}
	require.NoError(p.t, err, "%s", output)
	return string(output)
}

func TestTheOpenAPIDocumentsFirstReadersMayComeAtOnce(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)

	for path, version := range map[string]string{
		"/openapi.json": `"openapi":"3.1`, "/openapi.yaml": "openapi: 3.1", "/openapi-3.0.json": `"openapi":"3.0`, "/openapi-3.0.yaml": "openapi: 3.0",
	} {
		for _, reply := range apptest.AtOnce(4, func(int) apptest.Reply { return app.Call(http.MethodGet, path, "", "") }) {
			require.Contains(t, reply.Expect(http.StatusOK).Body, version)
		}
	}
}

func TestTheOpenAPIDocumentPassesRedoclysRecommendedRules(t *testing.T) {
	t.Parallel()
	project := newProject(t, apptest.Start(t), "@redocly/cli@2.83.0")

	report := project.run("node_modules/.bin/redocly", "lint", "--format", "json", "openapi.json")

	require.JSONEq(t, `["info-license"]`, gjson.Get(report, "problems.#.ruleId").Raw, report) // The project names no licence.
}

func TestAClientThatIsGeneratedFromTheOpenAPIDocumentWorks(t *testing.T) {
	t.Parallel()
	app := apptest.Start(t)
	project := newProject(t, app, "openapi-typescript@7.13.0", "openapi-fetch@0.17.0", "typescript@5.9.3")
	project.run("node_modules/.bin/openapi-typescript", "openapi.json", "--output", "tombola.d.ts")
	project.run("node_modules/.bin/tsc")

	printed := project.run("node", "client.mjs", app.URL, apptest.AdminKey, apptest.Token("42", ""))

	require.JSONEq(t, `{
		"granted": 2, "prize": "mug", "claimed": "claimed", "items": ["win", "draw_limit"], "refusal": "draw_limit", "players": 1
	}`, printed)
}
