package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/go-co-op/gocron/v2"
	"github.com/google/uuid"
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
	return []job{
		{"probe", 250 * time.Millisecond, runLimit, func(ctx context.Context) error { a.stores.Journal.Probe(ctx); return nil }},
		{"stalls", 5 * time.Second, runLimit, a.stores.Ledger.EndStalled},
		{"preheat", time.Second, runLimit, func(ctx context.Context) error { return a.stores.Keeper.Sweep(ctx, time.Now()) }},
		{"end", time.Second, runLimit, a.services.Admin.EndExpired},
		{"delete", time.Minute, runLimit, a.services.Admin.FinishDeletes},
		{"respread", 5 * time.Second, runLimit, a.services.Admin.RespreadOverdue},
		{"blocks", 2 * time.Second, runLimit, a.services.Blocks.FinishPending},
		{"imports", time.Minute, runLimit, a.services.Codes.Sweep},
		{"expire", time.Second, runLimit, a.services.Awards.Expire},
		{"restock", 5 * time.Second, runLimit, a.services.Awards.Restock},
		{"index", time.Second, runLimit, a.services.Lookups.Index},
		{"seal", 2 * time.Second, unlimited, a.services.Proofs.SealEnded}, // a journal is chained in one go
		{"audit", 10 * time.Second, runLimit, notBefore(time.Minute, a.stores.Auditor().RunDue)},
		{"announce", time.Second, runLimit, a.services.Webhooks.AnnounceStarts},
		{"relay", 500 * time.Millisecond, unlimited, a.services.Webhooks.Relay}, // its context is that of the deliveries
		{"prune", 5 * time.Second, runLimit, a.services.Webhooks.Prune},
		{"config", 2 * time.Second, runLimit, a.reloader.retry},
	}
}

func (j job) runOnce(ctx context.Context) error {
	if j.limit == unlimited {
		return j.run(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, j.limit)
	defer cancel()
	return j.run(ctx)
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

// runJobs runs each job on its schedule until ctx ends.
func runJobs(ctx context.Context, jobs []job) error {
	scheduler, err := gocron.NewScheduler(gocron.WithGlobalJobOptions(
		gocron.WithSingletonMode(gocron.LimitModeReschedule),
		gocron.WithStartAt(gocron.WithStartImmediately()),
	))
	if err != nil {
		return err
	}
	for _, job := range jobs {
		failures := failureLog{logger: slog.With("job", job.name)}
		task := gocron.NewTask(func() {
			if err := job.runOnce(ctx); ctx.Err() == nil {
				failures.note(err)
			}
		})
		// Without this listener, gocron lets a panic end the process. It is called before the stack unwinds.
		onPanic := gocron.AfterJobRunsWithPanic(func(_ uuid.UUID, _ string, cause any) {
			failures.note(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		})
		if _, err := scheduler.NewJob(gocron.DurationJob(job.every), task, gocron.WithEventListeners(onPanic)); err != nil {
			return errors.Join(err, scheduler.Shutdown())
		}
	}
	scheduler.Start()
	<-ctx.Done()
	return scheduler.Shutdown()
}
