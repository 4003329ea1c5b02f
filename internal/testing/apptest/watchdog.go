package apptest

import (
	"os"
	"os/exec"
	"sync"
	"syscall"
)

const (
	// inMemory is where Linux keeps files that never reach a disk.
	inMemory = "/dev/shm"
	// roomNeeded is enough for the databases of several packages at once.
	roomNeeded = 4 << 30

	// watchdogScript waits for its input to close, which the kernel does however the tests end.
	// It then ends the rest of its process group, and removes the folder $1.
	watchdogScript = `trap '' HUP INT TERM; read -r _; kill -TERM 0; rm -rf "$1" || { sleep 1; rm -rf "$1"; }; kill -KILL 0`
)

// A watchdog keeps tests that panic or time out from leaving processes and files behind.
type watchdog struct {
	processGroup int
	dir          string
}

// dismissWatchdog has the watchdog tidy up, if a test started it.
var dismissWatchdog = func() {}

var sharedWatchdog = sync.OnceValues(func() (watchdog, error) {
	dir, err := os.MkdirTemp(scratchRoot(), "tombola-test-")
	if err != nil {
		return watchdog{}, err
	}
	command := exec.Command("/bin/sh", "-c", watchdogScript, "watchdog", dir)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := command.StdinPipe()
	if err != nil {
		return watchdog{}, err
	}
	if err := command.Start(); err != nil {
		return watchdog{}, err
	}
	dismissWatchdog = func() {
		_ = lifeline.Close()
		_ = command.Wait() // it dies of its own signal
	}
	return watchdog{command.Process.Pid, dir}, nil
})

// scratchRoot prefers memory, where a database is copied and removed with half the work.
func scratchRoot() string {
	var disk syscall.Statfs_t
	if syscall.Statfs(inMemory, &disk) == nil && disk.Bavail*uint64(disk.Bsize) >= roomNeeded {
		return inMemory
	}
	return os.TempDir()
}

// ScratchDir returns a new folder that lasts until the package's tests end. Programs in it may not be able to run.
func ScratchDir() (string, error) {
	watchdog, err := sharedWatchdog()
	if err != nil {
		return "", err
	}
	return os.MkdirTemp(watchdog.dir, "")
}

// Adopt sees to it that a command, once it is started, cannot outlive the package's tests.
func Adopt(command *exec.Cmd) error {
	watchdog, err := sharedWatchdog()
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: watchdog.processGroup}
	return err
}
