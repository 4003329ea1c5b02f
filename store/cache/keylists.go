package cache

import (
	"fmt"
	"slices"

	"tombola/lottery"
)

const (
	// A list's item is a key and its spend, as in scripts/lib/retries.lua.
	spilledKeySize, itemSize = 8, 17
	// keysPerPart bounds the time for which one part of a load holds Redis. The keys of a
	// list that is too long to stay one are stored singly, and count as singleKeyWeight each.
	keysPerPart, singleKeyWeight = 40_000, 20
)

// KeyLists joins spilled idempotency keys into a list for each player. As a list they take half
// the room, and a fraction of the time to load. The zero value is empty.
type KeyLists struct {
	lists   []keyList
	indexOf map[lottery.Digest]int
	// pieces has the oldest first. They are only copied once the size of every list is known.
	pieces []keyPiece
	size   int
}

type keyList struct {
	player lottery.Digest
	size   int
}

type keyPiece struct {
	list  int
	items []byte
}

// Add takes a write to [Retries] that is later than all the others. Its field is a player's
// digest if its value is a list, and has a key after the digest if its value is that key's spend.
func (k *KeyLists) Add(field, value []byte) {
	var player lottery.Digest
	if key := field[copy(player[:], field):]; len(key) > 0 {
		item := make([]byte, itemSize) // a spend of version 1 is shorter, and means the same with zeros after it
		copy(item, key)
		copy(item[spilledKeySize:], value)
		value = item
	}
	i, known := k.indexOf[player]
	if !known {
		if k.indexOf == nil {
			k.indexOf = map[lottery.Digest]int{}
		}
		i = len(k.lists)
		k.indexOf[player], k.lists = i, append(k.lists, keyList{player: player})
	}
	k.pieces = append(k.pieces, keyPiece{i, value})
	k.lists[i].size += len(value)
	k.size += len(value)
}

// Writes returns the lists. In each the latest keys come first, where a search finds them first.
func (k *KeyLists) Writes() []Write {
	writes, room := make([]Write, len(k.lists)), make([]byte, k.size)
	for i := range k.lists {
		list := &k.lists[i]
		writes[i], room = Write{Retries, list.player[:], room[:0:list.size]}, room[list.size:]
	}
	for _, piece := range slices.Backward(k.pieces) {
		writes[piece.list].Value = append(writes[piece.list].Value, piece.items...)
	}
	return writes
}

// KeyParts joins pages of folded idempotency keys, which must come in order, and returns
// the lists in parts for [Load.AddKeys]. A part has at most one list for a player.
func KeyParts(pages [][]byte) (parts [][]Write, _ error) {
	var keys KeyLists
	for _, page := range pages {
		if err := ReadRecords(page, func(_ Hash, field, value []byte) { keys.Add(field, value) }); err != nil {
			return nil, fmt.Errorf("the checkpoint is damaged; run `tombola audit`: %w", err)
		}
	}
	room := 0
	for _, write := range keys.Writes() {
		weight := 1
		if len(write.Value) > maxListSize {
			weight = singleKeyWeight
		}
		// A list that outgrows a part gives it the oldest keys, and the next part the others.
		for list := write.Value; len(list) >= itemSize; {
			if room < weight {
				parts, room = append(parts, nil), keysPerPart
			}
			fitting := min(len(list)/itemSize, room/weight)
			last, cut := len(parts)-1, len(list)-fitting*itemSize
			parts[last] = append(parts[last], Write{Retries, write.Field, list[cut:]})
			list, room = list[:cut], room-fitting*weight
		}
	}
	return parts, nil
}
