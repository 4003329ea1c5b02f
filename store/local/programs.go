package local

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
)

// The oldest major versions that tombola works with.
const (
	minRedis    = 7
	minPostgres = 15
)

// versionPattern matches "Redis server v=7.0.15" and "postgres (PostgreSQL) 15.4".
var versionPattern = regexp.MustCompile(`(?: v=|\(PostgreSQL\) )(\d+)`)

// findRedis returns the path of a Redis or Valkey server that is new enough.
func findRedis(ctx context.Context) (string, error) {
	found := "none is on the PATH"
	for _, name := range []string{"redis-server", "valkey-server"} {
		program, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		major := majorVersion(ctx, program)
		if major >= minRedis {
			return program, nil
		}
		found = describe(program, major)
	}
	return "", cmp.Or(context.Cause(ctx), fmt.Errorf("version %d or later is needed, and %s; %s",
		minRedis, found, installAdvice("redis", "redis-server", "https://redis.io/downloads/")))
}

// postgresFolders lists where PostgreSQL's programs may be, the PATH's first.
func postgresFolders() []string {
	var folders []string
	if program, err := exec.LookPath("postgres"); err == nil {
		// A link on the PATH may have no initdb beside it.
		if program, err = filepath.EvalSymlinks(program); err == nil {
			folders = append(folders, filepath.Dir(program))
		}
	}
	for _, pattern := range []string{
		"/usr/lib/postgresql/*/bin",         // Debian and Ubuntu
		"/usr/pgsql-*/bin",                  // PostgreSQL's own RPMs
		"/opt/homebrew/opt/postgresql*/bin", // Homebrew on Apple silicon,
		"/usr/local/opt/postgresql*/bin",    // on Intel, and on Linux
		"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
	} {
		matches, _ := filepath.Glob(pattern) // fails only on a malformed pattern
		folders = append(folders, matches...)
	}
	return folders
}

// findPostgres returns the first of the folders whose server can open data of
// the major version dataVersion or, if that is empty, is new enough.
func findPostgres(ctx context.Context, folders []string, dataVersion string) (string, error) {
	found := "none is installed"
	for _, folder := range folders {
		program, err := exec.LookPath(filepath.Join(folder, "postgres"))
		if err != nil {
			continue // only the client is installed
		}
		major := majorVersion(ctx, program)
		if major >= minPostgres && (dataVersion == "" || dataVersion == strconv.Itoa(major)) {
			return folder, nil
		}
		found = describe(program, major)
	}

	const downloads = "https://www.postgresql.org/download/"
	switch {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case dataVersion == "":
		return "", fmt.Errorf("version %d or later is needed, and %s; %s",
			minPostgres, found, installAdvice("postgresql@17", "postgresql", downloads))
	default:
		return "", fmt.Errorf("the data opens only with version %s, and %s; start afresh in another folder, or %s",
			dataVersion, found, installAdvice("postgresql@"+dataVersion, "postgresql-"+dataVersion, downloads))
	}
}

// majorVersion asks a server for its version, and returns 0 if it does not say.
func majorVersion(ctx context.Context, program string) int {
	output, _ := exec.CommandContext(ctx, program, "--version").Output()
	match := versionPattern.FindSubmatch(output)
	if match == nil {
		return 0
	}
	major, _ := strconv.Atoi(string(match[1]))
	return major
}

func describe(program string, major int) string {
	if major == 0 {
		return fmt.Sprintf("`%s --version` fails", program)
	}
	return fmt.Sprintf("%s is version %d", program, major)
}

func installAdvice(formula, aptPackage, downloads string) string {
	if runtime.GOOS == "darwin" {
		return fmt.Sprintf("run `brew install %s`", formula)
	}
	return fmt.Sprintf("run `sudo apt-get install %s`, or, if your system lacks that version, get it from %s", aptPackage, downloads)
}
