package local

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// Redis is a private Redis or Valkey server.
type Redis struct {
	*server
	socket string
}

// StartRedis starts a server with an append-only file in dir/redis, and no
// eviction or snapshots. The extraArgs, such as "--appendonly", "no", override
// those settings. The context bounds only the start.
func StartRedis(ctx context.Context, dir string, extraArgs ...string) (_ *Redis, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("start Redis: %w", err)
		}
	}()
	program, err := findRedis(ctx)
	if err != nil {
		return nil, err
	}
	h, err := claimHome(ctx, filepath.Join(dir, "redis"))
	if err != nil {
		return nil, err
	}

	socket := filepath.Join(h.sockets, "redis.sock")
	c, err := spawnRedis(h, program, socket, extraArgs)
	if err != nil {
		h.release()
		return nil, err
	}
	s, err := supervise(ctx, h, c, syscall.SIGTERM, func() bool { return redisReady(socket) })
	if err != nil {
		return nil, err
	}
	return &Redis{server: s, socket: socket}, nil
}

// URL is the server's address, the same on every start in one folder.
func (r *Redis) URL() string { return "unix://" + r.socket }

func spawnRedis(h *home, program, socket string, extraArgs []string) (*child, error) {
	// A sentinel needs a file to write to. It is emptied so that only the
	// arguments decide how a server starts.
	const config = "redis.conf"
	if err := os.WriteFile(h.path(config), nil, 0o600); err != nil {
		return nil, err
	}
	cmd := exec.Command(program, config,
		"--port", "0",
		"--bind", "127.0.0.1", // in case extraArgs open a port
		"--unixsocket", socket,
		"--unixsocketperm", "600",
		"--appendonly", "yes",
		"--save", "",
		"--maxmemory-policy", "noeviction",
		"--shutdown-on-sigterm", "now", "force",
	)
	cmd.Args = append(cmd.Args, extraArgs...)
	cmd.Dir = h.dir
	return h.spawn(cmd, syscall.SIGKILL)
}

// redisReady reports whether the server has loaded its data. Any other answer
// counts, such as a demand for a password.
func redisReady(socket string) bool {
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return false
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(time.Second))
	if _, err := io.WriteString(conn, "PING\r\n"); err != nil {
		return false
	}
	reply, err := bufio.NewReader(conn).ReadString('\n')
	return err == nil && !strings.HasPrefix(reply, "-LOADING")
}
