package ledger

import (
	"context"
	"errors"

	"tombola/lottery"
)

// HaltedInDoubt is what a campaign says of itself when Redis cannot vouch for what a restored ledger has of it.
const HaltedInDoubt = "PostgreSQL was restored, and the campaign may have gone on since the backup; settle it with `tombola audit --repair`"

// MayLoad returns [ErrRestored] if the database was restored, and the backup shows the campaign as open or unpicked:
// it may have given more prizes since. Such a campaign is also halted, unless its start is still to come.
func (l *Ledger) MayLoad(ctx context.Context, ref lottery.Ref) error {
	if err := l.CheckRestore(ctx); !errors.Is(err, ErrRestored) {
		return err
	}
	open, err := l.drawQueries.HaltIfItMayHaveRun(ctx, ref.Row, HaltedInDoubt, lottery.DraftStart)
	if err != nil || !open {
		return found(err, "campaign")
	}
	return ErrRestored
}

// Unclaimed counts those of a campaign's awards that a backup had as unclaimed and that have yet to expire.
type Unclaimed struct {
	Tenant, Name string
	Awards       int64
}

// SettleRestore accepts the restored database. Campaigns that are halted stay so.
func (l *Ledger) SettleRestore(ctx context.Context) ([]Unclaimed, error) {
	rows, err := l.queries.RestoredUnclaimedAwards(ctx)
	if err != nil {
		return nil, failed(err)
	}
	unclaimed := make([]Unclaimed, len(rows))
	for i, row := range rows {
		unclaimed[i] = Unclaimed(row)
	}
	if err := l.watch.ask(ctx); err != nil {
		return nil, err
	}
	ticks, err := l.queries.SettleRestore(ctx, l.watch.seen.Load())
	if err != nil {
		return nil, failed(err)
	}
	return unclaimed, l.watch.tell(ctx, ticks)
}

// EndedFingerprint returns a text that changes whenever [Ledger.Ended] would, and is far cheaper to read.
func (l *Ledger) EndedFingerprint(ctx context.Context) (string, error) {
	fingerprint, err := l.queries.EndedFingerprint(ctx)
	return fingerprint, failed(err)
}

// Ended returns every tenant's campaigns that have their final entry.
func (l *Ledger) Ended(ctx context.Context) ([]lottery.Ref, error) {
	return refsOf(l.queries.EndedCampaigns(ctx))
}
