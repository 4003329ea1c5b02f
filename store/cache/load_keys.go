package cache

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/redis/rueidis"
)

// maxListSize bounds a player's list in Redis, which a draw searches. Their further keys are stored singly.
const maxListSize = 128 * itemSize

var errSuperseded = fmt.Errorf("%w: superseded", ErrCold)

// AddKeys adds one of the parts that [KeyParts] returns. Its keys must be later than those added before.
//
// Lua hashes every byte that it is given, which would double what a day's keys cost Redis. So this
// step is a transaction, and makes for itself the check that scripts/load_part.lua makes for the others.
func (l *Load) AddKeys(ctx context.Context, lists []Write) error {
	if l.conn == nil {
		l.conn, _ = l.cache.client.Dedicate() // Close releases it.
	}
	earlier, err := l.watchLists(ctx, lists)
	if err != nil {
		return err
	}
	set := l.conn.B().Hset().Key(keyOf(l.ref, string(Retries))).FieldValue()
	for i, write := range lists {
		player, list := rueidis.BinaryString(write.Field), rueidis.BinaryString(write.Value)+earlier[i]
		// The oldest keys stay in the list. Newer ones become single fields, which a draw checks first.
		// They are written oldest first, so a reused key keeps its latest spend.
		for at := len(list) - maxListSize - itemSize; at >= 0; at -= itemSize {
			set = set.FieldValue(player+list[at:at+spilledKeySize], list[at+spilledKeySize:at+itemSize])
		}
		set = set.FieldValue(player, list[max(0, len(list)-maxListSize):])
	}
	count := l.conn.B().Hincrby().Key(keyOf(l.ref, "state")).Field("parts").Increment(1)
	l.parts++
	_, err = l.send(ctx, l.conn.B().Multi().Build(), set.Build(), count.Build(), l.conn.B().Exec().Build())
	return err
}

// watchLists returns the players' present lists, and fails if the load is superseded.
// Its WATCH makes the next transaction fail if a later load has changed their hash by then.
func (l *Load) watchLists(ctx context.Context, lists []Write) ([]string, error) {
	state, retries := keyOf(l.ref, "state"), keyOf(l.ref, string(Retries))
	fields := make([]string, len(lists), len(lists)+1)
	for i := range lists {
		fields[i] = rueidis.BinaryString(lists[i].Field)
	}
	replies, err := l.send(ctx,
		l.conn.B().Watch().Key(retries).Build(),
		l.conn.B().Hmget().Key(state).Field("uid", "epoch", "parts").Build(),
		l.conn.B().Hmget().Key(retries).Field(append(fields, markField)...).Build())
	if err != nil {
		return nil, err
	}
	load, loadErr := replies[1].AsStrSlice()
	found, foundErr := replies[2].AsStrSlice()
	if err := cmp.Or(loadErr, foundErr); err != nil {
		return nil, err
	} else if !slices.Equal(load, []string{uid(l.ref), itoa(l.epoch), itoa(l.parts)}) || found[len(lists)] != itoa(l.epoch) {
		return nil, errSuperseded
	}
	return found, nil
}

// send runs commands in one round trip, and fails with the first that does.
func (l *Load) send(ctx context.Context, commands ...rueidis.Completed) ([]rueidis.RedisResult, error) {
	replies := l.conn.DoMulti(ctx, commands...)
	for _, reply := range replies {
		if err := reply.Error(); rueidis.IsRedisNil(err) { // EXEC found a watched key changed.
			return nil, errSuperseded
		} else if err != nil {
			return nil, classify(err)
		}
	}
	return replies, nil
}

// Close ends the connection that the load may have opened.
func (l *Load) Close() {
	if l.conn != nil {
		l.conn.Close()
	}
}
