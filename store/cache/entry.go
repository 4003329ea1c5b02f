package cache

import (
	"cmp"
	"strings"
	"time"

	"github.com/redis/rueidis"

	"tombola/lottery"
)

// entry reads a journal entry as scripts/lib/journal.lua writes it.
func (r *reader) entry(ref lottery.Ref, ids idCipher, message rueidis.RedisMessage) *lottery.Entry {
	encoded, err := message.AsBytes()
	if r.fail(err); len(encoded) == 0 {
		return nil
	}
	v := &values{r, encoded}
	v.length()
	entry := &lottery.Entry{
		RulesVersion: int16(v.int()), Kind: lottery.Kind(v.text()),
		Position: lottery.Position{Epoch: v.decimal(), Seq: v.decimal(), EntryID: v.decimal()},
		Previous: v.decimal(), At: instant(v.int()), Draws: v.int(),
	}
	entry.Stock, _ = unpackStock(packed(v.text()))

	details := v.length()
	switch entry.Kind {
	case lottery.KindDraws:
		if v.spent(entry, ids); r.err != nil {
			return nil
		}
		v.awards(ref, entry)
	case lottery.KindChange:
		if r.json(v.text(), &entry.Change); details > 1 && r.err == nil {
			v.winners(ref, entry, ids)
		}
	case lottery.KindGrants:
		entry.Grants = grantsDone(v.text(), v.text())
	case lottery.KindBlock:
	}
	entry.Records = rueidis.BinaryString(v.rest)
	entry.Newcomers, err = newcomers(entry)
	r.fail(err)
	return entry
}

// spent picks from a batch the draws that were played, leaving replays, refusals and standings.
func (v *values) spent(entry *lottery.Entry, ids idCipher) {
	entry.Spent = make([]lottery.Spent, 0, v.int())
	digests, requests := v.text(), packed(v.text())
	entry.Levels = strings.Split(v.text(), "\n")
	lines, err := ids.decrypt(v.text())
	if v.fail(err); err != nil {
		return
	}
	players := strings.Split(lines, "\n")

	for _, answer := range v.exceptions(len(requests) / requestSize) {
		player, level, asked := int(requests.uint(2))-1, requests.uint(2)-1, int(requests.uint(1))
		if answer.Refused != "" || answer.Replayed {
			continue
		}
		draw := lottery.Spent{PlayerID: players[player], Level: uint16(level), Asked: uint8(asked)}
		copy(draw.Player[:], digests[player*digestSize:])
		// An entry of format 1 does not say that the sell-out stopped its last request.
		for range min(cmp.Or(answer.Count, asked), cap(entry.Spent)-len(entry.Spent)) {
			entry.Spent = append(entry.Spent, draw)
			draw.Asked = 0
		}
	}
}

// awards reads what scripts/lib/awards.lua lists.
func (v *values) awards(ref lottery.Ref, entry *lottery.Entry) {
	const fieldsWithoutTerms = 6
	bySlot := map[int64]*lottery.Award{}
	for range v.length() {
		fields, slot := v.length(), v.int()
		award := &lottery.Award{Campaign: ref.Name, Prize: v.text(), Name: v.text(), HasCode: v.bool(), Consolation: v.bool(), WonAt: entry.At}
		if claimWithin := v.int(); claimWithin > 0 {
			award.ClaimBy = entry.At.Add(time.Duration(claimWithin) * time.Millisecond)
		}
		if fields > fieldsWithoutTerms {
			award.TermsDigest = v.text()
		}
		bySlot[slot] = award
	}

	const unitFields = 3
	won := v.length() / unitFields
	if won == 0 {
		return
	}
	ids := ref.Secret.IDs()
	entry.Awards = make([]lottery.Award, won)
	for i := range entry.Awards {
		number, slot, unit := v.int(), v.int(), v.int()
		draw, award := &entry.Spent[number-entry.FirstDraw()], &entry.Awards[i]
		draw.Slot, *award = uint16(slot), *bySlot[slot]
		award.ID, award.Draw, award.Player, award.Unit = ids.Award(number), number, draw.PlayerID, unit
	}
}
