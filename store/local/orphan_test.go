package local_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

const parentDirVariable = "TOMBOLA_TEST_PARENT_DIR"

// startParent runs the calling test again in a process that starts the server
// and holds it. In that process it does not return.
func startParent(t *testing.T, k kind) (parent *os.Process, dir, url string) {
	t.Helper()
	if dir := os.Getenv(parentDirVariable); dir != "" {
		signal.Notify(make(chan os.Signal, 1), os.Interrupt)
		_, url := k.mustStart(t, dir)
		fmt.Println(url)
		_, _ = io.Copy(io.Discard, os.Stdin)
		t.SkipNow()
	}

	dir = t.TempDir()
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), parentDirVariable+"="+dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	stdin, err := cmd.StdinPipe()
	require.NoError(t, err)
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		_ = stdin.Close()
		_ = cmd.Wait()
	})
	url, err = bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	return cmd.Process, dir, strings.TrimSpace(url)
}

func TestStartWorksAfterTheParentIsKilled(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		parent, dir, url := startParent(t, k)
		k.save(t, url, "kept")

		require.NoError(t, parent.Kill())
		_, err := parent.Wait()
		require.NoError(t, err)
		k.mustStart(t, dir)

		require.Equal(t, "kept", k.load(t, url))
	})
}

func TestCtrlCMissesTheServer(t *testing.T) {
	eachKind(t, func(t *testing.T, k kind) {
		parent, _, url := startParent(t, k)

		require.NoError(t, syscall.Kill(-parent.Pid, syscall.SIGINT))

		k.save(t, url, "draining")
		require.Equal(t, "draining", k.load(t, url))
	})
}
