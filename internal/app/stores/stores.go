// Package stores connects a process to Redis and PostgreSQL, and wires what keeps them in step.
package stores

import (
	"context"

	"tombola/internal/service/audit"
	"tombola/preheat"
	"tombola/store/cache"
	"tombola/store/journal"
	"tombola/store/ledger"
)

// Stores is Redis, PostgreSQL and what keeps them in step.
type Stores struct {
	Cache   *cache.Cache
	Ledger  *ledger.Ledger
	Journal *journal.Journal
	Keeper  *preheat.Keeper
	Runner  *journal.Runner

	stopBackground context.CancelFunc
}

// Open connects to the servers, and migrates the schema.
func Open(ctx context.Context, redisURL, postgresURL string) (*Stores, error) {
	redis, err := cache.Open(redisURL)
	if err != nil {
		return nil, err
	}
	if err := redis.CheckServers(ctx); err != nil {
		redis.Close()
		return nil, err
	}
	postgres, err := ledger.Open(ctx, postgresURL)
	if err != nil {
		redis.Close()
		return nil, err
	}
	idKey, err := postgres.IDKey(ctx)
	if err != nil {
		redis.Close()
		postgres.Close()
		return nil, err
	}
	redis.EncryptIDs(idKey)
	postgres.SetWitness(redis)
	// Loads and refills must go on while the last requests are answered.
	background, stop := context.WithCancel(context.WithoutCancel(ctx))
	s := &Stores{Cache: redis, Ledger: postgres, Journal: journal.New(redis, postgres), stopBackground: stop}
	// The clocks are compared before anything is decided by one.
	s.Journal.Probe(ctx)
	s.Journal.ProbeRedis(ctx)
	s.Keeper = preheat.NewKeeper(background, redis, postgres, s.Journal)
	s.Runner = journal.NewRunner(s.Journal, s.Keeper)
	return s, nil
}

// Auditor returns an auditor of the stores.
func (s *Stores) Auditor() *audit.Auditor { return audit.New(s.Cache, s.Ledger, s.Journal, s.Keeper) }

// Close ends background work and the connections.
func (s *Stores) Close() {
	s.stopBackground()
	s.Cache.Close()
	s.Ledger.Close()
}
