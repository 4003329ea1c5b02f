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
	"github.com/jonboulle/clockwork"
)

// stagger lies between the first runs of two jobs, and so between their later ones.
// Jobs that all ran at once would keep every pool of an idle process full of connections.
const stagger = 20 * time.Millisecond

// runJobs runs each job on its schedule until ctx ends.
func runJobs(ctx context.Context, jobs []job) error {
	clock := steadyClock{clockwork.NewRealClock(), time.Now()}
	scheduler, err := gocron.NewScheduler(gocron.WithClock(clock), gocron.WithGlobalJobOptions(
		gocron.WithSingletonMode(gocron.LimitModeReschedule),
		gocron.WithStartAt(gocron.WithStartImmediately()),
	))
	if err != nil {
		return err
	}
	scheduler.Start()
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
		select {
		case <-ctx.Done():
		case <-time.After(stagger):
		}
	}
	<-ctx.Done()
	return scheduler.Shutdown()
}

func (j job) runOnce(ctx context.Context) error {
	if j.limit == unlimited {
		return j.run(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, j.limit)
	defer cancel()
	return j.run(ctx)
}

// steadyClock ignores steps of the system's clock. gocron plans by wall time, so
// a clock set back an hour would stop every job for that hour.
type steadyClock struct {
	clockwork.Clock
	started time.Time
}

func (c steadyClock) Now() time.Time { return c.started.Add(time.Since(c.started)) }
