package cache

import (
	"context"
	"strconv"

	"tombola/lottery"
)

var viewScript, fillScript = script("view"), script("fill")

const tokenSize = 6

// View is what Redis holds of a campaign at one instant.
type View struct {
	lottery.Position
	// Committed is the highest sequence number that Redis knows to be in the ledger.
	Committed int64
	Version   int64
	Draws     int64
	Rules     Rules
	Stock     lottery.Stocks
	// Cursors has an element for each prize that has tokens in a buffer.
	Cursors map[string]Cursor

	buffers map[string]string
}

// Cursor says how far a prize's two buffers reach into its schedule.
type Cursor struct {
	Active     int   `json:"active"`
	ActiveEnd  int64 `json:"active_end"`
	StandbyEnd int64 `json:"standby_end"`
}

// View returns what Redis holds, with the buffers' tokens if asked, or [ErrCold].
func (c *Cache) View(ctx context.Context, ref lottery.Ref, withTokens bool) (*View, error) {
	reply, err := c.run(ctx, viewScript, ref, flag(withTokens))
	if err != nil {
		return nil, err
	}
	var read reader
	parts := read.list(reply, 0)
	if len(parts) == 0 {
		return nil, ErrCold
	}
	state := read.fields(parts[0])
	view := &View{
		Position:  lottery.Position{Epoch: read.number(state["epoch"]), Seq: read.number(state["seq"]), EntryID: read.number(state["head"])},
		Committed: read.number(state["committed"]),
		Version:   read.number(state["version"]),
		Draws:     read.number(state["draws"]),
		buffers:   read.fields(parts[1]),
	}
	read.json(state["rules"], &view.Rules)
	read.json(state["stock"], &view.Stock)
	read.json(state["cursors"], &view.Cursors)
	return view, read.err
}

// Tokens returns the due times left in the prize's two buffers, for a view taken with tokens.
func (v *View) Tokens(stock lottery.Stock) (active, standby []int64) {
	cursor, ok := v.Cursors[stock.Prize]
	if !ok {
		return nil, nil
	}
	last := func(buffer int, n int64) []int64 {
		content := v.buffers[stock.Prize+":"+strconv.Itoa(buffer)]
		var tokens []int64
		for rest := packed(content[max(0, len(content)-int(n)*tokenSize):]); rest != ""; {
			tokens = append(tokens, rest.uint(tokenSize))
		}
		return tokens
	}
	return last(cursor.Active, cursor.ActiveEnd-stock.Next()), last(1-cursor.Active, cursor.StandbyEnd-cursor.ActiveEnd)
}

// Buffer is a run of tokens that continues a prize's schedule at position First.
type Buffer struct {
	Prize      string
	Generation int64
	First      int64
	Tokens     []int64
}

// Fill puts tokens in free buffers. Those that are late, repeated or of another epoch do nothing.
func (c *Cache) Fill(ctx context.Context, ref lottery.Ref, epoch int64, buffers []Buffer) error {
	args := []string{itoa(epoch)}
	for _, buffer := range buffers {
		args = append(args, buffer.Prize, itoa(buffer.Generation), itoa(buffer.First), packTimes(buffer.Tokens))
	}
	_, err := c.open(ctx, fillScript, Call{Ref: ref}, args...)
	return err
}

func packTimes(times []int64) string {
	blob := make([]byte, 0, len(times)*tokenSize)
	for _, at := range times {
		blob = append(blob, byte(at>>40), byte(at>>32), byte(at>>24), byte(at>>16), byte(at>>8), byte(at))
	}
	return string(blob)
}
