package cache

import (
	"strings"
	"time"

	"tombola/lottery"
)

// entry reads a journal entry as scripts/lib/journal.lua writes it.
func (r *reader) entry(ref lottery.Ref, fields map[string]string) *lottery.Entry {
	entry := &lottery.Entry{
		Position: lottery.Position{Epoch: r.number(fields["epoch"]), Seq: r.number(fields["seq"]), EntryID: r.number(fields["id"])},
		Previous: r.number(fields["prev"]),
		Format:   int16(r.number(fields["format"])),
		Kind:     lottery.Kind(fields["kind"]),
		At:       instant(r.number(fields["at"])),
		Draws:    r.number(fields["draws"]),
		Stock:    fields["stock"],
		Records:  fields["records"],
	}
	switch entry.Kind {
	case lottery.KindDraws:
		entry.Levels = strings.Split(fields["levels"], "\n")
		entry.Spent = spentDraws(fields)
		r.awards(ref, entry, fields)
	case lottery.KindChange:
		r.json(fields["change"], &entry.Change)
	case lottery.KindGrants:
		entry.Grants = grantsDone(fields["orders"], fields["results"])
	case lottery.KindBlock:
	}
	return entry
}

// spentDraws picks from a batch the draws that were played, leaving replays and refusals.
func spentDraws(fields map[string]string) []lottery.Spent {
	players := strings.Split(fields["players"], "\n")
	spent := make([]lottery.Spent, 0, len(players))
	for answers := packed(fields["answers"]); answers != ""; {
		index, answer := readAnswer(&answers)
		if answer.Replayed {
			continue
		}
		draw := readRequest(fields["requests"], index)
		draw.PlayerID = players[index]
		for range answer.Count {
			spent = append(spent, draw)
			draw.Asked = 0
		}
	}
	return spent
}

func (r *reader) awards(ref lottery.Ref, entry *lottery.Entry, fields map[string]string) {
	const awardSize = 14
	awards := packed(fields["awards"])
	if awards == "" {
		return
	}
	var prizes []struct {
		Slot        uint16 `json:"slot"`
		ID          string `json:"id"`
		Name        string `json:"name"`
		Codes       bool   `json:"codes"`
		Consolation bool   `json:"consolation"`
		ClaimWithin int64  `json:"claim_within"`
	}
	r.json(fields["prizes"], &prizes)
	bySlot := make(map[uint16]lottery.Award, len(prizes))
	for _, prize := range prizes {
		award := lottery.Award{Campaign: ref.ID, Prize: prize.ID, Name: prize.Name, HasCode: prize.Codes, Consolation: prize.Consolation, WonAt: entry.At}
		if prize.ClaimWithin > 0 {
			award.ClaimBy = entry.At.Add(time.Duration(prize.ClaimWithin) * time.Millisecond)
		}
		bySlot[prize.Slot] = award
	}

	ids := ref.Secret.IDs()
	entry.Awards = make([]lottery.Award, 0, len(awards)/awardSize)
	for awards != "" {
		number, slot, unit := awards.uint(6), uint16(awards.uint(2)), awards.uint(6)
		draw := &entry.Spent[number-entry.FirstDraw()]
		draw.Slot = slot
		award := bySlot[slot]
		award.ID, award.Draw, award.Player, award.Unit = ids.Award(number), number, draw.PlayerID, unit
		entry.Awards = append(entry.Awards, award)
	}
}
