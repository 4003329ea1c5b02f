package journal

import (
	"cmp"
	"context"
	"slices"

	"tombola/lottery"
	"tombola/store/ledger"
)

// share is the waiters of one queue that go into one commit.
type share struct {
	queue   *queue
	waiters []*waiter
	// run is their entries, as far as each follows the one before.
	run []*lottery.Entry
}

func (j *Journal) commitWhileReady() {
	for {
		j.gather()
		shares := j.takeShares()
		if len(shares) == 0 {
			return
		}
		j.commit(shares)
	}
}

// takeShares empties the ready queues. When there are none, its caller must stop.
func (j *Journal) takeShares() []share {
	j.mu.Lock()
	defer j.mu.Unlock()
	shares := make([]share, min(len(j.ready), maxShared))
	for i := range shares {
		shares[i] = share{queue: j.ready[i], waiters: j.ready[i].waiters}
		j.ready[i].waiters = nil
	}
	j.ready = slices.Delete(j.ready, 0, len(shares))
	if len(shares) == 0 {
		j.commits--
	}
	return shares
}

// commit tries all the shares in one statement. Whatever that leaves open is
// finished campaign by campaign, so that a locked or failing one holds up no other.
func (j *Journal) commit(shares []share) {
	runs := make([]ledger.Run, len(shares))
	for i := range shares {
		share := &shares[i]
		share.run = runOf(share.waiters)
		runs[i] = ledger.Run{Ref: share.queue.ref, Entries: share.run, Early: len(share.run) > 0 && !share.run[0].Follows(share.queue.committed)}
	}
	ctx, cancel := context.WithTimeout(context.Background(), commitTimeout)
	defer cancel()
	taken, _ := j.ledger.AppendShared(ctx, runs) // each campaign's own attempt meets the error again
	for i, share := range shares {
		if taken[i] {
			j.answer(share)
		} else {
			go j.reconcile(share.queue, share.waiters)
		}
	}
}

func runOf(waiters []*waiter) []*lottery.Entry {
	slices.SortFunc(waiters, func(a, b *waiter) int { return cmp.Compare(a.Seq, b.Seq) })
	var run []*lottery.Entry
	for _, waiter := range waiters {
		entry := waiter.Entry
		if entry == nil {
			continue
		}
		if entry.Kind == lottery.KindChange || len(run) > 0 && (entry.Epoch != run[0].Epoch || !entry.Follows(run[len(run)-1].Position)) {
			break
		}
		run = append(run, entry)
	}
	return run
}

// answer wakes the waiters for which a committed run is enough.
func (j *Journal) answer(share share) {
	open := slices.DeleteFunc(share.waiters, func(waiter *waiter) bool {
		covered := slices.ContainsFunc(share.run, func(entry *lottery.Entry) bool {
			return entry.Position == waiter.Position || waiter.Entry == nil && entry.Follows(waiter.Position)
		})
		if covered {
			waiter.done <- nil
		}
		return covered
	})
	if len(open) > 0 {
		go j.reconcile(share.queue, open)
		return
	}
	j.release(share.queue, share.run[len(share.run)-1].Position, true)
}
