// Package cache is tombola's Redis: the names of the keys, and one typed method per script.
package cache

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"

	"github.com/redis/rueidis"

	"tombola/lottery"
	"tombola/scripts"
)

var (
	// ErrCold means that Redis does not hold the campaign whole, and that the call changed nothing.
	ErrCold = errors.New("the campaign is not loaded")
	// ErrNotRun means that Redis could not be reached or turned the call away, so it changed nothing.
	ErrNotRun = errors.New("the cache took no command")
	// ErrClock is the kind of [ErrNotRun] in which Redis's clock read a time that the call did not allow.
	ErrClock = fmt.Errorf("%w: Redis's clock disagrees with this process's", ErrNotRun)
)

// maxInFlight stays below the size of rueidis's queue, which blocks past any
// deadline once it is full.
const maxInFlight = 512

// Cache is a connection to Redis, alone, behind Sentinel or as a cluster.
type Cache struct {
	client      rueidis.Client
	inFlight    chan struct{}
	ids         idCipher
	drawScripts *drawScripts
}

// Open connects to the Redis at the URL.
func Open(rawURL string) (*Cache, error) {
	options, err := clientOptions(rawURL)
	if err != nil {
		return nil, fmt.Errorf("redis.url: %w", err)
	}
	client, err := rueidis.NewClient(options)
	if err != nil {
		return nil, fmt.Errorf("connect to Redis at %s: %w", strings.Join(options.InitAddress, ", "), err)
	}
	return &Cache{client: client, inFlight: make(chan struct{}, maxInFlight), drawScripts: newDrawScripts()}, nil
}

// Close ends the connection.
func (c *Cache) Close() { c.client.Close() }

// Ping reports whether Redis answers. Of a cluster any node will do: one that
// is down must not take every process, and so every other shard, out of service.
func (c *Cache) Ping(ctx context.Context) error {
	nodes := c.client.Nodes()
	replies := make(chan error, len(nodes))
	for _, node := range nodes {
		go func() { replies <- node.Do(ctx, node.B().Ping().Build()).Error() }()
	}
	err := rueidis.ErrNoAddr
	for range nodes {
		if err = <-replies; err == nil {
			break
		}
	}
	return err
}

// program is an operation's script, which is linked when it is first run.
type program struct {
	linked func() *rueidis.Lua
	// onSnapshot is the same for a call that brings a [Snapshot].
	onSnapshot *program
}

func script(operation string, optional ...string) *program {
	linkedBy := func(source func(string, ...string) string) func() *rueidis.Lua {
		return sync.OnceValue(func() *rueidis.Lua { return rueidis.NewLuaScript(source(operation, optional...)) })
	}
	return &program{linkedBy(scripts.Source), &program{linked: linkedBy(scripts.SourceOnSnapshot)}}
}

// run calls a script on the campaign's keys. An error that is neither [ErrCold]
// nor [ErrNotRun] leaves it unknown whether the script ran.
func (c *Cache) run(ctx context.Context, lua *program, ref lottery.Ref, args ...string) (rueidis.RedisMessage, error) {
	if err := ctx.Err(); err != nil {
		return rueidis.RedisMessage{}, fmt.Errorf("%w: %w", ErrNotRun, err)
	}
	select {
	case c.inFlight <- struct{}{}:
		defer func() { <-c.inFlight }()
	case <-ctx.Done():
		return rueidis.RedisMessage{}, fmt.Errorf("%w: %w", ErrNotRun, ctx.Err())
	}
	reply, err := lua.linked().Exec(ctx, c.client, keys(ref), append([]string{uid(ref)}, args...)).ToMessage()
	return reply, classify(err)
}

func classify(err error) error {
	if reply, ok := rueidis.IsRedisErr(err); ok {
		word, _, _ := strings.Cut(reply.Error(), " ")
		switch word {
		case "COLD":
			return fmt.Errorf("%w: %w", ErrCold, err)
		case "CLOCK":
			return fmt.Errorf("%w: %w", ErrClock, err)
		case "OOM", "LOADING", "READONLY", "BUSY", "MISCONF", "NOREPLICAS", "MASTERDOWN", "NOAUTH", "WRONGPASS", "NOPERM",
			"CLUSTERDOWN", "TRYAGAIN", "MOVED", "ASK":
			return fmt.Errorf("%w: %w", ErrNotRun, err)
		}
	}
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" || errors.Is(err, rueidis.ErrNoSlot) {
		return fmt.Errorf("%w: %w", ErrNotRun, err)
	}
	return err
}
