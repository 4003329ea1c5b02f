package lottery

import (
	"time"

	"tombola/lottery/schedule"
)

const (
	// PreheatLead is how long before its start a campaign is loaded into Redis,
	// with a few seconds for the sweep to come round.
	PreheatLead = time.Minute + 3*time.Second
	// Retention is how long after its end a campaign stays loaded, so that every
	// retry still finds its answer.
	Retention = 25 * time.Hour
)

// Ref names one campaign. A campaign that is deleted and made again has a new Ref.
type Ref struct {
	// Row is its key in the ledger.
	Row    int64
	Tenant string
	Name   string
	Secret Secret
}

// Position is a place in a campaign's journal.
type Position struct {
	// Epoch counts the campaign's loads. An entry commits only in its own epoch.
	Epoch int64
	Seq   int64
	// EntryID tells apart entries that got the same Seq in different histories.
	EntryID int64
}

// Head is how far the ledger has got with a campaign.
type Head struct {
	Position
	// Halted says why the campaign waits for an operator; empty if it does not.
	Halted string
	// Loading is whether a process is loading it into Redis.
	Loading  bool
	StartsAt time.Time
	// EndedAt is the time of the final entry; zero before it.
	EndedAt time.Time
}

// Dormant returns the refusal for a campaign that is too far from its run to be
// kept in Redis, and nil for one that belongs there.
func (h Head) Dormant(now time.Time) error {
	switch {
	case !h.EndedAt.IsZero() && now.Sub(h.EndedAt) > Retention:
		return Refusal(Ended)
	case h.EndedAt.IsZero() && h.StartsAt.Sub(now) > PreheatLead:
		return Refusal(NotStarted).Until(h.StartsAt)
	}
	return nil
}

// Campaign is a campaign as the ledger has it.
type Campaign struct {
	Ref
	Head
	Seed Seed
	// Version counts the changes. It is 0 until the first one commits.
	Version    int64
	Definition Definition
	Phase      Phase
	Stock      Stocks
	// ConsolationSwitches is in the order of the edits.
	ConsolationSwitches []ConsolationSwitch
	// Draws counts the spent draws, and so is the number of the last one.
	Draws int64
	// Players counts those who have drawn, each once.
	Players int64
	// Clock is the time of the last entry.
	Clock time.Time
}

// Phase is what a campaign's changes have made of it, beside its definition.
type Phase struct {
	// Awaiting lists the prizes that need an import before the campaign starts.
	Awaiting []string  `json:"awaiting,omitempty"`
	PausedAt time.Time `json:"paused_at,omitzero"`
	Ended    bool      `json:"ended,omitempty"`
	// PitySince holds, by prize, the version that gave it its pity while the campaign ran. Earlier draws do not count toward it.
	PitySince map[string]int64 `json:"pity_since,omitempty"`
	// Picks is nil until a raffle's list is frozen.
	Picks *Picks `json:"picks,omitempty"`
	// InDoubt is set while a restore may have lost a raffle's pick. The next one is then made only by hand.
	InDoubt bool `json:"in_doubt,omitempty"`
}

// State is a campaign's condition at one time.
type State string

// The states. Selling out is not one of them.
const (
	StateDraft     State = "draft"
	StateScheduled State = "scheduled"
	StateRunning   State = "running"
	StatePaused    State = "paused"
	StateHalted    State = "halted"
	StateEnded     State = "ended"
)

// State returns the campaign's state at the given time.
func (c *Campaign) State(now time.Time) State {
	end := c.Definition.EndsAt
	switch {
	case c.Halted != "":
		return StateHalted
	case c.IsDraft():
		return StateDraft
	case c.Phase.Ended, !end.IsZero() && !now.Before(end):
		return StateEnded
	case !c.Phase.PausedAt.IsZero():
		return StatePaused
	case !c.HasStarted(now):
		return StateScheduled
	}
	return StateRunning
}

// End returns when a campaign that has ended stopped taking draws. Its final entry comes a little after its time has run out.
func (c *Campaign) End() time.Time {
	if planned := c.Definition.EndsAt; c.EndedAt.IsZero() || !planned.IsZero() && planned.Before(c.EndedAt) {
		return planned
	}
	return c.EndedAt
}

// HasStarted reports whether the campaign has opened, whatever it did since.
func (c *Campaign) HasStarted(now time.Time) bool {
	return c.Version > 0 && !c.Definition.Draft && len(c.Phase.Awaiting) == 0 && !now.Before(c.Definition.StartsAt)
}

// shuffleWindow is the span of first_come moments, whose times only order them.
const shuffleWindow = 1 << 40

// Schedule returns the schedule of the prize's present generation.
func (c *Campaign) Schedule(stock Stock) schedule.Schedule {
	moments := schedule.Schedule{Seed: c.Seed, Prize: stock.Prize, Generation: stock.Generation, Count: stock.Count}
	if c.Definition.Mode != Moments {
		moments.To = shuffleWindow
		return moments
	}
	moments.Carried = stock.Carried
	moments.From, moments.To = stock.From, c.Definition.EndsAt.UnixMilli()
	moments.Pacing, moments.Zone = c.Definition.Pacing.Weights(), c.Definition.Location()
	return moments
}

// Overdue counts the unwon moments of the prize's schedule that were due by the given time.
func (c *Campaign) Overdue(stock Stock, by time.Time) int64 {
	return max(0, c.Schedule(stock).DueBy(by.UnixMilli())-stock.Next())
}
