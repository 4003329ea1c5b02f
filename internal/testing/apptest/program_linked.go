//go:build !prebuilt

package apptest

import (
	"os"
	"os/exec"

	"tombola/internal/cli"
)

// asCommand makes the test binary act as tombola, so that a test's processes
// need no build of their own and run under its race detector.
const asCommand = "APPTEST_AS_TOMBOLA"

func tombola(args ...string) *exec.Cmd {
	self, _ := os.Executable()
	command := exec.Command(self, args...)
	command.Env = append(os.Environ(), asCommand+"=1")
	return command
}

// actAsTombola does not return in a process that [tombola] made.
func actAsTombola() {
	if os.Getenv(asCommand) != "" {
		sample, _ := os.ReadFile(inModule("config.yaml"))
		os.Exit(cli.Main(os.Args[1:], sample))
	}
}
