package draw

import (
	"context"

	"tombola/lottery"
	"tombola/store/cache"
	"tombola/store/journal"
)

var grantErrors = map[lottery.GrantVerdict]error{
	lottery.GrantMismatch: lottery.Errorf(lottery.Conflict, "the reference names a grant to another player or of another size; give each grant its own"),
	lottery.GrantTooMany:  lottery.Errorf(lottery.Conflict, "the player would hold more than a billion granted draws; grant fewer"),
}

// Grant carries out up to [lottery.MaxGrantOrders] orders at once and in order, each with a result of its own.
func (s *Service) Grant(ctx context.Context, tenant, campaign string, orders []lottery.GrantOrder) ([]lottery.GrantResult, error) {
	lane, err := s.lane(ctx, name{tenant, campaign})
	if err != nil {
		return nil, err
	}
	results := make([]lottery.GrantResult, len(orders))
	var valid []int
	for i := range orders {
		if results[i].Err = orders[i].Validate(); results[i].Err == nil {
			valid = append(valid, i)
		}
	}
	if len(valid) == 0 {
		return results, nil
	}

	var (
		digested = make([]lottery.Granted, len(valid))
		done     []lottery.GrantResult
		written  journal.Written
	)
	err = s.withRef(ctx, lane, func(ref lottery.Ref) (err error) {
		for n, i := range valid {
			digested[n] = orders[i].Digest(&ref.Secret)
		}
		written, err = s.runner.Write(ctx, ref, func(ctx context.Context, call cache.Call) (receipt cache.Receipt, err error) {
			receipt, done, err = s.cache.Grant(ctx, call, digested)
			return receipt, err
		})
		return err
	})
	own := grantsOf(written.Committed)
	switch {
	case err != nil:
		return nil, err
	case len(done) == 0 && (!written.Final || len(own) > 0):
		return nil, journal.ErrUnknown // the campaign ended between two attempts
	case len(done) == 0:
		return nil, lottery.Refusal(lottery.Ended)
	}
	for n, i := range valid {
		results[i] = done[n]
		if grantErrors[done[n].Verdict] == nil && own.take(digested[n]) {
			results[i].Verdict = lottery.GrantDone
		}
		if results[i].Err = grantErrors[done[n].Verdict]; results[i].Err != nil && !written.Final {
			results[i].Err = journal.ErrUnknown
		}
	}
	return results, nil
}
