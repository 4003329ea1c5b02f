package cache

import (
	"context"

	"github.com/redis/rueidis"

	"tombola/lottery"
)

var (
	loadBeginScript, loadPartScript = script("load_begin"), script("load_part")
	unloadScript, haltScript        = script("unload"), script("halt")
)

// Load is one loading of a campaign. Once a later load has begun, or Redis has
// lost this one's keys, every step fails with [ErrCold] and writes nothing.
type Load struct {
	cache *Cache
	ref   lottery.Ref
	epoch int64
	parts int64
	// conn is for [Load.AddKeys], which opens it.
	conn rueidis.DedicatedClient
}

// BeginLoad replaces the campaign's keys with its state as the ledger has it.
// The campaign stays cold until [Load.Finish]. The load must be closed.
func (c *Cache) BeginLoad(ctx context.Context, campaign *lottery.Campaign) (*Load, error) {
	args := []string{
		itoa(campaign.Epoch), string(campaign.Secret[:]),
		mustJSON(lottery.Change{Version: campaign.Version, Definition: campaign.Definition, Phase: campaign.Phase}),
	}
	_, err := c.run(ctx, loadBeginScript, campaign.Ref, append(args, stateOf(campaign)...)...)
	if err != nil {
		return nil, err
	}
	return &Load{cache: c, ref: campaign.Ref, epoch: campaign.Epoch}, nil
}

// stateOf returns, as fields and values, the part of the state that the ledger has.
func stateOf(campaign *lottery.Campaign) []string {
	// Keys age by the campaign's own clock, which in a rerun is not Redis's.
	clock := itoa(max(0, campaign.Clock.UnixMilli()))
	return []string{
		"seq", itoa(campaign.Seq), "committed", itoa(campaign.Seq), "head", itoa(campaign.EntryID),
		"clock", clock, "aged_at", clock, "draws", itoa(campaign.Draws), "version", itoa(campaign.Version),
		"seed", string(campaign.Seed[:]),
		"rules", compile(campaign.Definition, campaign.Phase).pack(),
		"stock", packStock(campaign.Stock),
	}
}

// AddHistory copies back the records of entries, which must come in order.
func (l *Load) AddHistory(ctx context.Context, entries []lottery.Entry) error {
	args := make([]string, 0, 2*len(entries))
	for i := range entries {
		args = append(args, itoa(entries[i].At.UnixMilli()), entries[i].Records)
	}
	return l.add(ctx, "history", args)
}

// AddBlocked adds up to a few thousand blocked players.
func (l *Load) AddBlocked(ctx context.Context, players []string) error {
	args := make([]string, len(players))
	for i, player := range players {
		digest := l.ref.Secret.Digest(lottery.ForPlayer, player)
		args[i] = string(digest[:])
	}
	return l.add(ctx, "blocked", args)
}

// Finish opens the campaign to calls.
func (l *Load) Finish(ctx context.Context) error { return l.add(ctx, "ready", nil) }

func (l *Load) add(ctx context.Context, kind string, args []string) error {
	_, err := l.cache.run(ctx, loadPartScript, l.ref, append([]string{itoa(l.epoch), itoa(l.parts), kind}, args...)...)
	l.parts++
	return err
}

// Unload removes the campaign's keys, unless they hold more than the head, and reports whether they are gone.
func (c *Cache) Unload(ctx context.Context, ref lottery.Ref, head lottery.Position) (bool, error) {
	c.drawScripts.forget(ref)
	reply, err := c.run(ctx, unloadScript, ref, itoa(head.EntryID))
	if err != nil {
		return false, err
	}
	return reply.AsBool()
}

// Halt stops the campaign's keys from changing, unless they have been loaded again since that epoch.
func (c *Cache) Halt(ctx context.Context, ref lottery.Ref, epoch int64) error {
	_, err := c.run(ctx, haltScript, ref, itoa(epoch))
	return err
}
