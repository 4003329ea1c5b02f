package apptest

import (
	"io"
	"net"
	"net/url"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// FarRedis returns a URL by which every round trip to a local Redis takes so much longer.
func FarRedis(t testing.TB, redisURL string, delay time.Duration) string {
	near, err := url.Parse(redisURL)
	require.NoError(t, err)
	return "redis://" + delayTo(t, near.Path, delay)
}

// FarPostgres is [FarRedis] for PostgreSQL.
func FarPostgres(t testing.TB, postgresURL string, delay time.Duration) string {
	near, err := url.Parse(postgresURL)
	require.NoError(t, err)
	socket := filepath.Join(near.Query().Get("host"), ".s.PGSQL."+near.Query().Get("port"))
	far := url.URL{Scheme: near.Scheme, User: near.User, Host: delayTo(t, socket, delay), Path: near.Path, RawQuery: "sslmode=disable"}
	return far.String()
}

func delayTo(t testing.TB, socket string, delay time.Duration) (address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			if server, err := net.Dial("unix", socket); err == nil {
				go func() { _, _ = io.Copy(client, server) }()
				go copyLate(server, client, delay)
			}
		}
	}()
	return listener.Addr().String()
}

// copyLate holds each piece back without holding back those behind it, as a long wire does.
func copyLate(to, from net.Conn, delay time.Duration) {
	type piece struct {
		bytes []byte
		due   time.Time
	}
	wire := make(chan piece, 1024)
	go func() {
		defer to.Close()
		for next := range wire {
			time.Sleep(time.Until(next.due))
			_, _ = to.Write(next.bytes)
		}
	}()
	defer close(wire)
	for buffer := make([]byte, 256<<10); ; {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		wire <- piece{append([]byte(nil), buffer[:n]...), time.Now().Add(delay)}
	}
}
