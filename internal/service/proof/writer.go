package proof

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"slices"

	"tombola/lottery"
)

// writer turns a campaign's journal into the lines of its proof. It keeps its first error.
type writer struct {
	out      *bufio.Writer
	campaign *lottery.Campaign
	ids      lottery.IDs
	voided   []int64

	chain chain
	rules int16
	line  []byte
	err   error
}

func newWriter(out io.Writer, campaign *lottery.Campaign, voided []int64) *writer {
	w := &writer{out: bufio.NewWriterSize(out, 64<<10), campaign: campaign, ids: campaign.Secret.IDs(), voided: voided}
	w.encode(campaignLine{typeCampaign, fileFormat, campaign.Tenant, campaign.Name, campaign.Seed, campaign.Seed.Hash()})
	return w
}

func (w *writer) moments(prize string, moments []int64) {
	w.encode(momentsLine{typeMoments, prize, moments})
}

// entry writes what an entry did to the game. A block did nothing: it only refuses draws.
func (w *writer) entry(entry *lottery.Entry) {
	if entry.RulesVersion != w.rules && entry.Kind != lottery.KindSettlement {
		w.rules = entry.RulesVersion
		w.encode(rulesLine{typeRules, entry.RulesVersion})
	}
	for i := range entry.Spent {
		w.draw(entry, i)
	}
	for _, grant := range entry.Grants {
		w.encode(grantLine{typeGrant, entry.At, grant})
	}
	if change := entry.Change; change != nil {
		if lost := change.Settlement; lost != nil {
			w.encode(settlementLine{typeSettlement, entry.At, lost.LostDraws, lost.LostChanges})
		}
		w.encode(changeLine{typeChange, entry.At, change.Version, change.Action, change.Definition.WithoutSecrets(), change.Phase, change.Moves, change.Restocked})
	}
}

func (w *writer) draw(entry *lottery.Entry, index int) {
	spent, number := &entry.Spent[index], entry.FirstDraw()+int64(index)
	draw := drawLine{
		Number: number, ID: w.ids.Draw(number), At: entry.At,
		Player: spent.Player, Level: entry.Levels[spent.Level], Count: int(spent.Asked), Outcome: lose,
	}
	if w.campaign.Definition.Mode == lottery.Raffle {
		draw.Outcome = entered
	} else if spent.Slot > 0 {
		draw.Outcome, draw.Prize = win, w.campaign.Stock[spent.Slot-1].Prize
		_, draw.Void = slices.BinarySearch(w.voided, number)
	}
	w.line = draw.appendTo(w.line[:0])
	w.chain.draws++
	w.write(w.line)
}

func (w *writer) entrant(entrant lottery.Entrant) {
	w.encode(entrantLine{typeEntrant, entrant.Player, entrant.Level, entrant.Tickets})
}

// afterEnd writes what an entry did to a raffle that had ended, and reports whether it did anything.
func (w *writer) afterEnd(entry *lottery.Entry) bool {
	switch change := entry.Change; {
	case change == nil:
	case change.LosesPicks():
		w.encode(settlementLine{typeSettlement, entry.At, change.Settlement.LostDraws, change.Settlement.LostChanges})
		return true
	case change.Action == lottery.ActionFreeze || change.Action.Picks():
		line := pickLine{Type: typePick, At: entry.At, Picks: *change.Phase.Picks, Restocked: change.Restocked, PassedOver: change.PassedOver}
		for i, spent := range entry.Spent {
			number := entry.FirstDraw() + int64(i)
			line.Winners = append(line.Winners, pickedDraw{number, w.ids.Draw(number), spent.Player, w.campaign.Stock[spent.Slot-1].Prize})
		}
		w.encode(line)
		return true
	}
	return false
}

// finish writes the seal.
func (w *writer) finish() error {
	w.encode(sealLine{typeSeal, w.chain.seal()})
	return cmp.Or(w.err, w.out.Flush())
}

func (w *writer) encode(value any) {
	line, err := json.Marshal(value)
	w.err = cmp.Or(w.err, err)
	w.write(line)
}

func (w *writer) write(line []byte) {
	w.chain.add(line)
	_, _ = w.out.Write(line) // the next write fails too
	w.err = cmp.Or(w.err, w.out.WriteByte('\n'))
}
