//go:build prebuilt

package apptest

import (
	"os"
	"os/exec"
)

// tombola runs the program that `make test` has built. Without it each package's
// tests would compile and link a tombola of their own.
func tombola(args ...string) *exec.Cmd {
	program := inModule("bin/test/tombola-race")
	_, _ = os.Stat(program) // `go test` sees this, and forgets its cached results when the program changes.
	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), "GOGC=100") // The race detector would fill a shadow of the ballast.
	return command
}

func actAsTombola() {}
