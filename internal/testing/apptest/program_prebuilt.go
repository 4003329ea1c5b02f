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
	return exec.Command(program, args...)
}

func actAsTombola() {}
