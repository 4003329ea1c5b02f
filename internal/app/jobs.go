package app

import (
	"context"
	"time"

	"tombola/store/checkpoint"
)

const (
	// runLimit ends a run that waits on a dead connection: until it ends, its job does not run again.
	runLimit  = 2 * time.Minute
	unlimited = 0
)

// job is background work. Every process runs every job, so each must be safe to run twice at once.
type job struct {
	name  string
	every time.Duration
	limit time.Duration
	run   func(context.Context) error
}

func (a *App) jobs() []job {
	timed := a.whileClocksAgree
	return []job{
		{"tick", time.Second, runLimit, a.stores.Ledger.Tick}, // It runs first, since a restore is noticed only once a tick has run.
		{"probe", 250 * time.Millisecond, runLimit, func(ctx context.Context) error { a.stores.Journal.Probe(ctx); return nil }},
		{"probe Redis", 250 * time.Millisecond, runLimit, func(ctx context.Context) error { a.stores.Journal.ProbeRedis(ctx); return nil }},
		{"stalls", 5 * time.Second, runLimit, timed(a.stores.Ledger.EndStalled)},
		{"preheat", time.Second, runLimit, timed(func(ctx context.Context) error { return a.stores.Keeper.Sweep(ctx, time.Now()) })},
		{"end", time.Second, runLimit, timed(a.services.Admin.EndExpired)},
		{"delete", time.Minute, runLimit, timed(a.services.Admin.FinishDeletes)},
		{"purge", time.Minute, runLimit, timed(a.services.Admin.FinishPurges)},
		{"tests", 2 * time.Second, runLimit, a.services.Admin.PurgeStaleTests},
		{"respread", 5 * time.Second, runLimit, timed(a.services.Admin.RespreadOverdue)},
		{"blocks", 2 * time.Second, runLimit, a.services.Blocks.FinishPending},
		{"imports", time.Minute, runLimit, timed(a.services.Codes.Sweep)},
		{"expire", time.Second, runLimit, timed(a.services.Awards.Expire)},
		{"restock", 5 * time.Second, runLimit, timed(a.services.Awards.Restock)},
		{"pick", 500 * time.Millisecond, unlimited, timed(a.services.Raffles.PickDue)}, // The picks that it starts use its context.
		{"fold", 2 * time.Second, runLimit, timed(func(ctx context.Context) error { return checkpoint.FoldDue(ctx, a.stores.Ledger) })},
		{"index", time.Second, runLimit, a.services.Lookups.Index},
		{"seal", 2 * time.Second, unlimited, timed(a.services.Proofs.SealEnded)}, // A whole journal is hashed in one run.
		{"audit", 10 * time.Second, runLimit, timed(notBefore(time.Minute, a.stores.Auditor().RunDue))},
		{"announce", time.Second, runLimit, timed(a.services.Webhooks.AnnounceStarts)},
		{"relay", 500 * time.Millisecond, unlimited, a.services.Webhooks.Relay}, // The deliveries that it starts use its context.
		{"prune", 5 * time.Second, runLimit, timed(a.services.Webhooks.Prune)},
		{"memos", time.Minute, runLimit, a.stores.Ledger.PruneMemos},
		{"config", 2 * time.Second, runLimit, a.reloader.retry},
		{"tombstones", time.Second, runLimit, a.stores.Auditor().KeepTombstones},
	}
}

// whileClocksAgree holds back a job that acts on the time of day. The probes log why.
func (a *App) whileClocksAgree(run func(context.Context) error) func(context.Context) error {
	return func(ctx context.Context) error {
		if !a.stores.Journal.ClocksAgree() {
			return nil
		}
		return run(ctx)
	}
}

// notBefore keeps a job out of the way of a process that has just started.
func notBefore(delay time.Duration, run func(context.Context) error) func(context.Context) error {
	started := time.Now()
	return func(ctx context.Context) error {
		if time.Since(started) < delay {
			return nil
		}
		return run(ctx)
	}
}
