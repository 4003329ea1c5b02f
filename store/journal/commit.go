package journal

import (
	"cmp"
	"context"
	"slices"

	"tombola/lottery"
	"tombola/store/ledger"
)

// turn is the tickets of one book that go into one commit.
type turn struct {
	book    *book
	tickets []*ticket
	// run is their entries, as far as each follows the one before.
	run []*lottery.Entry
}

func (j *Journal) commitWhileReady() {
	for turns := j.takeTurns(); len(turns) > 0; turns = j.takeTurns() {
		j.commit(turns)
	}
}

// takeTurns empties the ready books. When there are none, its caller must stop.
func (j *Journal) takeTurns() []turn {
	j.mu.Lock()
	defer j.mu.Unlock()
	turns := make([]turn, min(len(j.ready), maxShared))
	for i := range turns {
		turns[i] = turn{book: j.ready[i], tickets: j.ready[i].tickets}
		j.ready[i].tickets = nil
	}
	j.ready = slices.Delete(j.ready, 0, len(turns))
	if len(turns) == 0 {
		j.commits--
	}
	return turns
}

// commit tries all the turns in one statement. Whatever that leaves open is
// settled campaign by campaign, so that a locked or failing one holds up no other.
func (j *Journal) commit(turns []turn) {
	runs := make([]ledger.Run, len(turns))
	for i := range turns {
		turn := &turns[i]
		turn.run = runOf(turn.tickets)
		runs[i] = ledger.Run{Ref: turn.book.ref, Entries: turn.run, Early: len(turn.run) > 0 && !turn.run[0].Follows(turn.book.committed)}
	}
	ctx, cancel := context.WithTimeout(context.Background(), commitTimeout)
	defer cancel()
	taken, _ := j.ledger.AppendShared(ctx, runs) // each campaign's own attempt meets the error again
	for i, turn := range turns {
		if taken[i] {
			j.answer(turn)
		} else {
			go j.reconcile(turn.book, turn.tickets)
		}
	}
}

func runOf(tickets []*ticket) []*lottery.Entry {
	slices.SortFunc(tickets, func(a, b *ticket) int { return cmp.Compare(a.Seq, b.Seq) })
	var run []*lottery.Entry
	for _, ticket := range tickets {
		entry := ticket.Entry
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

// answer wakes the tickets that a committed run has settled.
func (j *Journal) answer(turn turn) {
	open := slices.DeleteFunc(turn.tickets, func(ticket *ticket) bool {
		settled := slices.ContainsFunc(turn.run, func(entry *lottery.Entry) bool {
			return entry.Position == ticket.Position || ticket.Entry == nil && entry.Follows(ticket.Position)
		})
		if settled {
			ticket.done <- nil
		}
		return settled
	})
	if len(open) > 0 {
		go j.reconcile(turn.book, open)
		return
	}
	j.release(turn.book, turn.run[len(turn.run)-1].Position, true)
}
