package local

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
)

// watchdogScript waits for its input to close, then sends the signal $1 to its
// own process group.
const watchdogScript = `trap '' HUP QUIT TERM; read -r _; kill -"$1" 0`

// logTailBytes is how much of a log an error quotes.
const logTailBytes = 2048

// A child is a program that cannot outlive this process.
//
// It shares a process group with a watchdog that reads a pipe from us. The
// kernel closes that pipe however we die, on Linux and macOS alike.
type child struct {
	cmd      *exec.Cmd
	watchdog *exec.Cmd
	lifeline io.Closer
	log      string
}

// spawn starts cmd in h. The crash signal must end cmd and all that it forks.
func (h *home) spawn(cmd *exec.Cmd, crash syscall.Signal) (*child, error) {
	c := &child{cmd: cmd, log: h.path("server.log")}
	log, err := os.Create(c.log)
	if err != nil {
		return nil, err
	}
	defer log.Close()

	c.watchdog = exec.Command("/bin/sh", "-c", watchdogScript, "watchdog", strconv.Itoa(int(crash)))
	c.watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if c.lifeline, err = c.watchdog.StdinPipe(); err != nil {
		return nil, err
	}
	if err := c.watchdog.Start(); err != nil {
		return nil, err
	}

	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = new(syscall.SysProcAttr)
	}
	cmd.SysProcAttr.Setpgid, cmd.SysProcAttr.Pgid = true, c.watchdog.Process.Pid
	cmd.Stdout, cmd.Stderr = log, log
	cmd.ExtraFiles = append(cmd.ExtraFiles, h.occupied)
	// Both servers refuse to start in a locale that is named but not installed.
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	if err := cmd.Start(); err != nil {
		c.sweep()
		return nil, err
	}
	return c, nil
}

// crash makes the watchdog act as if this process had died.
func (c *child) crash() { _ = c.lifeline.Close() }

// sweep ends what is left of the process group.
func (c *child) sweep() {
	c.crash()
	_ = c.watchdog.Wait() // it may die of its own signal
}

// wait returns once the program has exited, and whether it did so cleanly.
func (c *child) wait() (clean bool) {
	defer c.sweep()
	return c.cmd.Wait() == nil
}

// exitError says how the program exited, and what it said last.
func (c *child) exitError() error {
	return fmt.Errorf("%s exited (%s); %s ends:\n%s", filepath.Base(c.cmd.Path), c.cmd.ProcessState, c.log, tail(c.log))
}

// tail returns the last whole lines of a file, or why it could not.
func tail(name string) string {
	file, err := os.Open(name)
	if err != nil {
		return err.Error()
	}
	defer file.Close()

	_, err = file.Seek(-logTailBytes, io.SeekEnd) // fails if the file is shorter
	cut := err == nil
	text, err := io.ReadAll(file)
	if err != nil {
		return err.Error()
	}
	if cut {
		text = text[bytes.IndexByte(text, '\n')+1:]
	}
	return string(bytes.TrimSpace(text))
}
