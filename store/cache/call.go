package cache

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/redis/rueidis"

	"tombola/lottery"
	"tombola/lottery/schedule"
)

// Call is what every script that reads a campaign's rules needs to know.
type Call struct {
	Ref lottery.Ref
	// EntryID is the id of the entry that the call appends, if it appends one.
	EntryID int64
	// Committed is a position known to be in the ledger, behind which Redis may trim the journal.
	Committed lottery.Position
	// Clock replaces Redis's clock in a proof's check or a simulation.
	Clock time.Time
	// RulesVersion is the version of the rules to follow. Only a proof's check asks for an earlier one.
	RulesVersion int16
	// Earliest and Latest, if set, bound what Redis's clock may read. Outside them the call fails with [ErrClock].
	Earliest, Latest time.Time
	// Snapshot, if set, is read in the place of the campaign's keys. The call must then change nothing.
	Snapshot Snapshot
}

// NewCall returns a call on the campaign, with an entry id of its own.
func NewCall(ref lottery.Ref) Call {
	return Call{Ref: ref, RulesVersion: RulesVersion, EntryID: rand.Int64() | 1} // 0 is the id before the first entry
}

// millis returns a time as an argument, which is empty for the zero time.
func millis(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return itoa(at.UnixMilli())
}

// Receipt is what the ledger must hold before a call's result is believed.
type Receipt struct {
	// Position is where the journal stood after the call.
	lottery.Position
	// Entry is the call's own entry, or nil if it changed nothing.
	Entry *lottery.Entry
}

// open runs a script that requires scripts/lib/campaign.lua, and gives it a calendar if it asks for one.
func (c *Cache) open(ctx context.Context, lua *program, call Call, args ...string) (rueidis.RedisMessage, error) {
	// Only a midnight or an edit between two tries makes it ask again.
	const calendarArg, maxCalendars = 4, 4
	args = append([]string{
		itoa(call.EntryID), itoa(call.Committed.Epoch), itoa(call.Committed.Seq),
		millis(call.Clock), "", millis(call.Earliest), millis(call.Latest), itoa(int64(call.RulesVersion)),
	}, args...)
	if call.Snapshot != "" {
		lua, args = lua.onSnapshot, append(args, string(call.Snapshot))
	}
	for tries := 0; ; tries++ {
		reply, err := c.run(ctx, lua, call.Ref, args...)
		calendar, asked := calendarAskedFor(err)
		if !asked || tries == maxCalendars {
			return reply, err
		}
		args[calendarArg] = calendar
	}
}

// askedFor returns the details of a script's error that starts with the word: see scripts/lib/server.lua.
func askedFor(reply error, word string) (details string, asked bool) {
	if reply == nil {
		return "", false
	}
	details, asked = strings.CutPrefix(reply.Error(), word+" ")
	details, _, _ = strings.Cut(details, ";")
	return details, asked
}

func calendarAskedFor(reply error) (string, bool) {
	details, asked := askedFor(reply, "CALENDAR")
	if !asked {
		return "", false
	}
	at, name, _ := strings.Cut(details, " ")
	now, _ := strconv.ParseInt(at, 10, 64) // the script wrote it
	calendar := schedule.CalendarAt(now, lottery.Definition{TimeZone: name}.Location())
	return msgpack(map[string]any{
		"zone":      name,
		"day_start": calendar.Day.Start, "day_end": calendar.Day.End,
		"week_start": calendar.Week.Start, "week_end": calendar.Week.End,
		"month_start": calendar.Month.Start, "month_end": calendar.Month.End,
	}), true
}

// journaled runs a script that answers with a receipt, and returns its result beside it.
func (c *Cache) journaled(ctx context.Context, lua *program, call Call, args ...string) (Receipt, rueidis.RedisMessage, error) {
	reply, err := c.open(ctx, lua, call, args...)
	if err != nil {
		return Receipt{}, reply, err
	}
	var read reader
	parts := read.list(reply, 5)
	receipt := Receipt{Position: lottery.Position{Epoch: read.int(parts[0]), Seq: read.int(parts[1]), EntryID: read.int(parts[2])}}
	receipt.Entry = read.entry(call.Ref, c.ids, parts[3])
	return receipt, parts[4], read.err
}

func itoa(n int64) string { return strconv.FormatInt(n, 10) }

func flag(on bool) string {
	if on {
		return "1"
	}
	return "0"
}

// mustJSON encodes a value whose type always can be.
func mustJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}
