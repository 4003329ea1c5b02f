package apptest

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Patience is how long a test waits for something that must happen. It is no target for speed.
const Patience = time.Minute

// Process is a running tombola.
type Process struct {
	t       testing.TB
	command *exec.Cmd
	exited  chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
}

// Command returns a tombola command that has not been started.
func Command(args ...string) *exec.Cmd {
	command := tombola(args...)
	command.Env = append(command.Environ(), "GORACE=atexit_sleep_ms=0")
	return command
}

// Spawn starts a command, and ends it with the test. A data race in it fails the test.
func Spawn(t testing.TB, command *exec.Cmd) *Process {
	p := &Process{t: t, command: command, exited: make(chan struct{})}
	command.Stdout, command.Stderr, command.WaitDelay = p, p, time.Second
	require.NoError(t, Adopt(command))
	require.NoError(t, command.Start())
	go func() {
		_ = command.Wait() // Signal reports the status
		close(p.exited)
	}()
	t.Cleanup(func() {
		p.Kill()
		p.review(t)
	})
	return p
}

// review fails the test if the process has had a data race, and shows a failed test what it printed last.
func (p *Process) review(t testing.TB) {
	output := p.Output()
	assert.NotContains(t, output, "DATA RACE")
	if t.Failed() {
		t.Logf("tombola %s said:\n%s", p.command.Args[1], output[max(0, len(output)-4000):])
	}
}

// Write collects what the process prints.
func (p *Process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(text)
}

// Output returns what the process has printed so far.
func (p *Process) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// Await waits until the process has printed a match of the pattern, and returns its last group.
func (p *Process) Await(pattern string) string {
	p.t.Helper()
	expression := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(Patience); ; {
		if match := expression.FindStringSubmatch(p.Output()); match != nil {
			return match[len(match)-1]
		}
		select {
		case <-p.exited:
			require.Regexp(p.t, expression, p.Output(), "the process ended")
		case <-time.After(20 * time.Millisecond):
			require.True(p.t, time.Now().Before(deadline), "it never printed %s", pattern)
		}
	}
}

// PID returns the process's id.
func (p *Process) PID() int { return p.command.Process.Pid }

// Exited is closed once the process has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Signal sends the process a signal.
func (p *Process) Signal(signal syscall.Signal) { _ = p.command.Process.Signal(signal) }

// Stop asks the process to end as Ctrl-C does, and returns its exit status.
func (p *Process) Stop() int {
	p.Signal(syscall.SIGINT)
	<-p.exited
	return p.command.ProcessState.ExitCode()
}

// Kill ends the process with no warning.
func (p *Process) Kill() {
	p.Signal(syscall.SIGKILL)
	<-p.exited
}

// Eventually waits for the condition to hold. It asks less often as the wait grows, since asking takes the CPU from what it waits for.
func Eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	const shortestPause, longestPause = 20 * time.Millisecond, 200 * time.Millisecond
	for began := time.Now(); !condition(); {
		waited := time.Since(began)
		require.Less(t, waited, Patience, "gave up waiting for %s", what)
		time.Sleep(min(max(waited/5, shortestPause), longestPause))
	}
}

// inModule returns the full path of a file, given from the module's root.
func inModule(name string) string {
	_, thisFile, _, _ := runtime.Caller(0)
	return filepath.Join(thisFile, "../../../..", name)
}
