package cache

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/redis/rueidis"

	"tombola/lottery"
)

var probeScript = script("probe")

// probeKey is never written. It stands for the campaigns' keys when a user's rights are checked.
const probeKey = "tombola:{probe}:state"

// The commands that tombola needs, each with an example of its arguments.
// Redis judges rights by whole calls, and some versions crash on one that is too short.
var (
	// scriptCommands is what the scripts call.
	scriptCommands = [][]string{
		{"EXISTS", probeKey},
		{"HEXISTS", probeKey, "field"},
		{"HGET", probeKey, "field"},
		{"HGETALL", probeKey},
		{"HINCRBY", probeKey, "field", "1"},
		{"HLEN", probeKey},
		{"HMGET", probeKey, "field"},
		{"HSCAN", probeKey, "0"},
		{"HSET", probeKey, "field", "value"},
		{"RENAME", probeKey, probeKey},
		{"SADD", probeKey, "member"},
		{"SISMEMBER", probeKey, "member"},
		{"SMISMEMBER", probeKey, "member"},
		{"SREM", probeKey, "member"},
		{"TIME"},
		{"UNLINK", probeKey},
		{"XADD", probeKey, "*", "field", "value"},
		{"XRANGE", probeKey, "-", "+"},
		{"XTRIM", probeKey, "MINID", "0"},
	}
	// clientCommands is what else this package sends. It can do without INFO.
	clientCommands = [][]string{
		{"EVAL", "return 1", "1", probeKey},
		{"EVALSHA", "digest", "1", probeKey},
		{"EXEC"},
		{"HKEYS", probeKey},
		{"MULTI"},
		{"PING"},
		{"SCAN", "0"},
		{"WATCH", probeKey},
		{"ZADD", probeKey, "1", "member"},
		{"ZSCORE", probeKey, "member"},
	}
	neededCommands = mustJSON(slices.Concat(clientCommands, scriptCommands))
)

// Server is what a probe found of one Redis server.
type Server struct {
	// Clock is what its clock read; zero if the user may not read it.
	Clock time.Time
	// Full is whether it refuses writes for lack of memory.
	Full bool
	// Denied lists the needed commands that the user may not run.
	Denied []string
}

// CheckRights returns an error that names the commands that the user lacks, if there are any.
func (s Server) CheckRights() error {
	if len(s.Denied) == 0 {
		return nil
	}
	return lottery.Errorf(lottery.Unavailable, "the Redis user may not run %s; allow that, on the keys tombola:*", strings.Join(s.Denied, ", "))
}

// Probe asks every server at once whether it can run the scripts, and leaves out those that do not answer.
func (c *Cache) Probe(ctx context.Context) []Server {
	// A proxy routes a script by its first key, while a cluster's node refuses a key of another shard.
	keys := []string{probeKey}
	if c.client.Mode() == rueidis.ClientModeCluster {
		keys = nil
	}
	var (
		nodes   = slices.Collect(maps.Values(c.client.Nodes()))
		answers = make(chan Server, len(nodes))
		asking  sync.WaitGroup
	)
	for _, node := range nodes {
		asking.Go(func() {
			if server, err := probe(ctx, node, keys); err == nil {
				answers <- server
			}
		})
	}
	asking.Wait()
	servers := make([]Server, len(answers))
	for i := range servers {
		servers[i] = <-answers
	}
	return servers
}

func probe(ctx context.Context, node rueidis.Client, keys []string) (Server, error) {
	reply, err := probeScript.linked().Exec(ctx, node, keys, []string{probeKey, neededCommands}).ToMessage()
	if refusal, ok := rueidis.IsRedisErr(err); ok && strings.HasPrefix(refusal.Error(), "NOPERM") {
		return Server{Denied: []string{"EVAL", "EVALSHA"}}, nil
	} else if err != nil {
		return Server{}, err
	}
	var read reader
	parts := read.list(reply, 3)
	server := Server{Clock: instant(read.int(parts[0])), Full: read.int(parts[1]) == 1}
	for _, command := range read.list(parts[2], 0) {
		server.Denied = append(server.Denied, read.text(command))
	}
	if server.Clock.IsZero() && !slices.Contains(server.Denied, "TIME") {
		server.Denied = append(server.Denied, "TIME")
	}
	return server, read.err
}
