package draw

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/journal"
)

var errNoMoments = lottery.Errorf(lottery.Unavailable, "the campaign's prizes could not be fetched in time, and nothing was spent; try again shortly")

// round plays one batch, in as many script calls as refills and its size make it take.
type round struct {
	*lane
	requests []lottery.Request
	results  []lottery.Result
	// open lists the requests that have no result yet.
	open []int
	// written says how to read the last call.
	written journal.Written
}

func newRound(lane *lane, requests []lottery.Request) *round {
	open := make([]int, len(requests))
	for i := range open {
		open[i] = i
	}
	return &round{lane: lane, requests: requests, results: make([]lottery.Result, len(requests)), open: open}
}

// fail gives the error to every request that is still open.
func (r *round) fail(err error) {
	for _, i := range r.open {
		r.results[i] = lottery.Result{Err: err}
	}
}

func (r *round) play(ctx context.Context, ref lottery.Ref) error {
	var unfilled error
	for {
		drawn, err := r.call(ctx, ref)
		if err != nil {
			return errors.Join(err, unfilled)
		}
		r.open = r.answer(ctx, ref, drawn)
		for i := 0; drawn.Tickets && i < len(r.results); i++ {
			r.results[i].Tickets = true
		}
		if len(r.open) == 0 {
			return nil
		}
		if !slices.ContainsFunc(drawn.Answers, awaitsRefill) {
			continue // The call was cut short for its length.
		}
		// A refill that fails because Redis lost the campaign is mended by the next call.
		if err := r.keeper.Refill(ctx, ref); ctx.Err() != nil {
			return errors.Join(errNoMoments, unfilled)
		} else if err != nil {
			unfilled = fmt.Errorf("refill: %v", err) //nolint:errorlint // for the log; its code is not the draw's
		}
	}
}

func awaitsRefill(answer cache.Answer) bool { return answer.Refused == cache.AfterRefill }

// call runs the open requests through the script and the ledger.
func (r *round) call(ctx context.Context, ref lottery.Ref) (drawn cache.Drawn, err error) {
	requests := r.digest(ref)
	if err := r.lookUpCodes(ctx, ref, requests); err != nil {
		return drawn, err
	}
	r.written, err = r.runner.Write(ctx, ref, func(ctx context.Context, call cache.Call) (cache.Receipt, error) {
		drawn, err = r.drawWhenFree(ctx, call, requests)
		if errors.Is(err, cache.ErrCold) {
			return cache.Receipt{}, r.dormantOr(ctx, ref, err)
		}
		if drawn.NeedsRefill {
			r.keeper.RefillSoon(ref)
		}
		return drawn.Receipt, err
	})
	return drawn, err
}

// dormantOr keeps a crowd that comes days early or late from loading the campaign.
func (r *round) dormantOr(ctx context.Context, ref lottery.Ref, cold error) error {
	if head, err := r.ledger.Head(ctx, ref); err == nil {
		return cmp.Or(head.Dormant(time.Now()), cold)
	}
	return cold
}

func (r *round) digest(ref lottery.Ref) []cache.Request {
	digested := make([]cache.Request, len(r.open))
	for n, i := range r.open {
		request := &r.requests[i]
		digested[n] = cache.Request{
			Player: ref.Secret.Digest(lottery.ForPlayer, request.Player.ID), PlayerID: request.Player.ID,
			Level: request.Player.Level, Count: request.Count,
		}
		if request.Key != "" {
			digested[n].Key = ref.Secret.Digest(lottery.ForKey, request.Key)
		} else if request.Count > 0 {
			// With a key of its own, the request is as safe to run again as any other.
			_, _ = rand.Read(digested[n].Key[:])
		}
	}
	return digested
}
