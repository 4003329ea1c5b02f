package cli

import (
	"crypto/rand"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/joho/godotenv"
)

const (
	defaultDevDir = ".tombola"

	configVariable   = "TOMBOLA_CONFIG"
	listenVariable   = "TOMBOLA_LISTEN"
	redisVariable    = "TOMBOLA_REDIS_URL"
	postgresVariable = "TOMBOLA_POSTGRES_URL"
)

// devDir is where `tombola dev` keeps its data, its secrets, and a note of its
// last run, by which the other commands find it without flags.
type devDir string

func (d devDir) secretsFile() string { return filepath.Join(string(d), "secrets.env") }
func (d devDir) runFile() string     { return filepath.Join(string(d), "run.env") }

// env looks a name up in the overrides, the environment, and the generated secrets.
func (d devDir) env(overrides map[string]string) func(string) (string, bool) {
	return func(name string) (string, bool) {
		if value, ok := overrides[name]; ok {
			return value, true
		}
		if value, ok := os.LookupEnv(name); ok {
			return value, true
		}
		secrets, _ := godotenv.Read(d.secretsFile()) // there are none before the first start
		value, ok := secrets[name]
		return value, ok
	}
}

// generatingEnv is env, but makes up and keeps any secret or key that is not set.
func (d devDir) generatingEnv(overrides map[string]string) func(string) (string, bool) {
	return func(name string) (string, bool) {
		value, ok := d.env(overrides)(name)
		if ok || !strings.Contains(name, "SECRET") && !strings.Contains(name, "KEY") {
			return value, ok
		}
		value = strings.ToLower(rand.Text() + rand.Text())
		return value, appendLine(d.secretsFile(), name+"="+value) == nil
	}
}

func appendLine(path, line string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := fmt.Fprintln(file, line); err != nil {
		return err
	}
	return file.Sync()
}

func (d devDir) noteRun(configPath, address string, overrides map[string]string) error {
	run := maps.Clone(overrides)
	run[configVariable], run[listenVariable] = absolute(configPath), address
	text, err := godotenv.Marshal(run)
	if err != nil {
		return err
	}
	return os.WriteFile(d.runFile(), []byte(text+"\n"), 0o600)
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}
