package proof

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tombola/internal/service/sandbox"
	"tombola/lottery"
	"tombola/store/cache"
)

// drawBatch holds consecutive draws that wait for the script, and the requests that made them.
type drawBatch struct {
	// last is the number of the last draw that was added.
	last int64
	// firstLine is where in the file the lines start.
	firstLine int
	lines     []*drawLine
	requests  []cache.Request
	times     []int64
	// open is how many more draws the last request may have made.
	open int
}

// misplaced says why the draw cannot come next, or nothing if it can.
func (b *drawBatch) misplaced(draw *drawLine) string {
	switch {
	case draw.Number != b.last+1:
		return fmt.Sprintf("stands where draw %d should: a draw was dropped, added or moved", b.last+1)
	case draw.Count > 0:
		return ""
	case b.open == 0:
		return "belongs to no request"
	}
	if before := b.lines[len(b.lines)-1]; draw.Player != before.Player || draw.Level != before.Level || !draw.At.Equal(before.At) {
		return "differs in player, level or time from the rest of its request"
	}
	return ""
}

func (b *drawBatch) add(number int, draw *drawLine) {
	if len(b.lines) == 0 {
		b.firstLine = number
	}
	if draw.Count > 0 {
		b.requests = append(b.requests, cache.Request{Player: draw.Player, Level: draw.Level, Count: draw.Count})
		b.times, b.open = append(b.times, draw.At.UnixMilli()), draw.Count
	}
	b.lines, b.last, b.open = append(b.lines, draw), draw.Number, b.open-1
}

// dropUnfinished forgets the last request, if more of its draws might have followed.
func (b *drawBatch) dropUnfinished() {
	if last := len(b.requests) - 1; b.open > 0 {
		b.lines = b.lines[:len(b.lines)-(b.requests[last].Count-b.open)]
		b.requests, b.times, b.open = b.requests[:last], b.times[:last], 0
	}
}

// run reruns the requests, and fails at the first draw that comes out otherwise than the file says.
func (b *drawBatch) run(ctx context.Context, box *sandbox.Sandbox) error {
	if len(b.requests) == 0 {
		return nil
	}
	results, err := box.Rerun(ctx, b.requests, b.times)
	next := 0
	disagree := func(index int, format string, args ...any) error {
		return failure(b.firstLine+index, "%s does not follow: %s", b.lines[index], fmt.Sprintf(format, args...))
	}
	for _, result := range results {
		if result.Refused != "" {
			return disagree(next, "the rules refuse it (%s)", result.Refused)
		}
		for i, prize := range result.Prizes {
			if i > 0 && !b.continues(next) {
				return disagree(next-1, "its request made %s, and the file has %d", lottery.Counted(len(result.Prizes), "draw"), i)
			}
			if draw := b.lines[next]; draw.Prize != prize || (draw.Outcome == win) != (prize != "") {
				return disagree(next, "the file says %s, and the rules give %s", outcomeOf(draw.Outcome, draw.Prize), outcomeOf(outcomeFor(prize), prize))
			}
			next++
		}
		if b.continues(next) {
			return disagree(next, "its request stopped before it")
		}
	}
	if errors.Is(err, sandbox.ErrNoMoments) {
		return disagree(min(next, len(b.lines)-1), "%v", err)
	}
	*b = drawBatch{last: b.last, lines: b.lines[:0], requests: b.requests[:0], times: b.times[:0]}
	return err
}

// continues reports whether the line at that index is a further draw of the request before it.
func (b *drawBatch) continues(index int) bool {
	return index < len(b.lines) && b.lines[index].Count == 0
}

func outcomeFor(prize string) string {
	if prize == "" {
		return lose
	}
	return win
}

func outcomeOf(outcome, prize string) string {
	if prize == "" {
		return outcome
	}
	return fmt.Sprintf("%s %.64q", outcome, prize)
}

// grantBatch holds consecutive grants of one time that wait for the script.
type grantBatch struct {
	firstLine int
	orders    []lottery.Granted
}

func (b *grantBatch) add(number int, grant *grantLine) {
	if len(b.orders) == 0 {
		b.firstLine = number
	}
	b.orders = append(b.orders, grant.Granted)
}

func (b *grantBatch) run(ctx context.Context, box *sandbox.Sandbox, at time.Time) error {
	if len(b.orders) == 0 {
		return nil
	}
	results, err := box.Grant(ctx, at, b.orders)
	if err != nil {
		return err
	}
	for i := range b.orders {
		if i >= len(results) || results[i].Verdict != lottery.GrantDone {
			return failure(b.firstLine+i, "the grant does not follow: the rules refuse it")
		}
	}
	b.orders = b.orders[:0]
	return nil
}
