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
	return PostgresThrough(t, postgresURL, func(socket string) string { return delayTo(t, socket, delay) })
}

// PostgresThrough returns a URL that reaches a local PostgreSQL by way of the proxy that startProxy puts before its socket.
func PostgresThrough(t testing.TB, postgresURL string, startProxy func(socket string) (address string)) string {
	parsed, err := url.Parse(postgresURL)
	require.NoError(t, err)
	socket := filepath.Join(parsed.Query().Get("host"), ".s.PGSQL."+parsed.Query().Get("port"))
	parsed.Host, parsed.RawQuery = startProxy(socket), "sslmode=disable"
	return parsed.String()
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
