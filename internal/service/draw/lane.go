package draw

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/semaphore"

	"tombola/internal/service/batch"
	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/journal"
)

// longestRest bounds the rest after a long call, which may have been slow for other reasons too.
const longestRest = 200 * time.Millisecond

// lane is one campaign's queue of requests. A request for no draws asks where its player stands.
type lane struct {
	*Service
	ref   lottery.Ref
	queue *batch.Queue[lottery.Request, lottery.Result]
	// inRedis lets one batch at a time into Redis. Of two sent together, the first is
	// answered only with the second, and they may reach the journal out of order.
	inRedis *semaphore.Weighted
	terms   knownTerms
}

func newLane(service *Service, ref lottery.Ref) *lane {
	l := &lane{Service: service, ref: ref, inRedis: semaphore.NewWeighted(1), terms: knownTerms{byPrize: map[string]digestedTerms{}}}
	l.queue = batch.NewQueue(cache.MaxBatch, func(request lottery.Request) int { return max(1, request.Count) }, l.play)
	return l
}

// resultOf waits for the result of a draw.
func (l *lane) resultOf(place batch.Place[lottery.Request, lottery.Result]) lottery.Result {
	result, err := place.Wait()
	if errors.Is(err, batch.ErrFull) {
		l.watcher.Rejected(l.ref, batch.ErrFull.Code)
		result.Err = err
	} else if err != nil { // The batch panicked, perhaps after its call.
		result.Err = fmt.Errorf("%w: %w", journal.ErrUnknown, err)
	}
	return result
}

// play runs a batch. Each request has its own error, since some may be answered before others fail.
func (l *lane) play(requests []lottery.Request, opened time.Time) ([]lottery.Result, error) {
	round := newRound(l, requests)
	if time.Since(opened) > journal.Patience {
		round.fail(batch.ErrFull)
	} else {
		ctx, cancel := context.WithTimeout(context.Background(), journal.Patience)
		defer cancel()
		round.fail(l.withRef(ctx, l, func(ref lottery.Ref) error { return round.play(ctx, ref) }))
	}
	if draws := resultsOfDraws(requests, round.results); len(draws) > 0 {
		l.watcher.Played(l.ref, draws, time.Since(opened))
	}
	return round.results, nil
}

// drawWhenFree makes a script call once the lane's last one has left Redis. After a
// long call the lane rests for as long, which leaves Redis to other campaigns.
func (l *lane) drawWhenFree(ctx context.Context, call cache.Call, requests []cache.Request) (drawn cache.Drawn, _ error) {
	if late := l.inRedis.Acquire(ctx, 1); late != nil {
		return cache.Drawn{}, errors.Join(cache.ErrNotRun, late)
	}
	began := time.Now()
	defer func() {
		if drawn.WasLong {
			time.AfterFunc(min(time.Since(began), longestRest), func() { l.inRedis.Release(1) })
		} else {
			l.inRedis.Release(1)
		}
	}()
	return l.cache.Draw(ctx, call, requests)
}

func resultsOfDraws(requests []lottery.Request, results []lottery.Result) []lottery.Result {
	draws := make([]lottery.Result, 0, len(results))
	for i := range requests {
		if requests[i].Count > 0 {
			draws = append(draws, results[i])
		}
	}
	return draws
}
