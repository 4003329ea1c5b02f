package ledger

import (
	"encoding/binary"
	"strings"

	"tombola/lottery"
)

// spentSize is the size of one draw in the journal's spent column, whose layout the schema describes.
const spentSize = len(lottery.Digest{}) + 5

// packSpent returns an entry's draws as the journal's columns keep them.
func packSpent(entry *lottery.Entry) (levels string, spent []byte, players string) {
	spent = make([]byte, 0, len(entry.Spent)*spentSize)
	ids := make([]string, len(entry.Spent))
	for i := range entry.Spent {
		draw := &entry.Spent[i]
		spent = binary.BigEndian.AppendUint16(append(spent, draw.Player[:]...), draw.Level)
		spent = binary.BigEndian.AppendUint16(append(spent, draw.Asked), draw.Slot)
		ids[i] = draw.PlayerID
	}
	return strings.Join(entry.Levels, "\n"), spent, strings.Join(ids, "\n")
}

// unpackSpent is the reverse of [packSpent].
func unpackSpent(spent []byte, players string) []lottery.Spent {
	draws := make([]lottery.Spent, len(spent)/spentSize)
	for i := range draws {
		draw, packed := &draws[i], spent[i*spentSize:]
		packed = packed[copy(draw.Player[:], packed):]
		draw.Level, draw.Asked, draw.Slot = binary.BigEndian.Uint16(packed), packed[2], binary.BigEndian.Uint16(packed[3:])
		draw.PlayerID, players, _ = strings.Cut(players, "\n")
	}
	return draws
}
