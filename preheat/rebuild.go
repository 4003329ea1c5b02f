package preheat

import (
	"context"
	"log/slog"
	"time"

	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/journal"
)

const (
	// lease is how long others leave a loader alone after its last sign of life.
	lease = 3 * time.Second
	// stepTime is how long one step of a load may take. The whole may take any time.
	stepTime = 2 * journal.Patience

	// The pause after a failed load doubles with each failure in a row. A draw waits out a short one.
	firstPause, shortPause, longPause = 50 * time.Millisecond, time.Second, 30 * time.Second
	// A load that has filled Redis is followed by a pause of restRatio times as long as it ran.
	restRatio = 4
)

// Rebuild raises the campaign's epoch and loads it from the ledger. It does
// nothing if another process has raised the epoch since the finding.
func (k *Keeper) Rebuild(ctx context.Context, ref lottery.Ref, finding journal.Finding) error {
	permits, err := k.permitsFor(ctx, ref, finding.Head.Seq)
	if err != nil {
		return err
	}
	release, err := permits.take(ctx, ref.Tenant)
	if err != nil {
		return err
	}
	defer release()

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r := &rebuild{
		Keeper: k, permits: permits, ref: ref, epoch: max(finding.Head.Epoch, finding.RedisEpoch) + 1,
		began: time.Now(), renewed: time.Now(), stalled: time.AfterFunc(stepTime, cancel),
	}
	defer r.stalled.Stop()
	if raised, err := k.ledger.RaiseEpoch(ctx, ref, finding.Head.Epoch, r.epoch, lease); err != nil || !raised {
		return err
	}
	return r.run(ctx)
}

// rebuild is one load that holds the campaign's lease.
type rebuild struct {
	*Keeper
	permits *permits
	ref     lottery.Ref
	epoch   int64
	// renewed is when the lease was last renewed.
	began, renewed time.Time
	stalled        *time.Timer
	// parts counts the parts of the load that Redis has taken.
	parts int
}

func (r *rebuild) run(ctx context.Context) error {
	campaign, err := r.ledger.Current(ctx, r.ref)
	if err == nil && campaign.Epoch != r.epoch {
		return nil
	} else if err == nil {
		err = copyCampaign(ctx, r.cache, r.ledger, campaign, r.step)
	}
	if err != nil {
		r.abandon(err)
		return err
	}
	// A draw asks again for a refill that failed, but without room for its moments the campaign is of no use.
	if err = Refill(ctx, r.cache, r.ledger, r.ref); cache.IsFull(err) {
		r.abandon(err)
		return err
	}

	_ = r.ledger.FinishLoad(ctx, r.ref, r.epoch) // the lease runs out by itself otherwise
	r.watcher.Loaded(campaign.Draws > 0)
	if campaign.Draws > 0 {
		slog.Info("campaign rebuilt", "tenant", r.ref.Tenant, "campaign", r.ref.Name, "epoch", r.epoch, "draws", campaign.Draws, "took", time.Since(r.began))
	}
	return err
}

// step adds a part, and shows that the load lives.
func (r *rebuild) step(ctx context.Context, add func() error) error {
	if err := r.permits.send(ctx, add); err != nil {
		return err
	}
	r.parts++
	r.stalled.Reset(stepTime)
	if time.Since(r.renewed) < lease/3 {
		return nil
	}
	r.renewed = time.Now()
	return r.ledger.RenewLease(ctx, r.ref, r.epoch, lease)
}

// abandon frees the keys of a load that failed, and has every process pause before the next.
// Whatever of that fails is made up for by the next load, which replaces the keys.
func (r *rebuild) abandon(cause error) {
	if r.background.Err() != nil {
		return // the process is stopping, and another will take over
	}
	ctx, cancel := context.WithTimeout(r.background, journal.Patience)
	defer cancel()
	freed, _ := r.cache.Discard(ctx, r.ref, r.epoch)

	first, longest := r.pauses(cause)
	pause, _ := r.ledger.FailLoad(ctx, r.ref, r.epoch, first, longest)
	if freed {
		_ = r.ledger.NoteUnloaded(ctx, r.ref, r.epoch)
	}

	r.watcher.LoadFailed()
	message := "a campaign could not be loaded"
	if cache.IsFull(cause) {
		message = "a campaign does not fit in Redis; give Redis more memory"
	}
	slog.Error(message, "tenant", r.ref.Tenant, "campaign", r.ref.Name, "keys_freed", freed, "next_try_in", pause.String(), "error", cause)
}

// pauses returns the first and the longest pause that a failure calls for, by how much the load cost the other campaigns.
func (r *rebuild) pauses(cause error) (first, longest time.Duration) {
	switch rest := restRatio * time.Since(r.began); {
	case r.parts == 0 && cache.IsFull(cause):
		return firstPause, shortPause
	case cache.IsFull(cause):
		return max(firstPause, rest), max(longPause, rest)
	}
	return firstPause, longPause
}
