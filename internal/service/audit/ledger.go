package audit

import (
	"context"
	"iter"
	"maps"
	"slices"

	"tombola/lottery"
)

// cursor is a place in a campaign's journal, with what the entries up to it add up to.
type cursor struct {
	Seq     int64   `json:"seq,omitempty"`
	Draws   int64   `json:"draws,omitempty"`
	Tallies tallies `json:"tallies,omitempty"`
}

// tallies counts each slot's units as [lottery.Stock] does.
type tallies map[uint16]tally

type tally struct {
	Issued  int64 `json:"issued"`
	Awarded int64 `json:"awarded"`
}

// win counts a draw that won the slot, and returns its unit. A loss has neither.
func (t tallies) win(slot uint16) int64 {
	if slot == 0 {
		return 0
	}
	t[slot] = tally{t[slot].Issued + 1, t[slot].Awarded + 1}
	return t[slot].Issued
}

func (t tallies) change(change *lottery.Change, slots lottery.Stocks) {
	if change.Settlement != nil {
		for i, stock := range change.Settlement.Stock {
			t[uint16(i+1)] = tally{stock.Issued, stock.Awarded}
		}
	}
	for _, move := range change.Moves {
		if move.Restock != 0 {
			slot := uint16(1 + slices.IndexFunc(slots, func(stock lottery.Stock) bool { return stock.Prize == move.Prize }))
			t[slot] = tally{t[slot].Issued, t[slot].Awarded - move.Restock}
		}
	}
}

// entries yields the entries after a sequence number, up to the campaign's head as it was read.
func (a *Auditor) entries(ctx context.Context, campaign *lottery.Campaign, after int64) iter.Seq2[*lottery.Entry, error] {
	return func(yield func(*lottery.Entry, error) bool) {
		for entry, err := range a.ledger.Entries(ctx, campaign.Ref, after) {
			if err == nil && entry.Seq > campaign.Seq || !yield(entry, err) {
				return
			}
		}
	}
}

// checkLedger walks the journal and the awards side by side from a cursor, for about
// budget draws. It returns the next cursor, which is the journal's start once it has reached the head.
func (a *Auditor) checkLedger(ctx context.Context, ref lottery.Ref, report *Report, from cursor, budget int64) (cursor, error) {
	campaign, err := a.ledger.Current(ctx, ref)
	if err != nil {
		return from, err
	}
	at := cursor{from.Seq, from.Draws, tallies{}}
	maps.Copy(at.Tallies, from.Tallies)
	awards := a.openAwards(ctx, campaign, at.Draws, report)
	defer awards.stop()

	for entry, err := range a.entries(ctx, campaign, at.Seq) {
		if err != nil {
			return from, err
		} else if at.Draws-from.Draws+at.Seq-from.Seq >= budget {
			return at, nil
		}
		if entry.Seq != at.Seq+1 {
			report.addf(InJournal, "position: the journal lacks entries %d to %d", at.Seq+1, entry.Seq-1)
		} else if entry.FirstDraw() != at.Draws+1 && entry.Kind != lottery.KindSettlement {
			report.addf(InJournal, "draws: entry %d starts at draw %d, and the one before it ended at %d", entry.Seq, entry.FirstDraw(), at.Draws)
		}
		if err := awards.match(entry, at.Tallies); err != nil {
			return from, err
		}
		if entry.Change != nil {
			at.Tallies.change(entry.Change, campaign.Stock)
		}
		at.Seq, at.Draws = entry.Seq, entry.Draws
	}
	compareHead(campaign, at, report)
	return cursor{}, a.checkRest(ctx, campaign, report)
}

func compareHead(campaign *lottery.Campaign, end cursor, report *Report) {
	differ := func(what string, counted, journaled int64) {
		if counted != journaled {
			report.addf(InJournal, "%s: the campaign counts %d and its journal %d", what, counted, journaled)
		}
	}
	differ("position", campaign.Seq, end.Seq)
	differ("draws", campaign.Draws, end.Draws)
	for i, stock := range campaign.Stock {
		journaled := end.Tallies[uint16(i+1)]
		differ("units of "+stock.Prize+" ever won", stock.Issued, journaled.Issued)
		differ("units of "+stock.Prize+" awarded", stock.Awarded, journaled.Awarded)
		if journaled.Awarded > stock.Total {
			report.addf(InJournal, "%s is awarded beyond its total: %d of %d", stock.Prize, journaled.Awarded, stock.Total)
		}
	}
}

// checkRest checks for awards past the journal's end, and that each unit of a prize with codes has one.
func (a *Auditor) checkRest(ctx context.Context, campaign *lottery.Campaign, report *Report) error {
	extra, err := a.ledger.AwardsPastHead(ctx, campaign.Ref)
	if err != nil {
		return err
	} else if extra > 0 {
		report.addf(InAwards, "extra award rows, of draws that were never made: %d", extra)
	}
	var prizes []string
	for _, prize := range campaign.Definition.Prizes {
		if prize.Codes {
			prizes = append(prizes, prize.ID)
		}
	}
	if len(prizes) == 0 {
		return nil
	}
	coded, version, err := a.ledger.CodedUnits(ctx, campaign.Ref, prizes)
	if err != nil || version != campaign.Version {
		return err
	}
	for i, prize := range prizes {
		stock := campaign.Stock.Of(prize)
		if units := stock.Issued + stock.Remaining(); coded[i] != units {
			report.addf(InAwards, "voucher codes: %s has %s, and its imports hold %s", prize, lottery.Counted(units, "unit"), lottery.Counted(coded[i], "code"))
		}
	}
	return nil
}
