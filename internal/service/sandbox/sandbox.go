// Package sandbox runs the real scripts away from the service: on a private
// Redis, with no PostgreSQL, and on a clock that the caller sets.
package sandbox

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"tombola/internal/service/admin"
	"tombola/lottery"
	"tombola/preheat"
	"tombola/store/cache"
)

// Options sets up a [Sandbox].
type Options struct {
	Seed lottery.Seed
	// KeepEntries allows [Sandbox.Rebuild], at the price of memory that grows with the draws.
	KeepEntries bool
}

// Sandbox is one campaign that stands in for its own ledger. It is for one
// goroutine. As in the service, its clock never runs behind the last entry.
type Sandbox struct {
	cache   *cache.Cache
	history *history
	// RulesVersion is the version of the rules that it follows, at first the present one.
	RulesVersion int16
}

// New loads a campaign that has no definition yet, under keys of its own.
func New(ctx context.Context, redis *cache.Cache, options Options) (*Sandbox, error) {
	ref := lottery.Ref{Tenant: "sandbox", Name: rand.Text(), Secret: lottery.NewSecret()}
	s := &Sandbox{cache: redis, RulesVersion: cache.RulesVersion, history: &history{
		campaign: lottery.Campaign{Ref: ref, Seed: options.Seed},
		lists:    map[string][]int64{},
		keep:     options.KeepEntries,
	}}
	return s, s.Rebuild(ctx)
}

// Campaign returns the campaign as it stands.
func (s *Sandbox) Campaign() *lottery.Campaign { return s.history.snapshot() }

// Rebuild replaces the campaign's keys from the kept entries, in a new epoch.
func (s *Sandbox) Rebuild(ctx context.Context) error {
	if !s.history.keep && s.history.campaign.Seq > 0 {
		return errors.New("a sandbox that keeps no entries cannot be rebuilt")
	}
	s.history.campaign.Epoch++
	return preheat.Load(ctx, s.cache, s.history, s.Campaign())
}

// Close removes the campaign's keys.
func (s *Sandbox) Close(ctx context.Context) error {
	_, err := s.cache.Unload(ctx, s.history.campaign.Ref, s.history.campaign.Position)
	return err
}

// Save creates or edits the campaign as an admin would, with the same errors.
func (s *Sandbox) Save(ctx context.Context, at time.Time, definition lottery.Definition) error {
	return admin.SaveInSandbox(s.Campaign(), definition, at, s.changeScript(ctx, at))
}

// Apply makes a change from [admin.NewChange] as the service would, with the same errors.
func (s *Sandbox) Apply(ctx context.Context, at time.Time, change *lottery.Change) error {
	return admin.ApplyInSandbox(s.Campaign(), change, at, s.changeScript(ctx, at))
}

func (s *Sandbox) changeScript(ctx context.Context, at time.Time) admin.ChangeScript {
	return func(change *lottery.Change) ([]cache.Objection, error) { return s.Change(ctx, at, change) }
}

// Change hands the script a change as it is, version included, and returns the script's objections.
func (s *Sandbox) Change(ctx context.Context, at time.Time, change *lottery.Change) ([]cache.Objection, error) {
	receipt, objections, err := s.cache.Change(ctx, s.call(at), change)
	if err != nil {
		return nil, err
	}
	s.commit(receipt)
	return objections, nil
}

// List sets the sorted moments of a listed prize. A change must give it as many units.
func (s *Sandbox) List(prize string, moments []int64) { s.history.lists[prize] = moments }

// Grant gives grants or takes them back. It returns no results if the campaign has ended.
func (s *Sandbox) Grant(ctx context.Context, at time.Time, orders []lottery.Granted) ([]lottery.GrantResult, error) {
	receipt, results, err := s.cache.Grant(ctx, s.call(at), orders)
	if err != nil {
		return nil, err
	}
	s.commit(receipt)
	return results, nil
}

// Standing tells where a player stands, or returns nil if their level may not play.
func (s *Sandbox) Standing(ctx context.Context, at time.Time, player lottery.Digest, level string) (*lottery.Standing, error) {
	_, standing, err := s.cache.Standing(ctx, s.call(at), player, level)
	return standing, err
}

func (s *Sandbox) call(at time.Time) cache.Call {
	call := cache.NewCall(s.history.campaign.Ref)
	call.Committed, call.Clock, call.RulesVersion = s.history.campaign.Position, at, s.RulesVersion
	return call
}

// commit does with a call's entry, if it made one, what the ledger does.
func (s *Sandbox) commit(receipt cache.Receipt) {
	entry, campaign := receipt.Entry, &s.history.campaign
	if entry == nil {
		return
	}
	campaign.Position, campaign.Clock, campaign.Draws = entry.Position, entry.At, entry.Draws
	if change := entry.Change; change != nil {
		campaign.Version, campaign.Definition, campaign.Phase = change.Version, change.Definition, change.Phase
		campaign.StartsAt = change.Definition.StartsAt
		if change.Phase.Ended && campaign.EndedAt.IsZero() {
			campaign.EndedAt = entry.At
		}
	}
	s.history.add(entry)
	if entry.Stock != nil {
		campaign.Stock = entry.Stock
	}
}
