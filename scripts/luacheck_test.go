//go:build luacheck

package scripts_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/scripts"
)

// A fragment leans on the locals of those before it, so only a joined script can be checked.
func TestLuacheck(t *testing.T) {
	files, err := filepath.Glob("*.lua")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	const joined = "../bin/lua" // kept, so that a warning's line can be looked up
	require.NoError(t, os.RemoveAll(joined))
	require.NoError(t, os.MkdirAll(joined, 0o755))
	for _, file := range files {
		require.NoError(t, os.WriteFile(filepath.Join(joined, file), []byte(scripts.Source(strings.TrimSuffix(file, ".lua"))), 0o644))
	}

	output, err := exec.CommandContext(t.Context(), "luacheck", "--no-color", "--quiet", "--codes", "--config", "../.luacheckrc", joined).CombinedOutput()

	require.NoError(t, err, "%s", output)
}
