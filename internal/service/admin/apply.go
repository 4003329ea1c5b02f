package admin

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"sync"
	"time"

	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/journal"
)

// patience bounds one change, with its wait for others to the same campaign.
const patience = 3 * journal.Patience

// Scheduler is the author of the changes that time brings.
var Scheduler = lottery.Author{Name: "tombola", Source: "schedule"}

// Plan returns the change to make to the campaign as it stands, or nil for none.
// It runs again if another change gets there first. It may start from [NewChange].
type Plan func(ctx context.Context, current *lottery.Campaign) (*lottery.Change, error)

// NewChange returns a change that leaves the campaign as it is.
func NewChange(action lottery.Action, current *lottery.Campaign, moves ...lottery.Move) *lottery.Change {
	return &lottery.Change{Action: action, Definition: current.Definition, Phase: current.Phase, Moves: moves}
}

// Apply makes the planned change, and returns it with the campaign as it then
// stands. When it returns, the change is in the ledger and every process draws by it.
func (s *Service) Apply(ctx context.Context, ref lottery.Ref, author lottery.Author, plan Plan) (*lottery.Campaign, *lottery.Change, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	held, _ := s.locks.LoadOrStore(ref.Row, &sync.Mutex{})
	lock := held.(*sync.Mutex)
	lock.Lock()
	defer lock.Unlock()

	for {
		current, err := s.ledger.Current(ctx, ref)
		if err != nil {
			return nil, nil, err
		}
		change, err := plan(ctx, current)
		if err != nil || change == nil {
			return current, nil, err
		}
		change.Nonce, change.Version, change.Author = rand.Text(), current.Version+1, author
		holdForImports(current, change, time.Now())

		made, err := s.commitUnlessEntered(ctx, current, change)
		if err != nil {
			return nil, nil, err
		}
		if made {
			slog.Info("campaign changed", "tenant", ref.Tenant, "campaign", ref.Name, "version", change.Version, "action", change.Action, "by", author.Name)
			changed, err := s.afterCommit(ctx, ref, change)
			return changed, change, err
		}
		// The other change may have emptied the buffers. If this one came before their
		// refill, two processes that keep editing would never let a draw find a moment.
		_ = s.keeper.Refill(ctx, ref)
	}
}

// applyTo is [Service.Apply] for a campaign that is known by its name.
func (s *Service) applyTo(ctx context.Context, tenant, id string, author lottery.Author, plan Plan) (*lottery.Campaign, error) {
	campaign, err := s.ledger.Campaign(ctx, tenant, id)
	if err != nil {
		return nil, err
	}
	campaign, _, err = s.Apply(ctx, campaign.Ref, author, plan)
	return campaign, err
}

// commit runs the change through the script and into the ledger. It reports false if another change took the version.
func (s *Service) commit(ctx context.Context, ref lottery.Ref, change *lottery.Change) (bool, error) {
	defer s.changed(ref)
	var objections []cache.Objection
	operation := func(ctx context.Context, call cache.Call) (receipt cache.Receipt, err error) {
		receipt, objections, err = s.cache.Change(ctx, call, change)
		return receipt, err
	}
	written, err := s.runner.Write(ctx, ref, operation)
	if errors.Is(err, journal.ErrDormant) && !errors.Is(err, journal.ErrUnknown) {
		// A retired campaign is loaded only for a change that it will take.
		if err := s.try(ctx, ref, change); err != nil {
			return false, err
		}
		written, err = s.runner.WriteWithin(ctx, ref, journal.Retired, operation)
	}
	if err != nil || len(objections) == 0 {
		return err == nil, err
	}
	if objections[0].Reason != cache.Stale {
		if !written.Final {
			return false, unconfirmed(explain(change, objections))
		}
		return false, explain(change, objections)
	}
	// The other change may be this one, from an attempt whose reply was lost.
	other, err := s.ledger.Change(ctx, ref, change.Version)
	if err != nil {
		return false, unconfirmed(err)
	}
	return other.Nonce == change.Nonce, nil
}

// afterCommit leaves Redis as the changed campaign needs it: with moments, or not at all.
func (s *Service) afterCommit(ctx context.Context, ref lottery.Ref, change *lottery.Change) (*lottery.Campaign, error) {
	campaign, err := s.ledger.Current(ctx, ref)
	if err != nil {
		return nil, unconfirmed(err)
	}
	// Should either fail, a draw or the sweep does it.
	if campaign.Dormant(time.Now()) != nil {
		_ = s.keeper.Retire(ctx, ref)
	} else {
		_ = s.keeper.Refill(ctx, ref)
	}
	// The author gets their own version, so that a later one by somebody else shows as a conflict.
	campaign.Version, campaign.Definition, campaign.Phase = change.Version, change.Definition, change.Phase
	return campaign, nil
}
