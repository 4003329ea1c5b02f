package audit

import (
	"context"
	"crypto/rand"
	"iter"
	"maps"
	"math"
	mathrand "math/rand/v2"
	"time"

	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/ledger"
)

var (
	author = lottery.Author{Name: "tombola", Source: "audit"}

	errNotHalted = lottery.Errorf(lottery.Conflict, "the campaign is not halted just now; run the audit again")
	errStranger  = lottery.Errorf(lottery.Conflict,
		"Redis and PostgreSQL hold different campaigns of this name, and both have had draws; check that the config names this deployment's servers")
)

// settle carries what Redis knows of a halted campaign into the ledger, and lifts the halt. It returns the
// campaign's ref from then on, which has no Row if nothing is left of it, and the change that it took, if any.
func (a *Auditor) settle(ctx context.Context, tenant, id string) (lottery.Ref, *lottery.Change, error) {
	halted, err := a.halt(ctx, tenant, id)
	if err != nil {
		return lottery.Ref{}, nil, err
	}
	known, whole, err := a.cache.Remains(ctx, tenant, id)
	if err != nil {
		return lottery.Ref{}, nil, err
	} else if whole && known.Secret != halted.Secret && halted.Draws > 0 {
		return lottery.Ref{}, nil, errStranger
	}
	ended, err := a.endOf(ctx, halted)
	if err != nil {
		return lottery.Ref{}, nil, err
	}

	var (
		successor = *halted
		change    *lottery.Change
		pages     iter.Seq2[string, error] = func(func(string, error) bool) {}
		inDoubt                            = halted.Halted == ledger.HaltedInDoubt
	)
	successor.Clock = latest(known.Clock, halted.Clock)
	switch current := whole && known.Draws >= halted.Draws && known.Version >= halted.Version; {
	case ended != nil && (!current || !known.Phase.Ended || ended.Phase.Picks != nil && ended.Version > known.Version):
		ended.Clock = successor.Clock
		successor, change = *ended, planSettlement(halted, ended)
	case halted.Version == 0 && !current:
		return lottery.Ref{Tenant: tenant, Name: id}, nil, a.discard(ctx, halted, known)
	case inDoubt && !current:
		change = planPause(&successor)
	case !current:
		successor.Phase.PausedAt, successor.Phase.InDoubt = successor.Clock, mayHaveBeenPicked(halted)
		change = planSettlement(halted, &successor)
		change.Settlement.Blind = true
	case !inDoubt || known.Draws > halted.Draws || known.Version > halted.Version:
		successor, change, pages = *known, planSettlement(halted, known), a.records(ctx, known)
	}
	successor.Row, successor.Epoch = halted.Row, max(halted.Epoch, known.Epoch)+1
	if change != nil {
		change.Nonce, change.Author = rand.Text(), author
	}
	if err := a.ledger.Settle(ctx, halted, &successor, entriesOf(halted, &successor, pages, change)); err != nil {
		return lottery.Ref{}, nil, err
	}
	return successor.Ref, change, nil
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// halt returns the campaign once neither store can change, giving it a row if it has none.
func (a *Auditor) halt(ctx context.Context, tenant, id string) (*lottery.Campaign, error) {
	campaign, err := a.ledger.Reserve(ctx, tenant, id)
	if err != nil {
		return nil, err
	}
	// The keeper halts a campaign that is ahead, and then says that it is unavailable.
	if err := a.keeper.Ensure(ctx, campaign.Ref); err != nil && lottery.CodeOf(err) != lottery.Unavailable {
		return nil, err
	}
	if campaign, err = a.ledger.Current(ctx, campaign.Ref); err == nil && campaign.Halted == "" {
		return nil, errNotHalted
	}
	return campaign, err
}

// discard removes the row of a campaign whose definition neither store has.
func (a *Auditor) discard(ctx context.Context, halted, known *lottery.Campaign) error {
	if known.Draws > 0 {
		return lottery.Errorf(lottery.Conflict,
			"PostgreSQL lacks this campaign and Redis has only part of it; to give it up, delete its keys from Redis and repair again")
	}
	return a.ledger.Delete(ctx, halted.Ref)
}

// records yields, as entries' records, all that Redis remembers of players, keys, grants and codes.
func (a *Auditor) records(ctx context.Context, known *lottery.Campaign) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for _, hash := range []cache.Hash{cache.Players, cache.OldRetries, cache.Retries, cache.GrantsAndCodes} {
			for page, err := range a.cache.Scan(ctx, known.Ref, known.Epoch, hash) {
				if hash == cache.GrantsAndCodes {
					// The restored ledger uses these revisions again, so Redis would take a new block for a late one.
					maps.DeleteFunc(page, func(name, _ string) bool { return fieldOf(hash, name).kind == blockKind })
				}
				if (err != nil || len(page) > 0) && !yield(cache.PackRecords(hash, page), err) {
					return
				}
			}
		}
	}
}

// entriesOf yields the entries that lift a halt. A settlement has one that opens it and one per page of records before its change.
func entriesOf(halted, successor *lottery.Campaign, pages iter.Seq2[string, error], change *lottery.Change) iter.Seq2[*lottery.Entry, error] {
	at := lottery.Position{Epoch: successor.Epoch, Seq: halted.Seq, EntryID: halted.EntryID}
	next := func(kind lottery.Kind, records string) *lottery.Entry {
		previous := at.EntryID
		at.Seq, at.EntryID = at.Seq+1, 1+mathrand.Int64N(math.MaxInt64)
		return &lottery.Entry{
			Position: at, Previous: previous, RulesVersion: cache.RulesVersion, Kind: kind, At: successor.Clock, Draws: successor.Draws, Records: records,
		}
	}
	return func(yield func(*lottery.Entry, error) bool) {
		none := cache.PackRecords(cache.Players, nil)
		if change == nil || change.Settlement != nil && !yield(next(lottery.KindSettlement, none), nil) {
			return
		}
		for records, err := range pages {
			if !yield(next(lottery.KindSettlement, records), err) {
				return
			}
		}
		last := next(lottery.KindChange, none)
		if last.Change = change; change.Settlement != nil {
			last.Stock = change.Settlement.Stock
		}
		yield(last, nil)
	}
}
