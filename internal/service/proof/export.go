package proof

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"tombola/lottery"
	"tombola/store/ledger"
)

var (
	errNotEnded  = lottery.NewError(lottery.Conflict, "file_before_end", "the proof shows the seed, so it exists only once the campaign has ended")
	errNotPicked = lottery.NewError(lottery.Conflict, "file_before_pick", "the proof shows the seed, so it exists only once every prize of the raffle has been picked")
)

// Export is the proof of a campaign whose final entry has committed.
type Export struct {
	service  *Service
	campaign *lottery.Campaign
	voided   []int64
}

// Export returns the campaign's proof, or [lottery.Conflict] before its end.
func (s *Service) Export(ctx context.Context, tenant, id string) (*Export, error) {
	campaign, err := s.ledger.Campaign(ctx, tenant, id)
	if err == nil && isOverdue(campaign) {
		campaign, err = s.admin.Expire(ctx, campaign.Ref)
	}
	if err != nil {
		return nil, err
	}
	return s.export(ctx, campaign)
}

// isOverdue reports whether the campaign's time has run out, and its final entry is yet to come.
func isOverdue(campaign *lottery.Campaign) bool {
	return !campaign.Phase.Ended && campaign.State(time.Now()) == lottery.StateEnded
}

func (s *Service) export(ctx context.Context, campaign *lottery.Campaign) (*Export, error) {
	if !campaign.Phase.Ended {
		return nil, errNotEnded
	} else if !campaign.Phase.IsFinal(campaign.Definition) {
		return nil, errNotPicked
	}
	voided, err := s.ledger.OpenSeal(ctx, campaign.Ref)
	return &Export{s, campaign, voided}, err
}

// Write streams the proof, which is the same every time up to its seal. It fails if that is not
// the one that the campaign has published. A raffle's later promotions follow, under a second seal.
func (e *Export) Write(ctx context.Context, out io.Writer) error {
	ledger, campaign := e.service.ledger, e.campaign
	w := newWriter(out, campaign, e.voided)
	if err := e.writeLists(ctx, w); err != nil {
		return err
	}
	last, err := e.writeJournal(ctx, w)
	if err != nil {
		return err
	}
	seal := w.chain.seal()
	if err := ledger.CloseSeal(ctx, campaign.Ref, seal); err != nil {
		return err
	}
	published, err := ledger.Seals(ctx, campaign.Row)
	if err != nil {
		return err
	} else if stored := published[campaign.Row]; stored == nil || *stored != seal {
		return fmt.Errorf("the journal of campaign %s of %s has changed since it was sealed", campaign.Name, campaign.Tenant)
	}
	if err := w.finish(); err != nil || campaign.Definition.Mode != lottery.Raffle {
		return err
	}
	return e.writePromotions(ctx, w, last)
}

func (e *Export) writeLists(ctx context.Context, w *writer) error {
	for _, prize := range e.campaign.Definition.Prizes {
		for first := int64(0); prize.Listed && w.err == nil; first += momentsPerLine {
			moments, err := e.service.ledger.ListedMoments(ctx, e.campaign.Ref, ledger.ListSpan{Prize: prize.ID, First: first, Count: momentsPerLine})
			if err != nil {
				return err
			} else if len(moments[0]) == 0 {
				break
			}
			w.moments(prize.ID, moments[0])
		}
	}
	return w.err
}

// writeJournal stops at the entry that shows the seed, and returns its sequence number.
func (e *Export) writeJournal(ctx context.Context, w *writer) (int64, error) {
	ended := false
	for entry, err := range e.service.ledger.Entries(ctx, e.campaign.Ref, 0) {
		if err != nil {
			return 0, err
		}
		change := entry.Change
		if ended {
			w.afterEnd(entry)
		} else if w.entry(entry); change != nil && change.Phase.Ended {
			ended, err = true, e.writeEntrants(ctx, w)
		}
		if err := cmp.Or(err, w.err); err != nil || change != nil && change.Phase.IsFinal(change.Definition) {
			return entry.Seq, err
		}
	}
	return 0, fmt.Errorf("the journal of campaign %s of %s has no final entry", e.campaign.Name, e.campaign.Tenant)
}

func (e *Export) writeEntrants(ctx context.Context, w *writer) error {
	if e.campaign.Definition.Mode != lottery.Raffle {
		return nil
	}
	for entrant, err := range e.service.ledger.Entrants(ctx, e.campaign.Ref) {
		if err := cmp.Or(err, w.err); err != nil {
			return err
		}
		w.entrant(entrant)
	}
	return nil
}

func (e *Export) writePromotions(ctx context.Context, w *writer, after int64) error {
	wrote := false
	for entry, err := range e.service.ledger.Entries(ctx, e.campaign.Ref, after) {
		if err := cmp.Or(err, w.err); err != nil {
			return err
		}
		wrote = w.afterEnd(entry) || wrote
	}
	if !wrote {
		return nil
	}
	return w.finish()
}
