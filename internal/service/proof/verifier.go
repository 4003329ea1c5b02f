package proof

import (
	"cmp"
	"context"
	"slices"
	"time"

	"tombola/internal/service/sandbox"
	"tombola/lottery"
	"tombola/store/cache"
)

// verifier reruns lines in order. Draws and grants wait to be run in batches.
type verifier struct {
	redis    *cache.Cache
	sandbox  *sandbox.Sandbox
	verified Verified

	lists        map[string][]int64
	consolations map[string]bool // by prize, as the last change left them
	ruled, ended bool
	clock        time.Time
	draws        drawBatch
	grants       grantBatch
	isRaffle     bool
	raffle       raffleCheck
}

func (v *verifier) take(ctx context.Context, line line) error {
	switch value := line.value.(type) {
	case *drawLine:
		return v.draw(ctx, line.number, value)
	case *grantLine:
		return v.grant(ctx, line.number, value)
	}
	if err := v.flush(ctx); err != nil {
		return err
	}
	switch value := line.value.(type) {
	case *campaignLine:
		return v.open(ctx, line.number, value)
	case *momentsLine:
		return v.list(line.number, value)
	case *rulesLine:
		if value.Version < 1 || value.Version > cache.RulesVersion {
			return failure(line.number, "the rules are of version %d, and this tombola knows versions 1 to %d; use the release that ran the campaign", value.Version, cache.RulesVersion)
		}
		v.ruled, v.sandbox.RulesVersion = true, value.Version
	case *changeLine:
		return v.change(ctx, line.number, value)
	case *entrantLine:
		return v.entrant(line.number, value)
	case *pickLine:
		return v.pick(line.number, value)
	case *settlementLine:
		return failure(line.number, "the draws up to number %d follow, but no later one can be rerun: the operator's database lost %s and %s here, "+
			"and was repaired by a settlement at %s",
			v.draws.last, lottery.Counted(value.LostDraws, "draw"), lottery.Counted(value.LostChanges, "change"), value.At.Format(time.RFC3339))
	case *sealLine:
		return v.close(line.number, value)
	}
	return nil
}

func (v *verifier) flush(ctx context.Context) error {
	if err := v.draws.run(ctx, v.sandbox); err != nil {
		return err
	}
	return v.grants.run(ctx, v.sandbox, v.clock)
}

// fail returns the error, unless a line that is still waiting fails before it.
func (v *verifier) fail(ctx context.Context, err error) error {
	v.draws.dropUnfinished()
	return cmp.Or(v.flush(ctx), err)
}

func (v *verifier) open(ctx context.Context, number int, line *campaignLine) (err error) {
	switch {
	case line.Format != fileFormat:
		return failure(number, "the proof is of format %d, and this tombola reads format %d; use the release that wrote it", line.Format, fileFormat)
	case !lottery.ValidID(line.Tenant) || !lottery.ValidID(line.Campaign):
		return failure(number, "it does not name a tenant and a campaign")
	case line.Seed.Hash() != line.SeedHash:
		return failure(number, "the seed is not the one behind seed_hash")
	}
	v.verified = Verified{Tenant: line.Tenant, Campaign: line.Campaign, Commitment: Commitment{SeedHash: line.SeedHash, Seed: &line.Seed}}
	v.sandbox, err = sandbox.New(ctx, v.redis, sandbox.Options{Seed: line.Seed})
	return err
}

func (v *verifier) list(number int, line *momentsLine) error {
	earlier := v.lists[line.Prize]
	moments := append(earlier, line.Moments...) //nolint:gocritic // it replaces earlier
	switch {
	case v.ruled:
		return failure(number, "listed moments must come before the journal")
	case !lottery.ValidID(line.Prize) || len(line.Moments) == 0:
		return failure(number, "it lists no prize's moments")
	case !slices.IsSorted(moments[max(0, len(earlier)-1):]):
		return failure(number, "the moments are out of order")
	case !isPlausible(time.UnixMilli(moments[0])) || !isPlausible(time.UnixMilli(moments[len(moments)-1])):
		return failure(number, "a moment is outside the years %d to %d", lottery.MinYear, lottery.MaxYear)
	}
	v.lists[line.Prize] = moments
	v.sandbox.List(line.Prize, moments)
	return nil
}

func isPlausible(at time.Time) bool {
	return at.Year() >= lottery.MinYear && at.Year() <= lottery.MaxYear
}

// misplaced says why a line of the journal cannot come next, or nothing if it can.
func (v *verifier) misplaced(at time.Time) string {
	switch {
	case !v.ruled:
		return "comes before the version of the rules"
	case v.ended:
		return "comes after the campaign's end"
	case !isPlausible(at):
		return "has no plausible time"
	case at.Before(v.clock):
		return "is timed before the line above it"
	}
	return ""
}

func (v *verifier) draw(ctx context.Context, number int, line *drawLine) error {
	if err := v.grants.run(ctx, v.sandbox, v.clock); err != nil {
		return err
	}
	if why := cmp.Or(v.misplaced(line.At), v.draws.misplaced(line)); why != "" {
		return v.fail(ctx, failure(number, "%s %s", line, why))
	}
	if (line.Outcome == entered) != v.isRaffle {
		return v.fail(ctx, failure(number, "%s does not follow: a draw is entered in a raffle, and only there", line))
	} else if v.isRaffle {
		if err := v.raffle.list.add(lottery.Holding{Player: line.Player, Level: line.Level, Tickets: 1}); err != nil {
			return err
		}
	}
	if line.Count > 0 && len(v.draws.lines) >= cache.MaxBatch-lottery.MaxCount {
		if err := v.draws.run(ctx, v.sandbox); err != nil {
			return err
		}
	}
	v.clock = line.At
	v.draws.add(number, line)
	if line.Outcome == win && v.consolations[line.Prize] {
		v.verified.Consolations++
	} else if line.Outcome == win {
		v.verified.Wins++
	}
	if line.Void {
		v.verified.Voids++
	}
	return nil
}

func (v *verifier) grant(ctx context.Context, number int, line *grantLine) error {
	if why := v.misplaced(line.At); why != "" {
		return v.fail(ctx, failure(number, "the grant %s", why))
	} else if line.Draws < 0 || line.Draws > lottery.MaxGrantDraws {
		return v.fail(ctx, failure(number, "a grant is of up to %d draws", lottery.MaxGrantDraws))
	}
	if len(v.draws.lines) > 0 || !line.At.Equal(v.clock) || len(v.grants.orders) == lottery.MaxGrantOrders {
		if err := v.flush(ctx); err != nil {
			return err
		}
	}
	v.clock = line.At
	v.grants.add(number, line)
	v.verified.Grants++
	return nil
}

func (v *verifier) close(number int, line *sealLine) error {
	switch phase := (lottery.Phase{Ended: v.ended, Picks: v.raffle.picks}); {
	case !v.ended:
		return failure(number, "the journal stops before the campaign's end")
	case !phase.IsFinal(v.sandbox.Campaign().Definition):
		return failure(number, "the journal stops before the raffle's last pick")
	case v.verified.Journal != nil:
		return nil // The first seal is the published one.
	}
	v.verified.Journal, v.verified.ListedHashes = &line.Seal, map[string]string{}
	for prize, moments := range v.lists {
		v.verified.ListedHashes[prize] = lottery.ListHash(*v.verified.Seed, moments)
	}
	return nil
}
