package proof

import (
	"cmp"
	"context"
	"io"
	"strings"

	"golang.org/x/sync/errgroup"

	"tombola/lottery"
	"tombola/lottery/pick"
	"tombola/store/cache"
)

// bytesPerPage is how much of the file is parsed ahead of the rerun at a time.
const bytesPerPage = 256 << 10

// Verified describes a proof in which every outcome follows.
type Verified struct {
	Tenant, Campaign string
	// Commitment is what the campaign must have published for the proof to be its own.
	Commitment
	Wins, Consolations, Voids, Changes, Grants int64
	// Raffle is nil for a campaign of another mode.
	Raffle *VerifiedRaffle
}

// Verify reruns a proof through the draw script, on a Redis that serves no live
// campaign. If the proof does not hold, the error is [lottery.Invalid] and names
// the first line that does not follow.
func Verify(ctx context.Context, redis *cache.Cache, in io.Reader) (*Verified, error) {
	type page struct {
		lines []line
		err   error
	}
	pages := make(chan page, 1)
	v := &verifier{redis: redis, lists: map[string][]int64{}}

	defer v.raffle.list.Close()
	defer func(ctx context.Context) {
		if v.sandbox != nil {
			_ = v.sandbox.Close(ctx) // keys left behind change no verdict
		}
	}(ctx)

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(pages)
		var next page
		size := 0
		for line, err := range lines(in) {
			if next.err = err; err == nil {
				next.lines, size = append(next.lines, line), size+line.size
			}
			if _, last := line.value.(*sealLine); err == nil && !last && size < bytesPerPage {
				continue
			}
			select {
			case pages <- next:
				next, size = page{}, 0
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	group.Go(func() error {
		for page := range pages {
			for _, line := range page.lines {
				if err := v.take(ctx, line); err != nil {
					return err
				}
			}
			if page.err != nil {
				return v.fail(ctx, page.err)
			}
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return &v.verified, nil
}

// Published holds the hashes that a campaign showed in public. An empty one is not checked.
type Published struct {
	SeedHash, JournalHash string
	ListedHashes          map[string]string
	// ListHash and PublicValue are a raffle's.
	ListHash, PublicValue string
}

// Check returns an error unless the proof is the one that the campaign committed to.
func (v *Verified) Check(published Published) error {
	var faults lottery.Faults
	compare := func(what, wanted, found string) {
		if wanted != "" && !strings.EqualFold(wanted, found) {
			faults.Addf(what, "the file's hash is %q, not the published %q", found, wanted)
		}
	}
	compare("seed", published.SeedHash, v.SeedHash)
	compare("journal", published.JournalHash, v.Journal.Hash)
	for prize, hash := range published.ListedHashes {
		if hash == "" {
			faults.Addf("moments of "+prize, "the published hash is empty")
		}
		compare("moments of "+prize, hash, v.ListedHashes[prize])
	}
	raffle := cmp.Or(v.Raffle, &VerifiedRaffle{})
	compare("list", published.ListHash, raffle.ListHash)
	if value := published.PublicValue; value != "" && (raffle.PublicValue == "" || pick.PlainValue(value) != pick.PlainValue(raffle.PublicValue)) {
		faults.Addf("public value", "the pick was made with %q, not with %q", raffle.PublicValue, value)
	}
	return lottery.Faulty(lottery.Invalid, faults...)
}
