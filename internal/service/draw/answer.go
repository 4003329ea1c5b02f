package draw

import (
	"context"
	"fmt"

	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/journal"
)

var (
	errAwaitingImport = lottery.Errorf(lottery.NotStarted, "the campaign does not start until its codes or listed moments have been imported")
	errKeyReused      = lottery.Faulty(lottery.Invalid, lottery.Fault{
		Field: "Idempotency-Key", Message: "has been used with another count or entry_code; repeat that request exactly, or give this one a key of its own",
	})
	errAwardUnread = lottery.Errorf(lottery.OutcomeUnknown, "the draw is recorded, but its award could not be read; send it again with the same Idempotency-Key")
	errAwardLost   = lottery.Errorf(lottery.AwardLost, "the draw won, but its award was lost when the database was restored; ask the operator")
)

// answer turns a committed call into results, and returns the requests that must be sent again.
func (r *round) answer(ctx context.Context, ref lottery.Ref, drawn cache.Drawn) (waiting []int) {
	awards, unread := r.awards(ctx, ref, drawn)
	ids, own := ref.Secret.IDs(), drawsOf(r.written.Committed)
	draws := make([]lottery.Draw, 0, len(drawn.Answers))
	for n, i := range r.open {
		answer := &drawn.Answers[n]
		switch {
		case answer.Refused != "" && !r.written.Final:
			r.results[i].Err = journal.ErrUnknown
			continue
		case answer.MustWait():
			waiting = append(waiting, i)
			continue
		case answer.Refused == cache.KeyReused:
			r.results[i].Err = errKeyReused
			continue
		case answer.Standing != nil:
			r.results[i].Standing = answer.Standing
			continue
		case answer.Refused == lottery.NotStarted && answer.RetryAt.IsZero():
			r.results[i].Err = errAwaitingImport
			continue
		case answer.Refused != "":
			r.results[i].Err = lottery.Refusal(answer.Refused).Until(answer.RetryAt)
			continue
		case answer.Won && unread != nil:
			r.results[i].Err = fmt.Errorf("%w: %w", errAwardUnread, unread)
			continue
		}

		first, won := len(draws), false
		for number := answer.First; number < answer.First+int64(answer.Count); number++ {
			draws = append(draws, lottery.Draw{ID: ids.Draw(number), Award: awards[number]})
			won = won || awards[number] != nil
		}
		r.results[i] = lottery.Result{
			Draws: draws[first:len(draws):len(draws)], DrawsLeft: answer.DrawsLeft, WinsLeft: answer.WinsLeft, NextDrawAt: answer.NextDrawAt,
			Replayed: !own.take(answer.First) && answer.Replayed,
		}
		if answer.Won && !won {
			r.results[i] = lottery.Result{Err: errAwardLost}
		}
	}
	return waiting
}

// awards returns the call's awards by draw number. Only the ledger knows those
// of a replay, any voucher code, and terms that are new to this process.
func (r *round) awards(ctx context.Context, ref lottery.Ref, drawn cache.Drawn) (map[int64]*lottery.Award, error) {
	var (
		fresh  []lottery.Award
		wanted []int64
	)
	if drawn.Entry != nil {
		fresh = drawn.Entry.Awards
	}
	awards := make(map[int64]*lottery.Award, len(fresh))
	for i := range fresh {
		if award := &fresh[i]; award.HasCode {
			wanted = append(wanted, award.Draw)
		} else if awards[award.Draw] = r.terms.complete(award); awards[award.Draw] == nil {
			wanted = append(wanted, award.Draw)
		}
	}
	for _, answer := range drawn.Answers {
		for n := 0; answer.Replayed && answer.Won && n < answer.Count; n++ {
			wanted = append(wanted, answer.First+int64(n))
		}
	}
	if len(wanted) == 0 {
		return awards, nil
	}
	stored, err := r.ledger.AwardsOfDraws(ctx, ref, wanted)
	for i := range stored {
		awards[stored[i].Draw] = &stored[i]
	}
	r.terms.learn(fresh, awards)
	return awards, err
}
