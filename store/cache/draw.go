package cache

import (
	"context"
	"slices"
	"time"

	"tombola/lottery"
)

// MaxBatch is the most draws that one call should ask for: Redis serves nobody else meanwhile.
const MaxBatch = 1000

// These refusals are the script's own, and never reach a player as they are.
const (
	// AfterRefill and InNextCall mean that the request must be sent again: once the
	// buffers have been filled, or because the call had taken long enough.
	AfterRefill lottery.Code = "refill"
	InNextCall  lottery.Code = "next_call"
	// KeyReused means that the request's key has spent draws for another body.
	KeyReused lottery.Code = "key_reused"
)

// Answer is what the script decided for one request.
type Answer struct {
	// Refused is why the request spent nothing, and RetryAt when it might succeed.
	Refused lottery.Code
	RetryAt time.Time

	Replayed bool
	// First is the number of the first of the Count draws, and Won whether any of them got a prize.
	First               int64
	Count               int
	Won                 bool
	DrawsLeft, WinsLeft lottery.Limit
	// NextDrawAt is set if a period or a cooldown makes the player wait.
	NextDrawAt time.Time

	// Standing answers a request for no draws.
	Standing *lottery.Standing
}

// MustWait reports whether the request is undecided, and must be sent again.
func (a Answer) MustWait() bool { return a.Refused == AfterRefill || a.Refused == InNextCall }

// Drawn is the outcome of a batch.
type Drawn struct {
	Receipt
	// Answers has one element per request.
	Answers []Answer
	// Tickets is whether the campaign is a raffle.
	Tickets bool
	// NeedsRefill is whether a buffer is free.
	NeedsRefill bool
	// WasLong is whether the call took longer than a full batch of plain draws.
	WasLong bool
}

// Draw runs a batch of requests in one atomic call.
func (c *Cache) Draw(ctx context.Context, call Call, requests []Request) (Drawn, error) {
	return c.draw(ctx, call, requests, c.packRequests(requests))
}

// Rerun is [Cache.Draw] for requests that each have a time of their own, in Unix
// milliseconds, all in one day of the campaign's calendar. Their keys are not remembered.
func (c *Cache) Rerun(ctx context.Context, call Call, requests []Request, times []int64) (Drawn, error) {
	call.Clock = time.UnixMilli(times[0])
	return c.draw(ctx, call, requests, append(c.packRequests(requests), packTimes(times)))
}

// Standing tells where one player stands, or returns nil if their level may not play.
func (c *Cache) Standing(ctx context.Context, call Call, player lottery.Digest, level string) (Receipt, *lottery.Standing, error) {
	drawn, err := c.Draw(ctx, call, []Request{{Player: player, Level: level}})
	if err != nil {
		return drawn.Receipt, nil, err
	}
	return drawn.Receipt, drawn.Answers[0].Standing, nil
}

func (c *Cache) draw(ctx context.Context, call Call, requests []Request, args []string) (Drawn, error) {
	script, tickets := c.drawScripts.of(call.Ref)
	receipt, result, err := c.journaled(ctx, script, call, args...)
	for c.drawScripts.learnFrom(call.Ref, err) {
		script, tickets = c.drawScripts.of(call.Ref)
		receipt, result, err = c.journaled(ctx, script, call, args...)
	}
	if err != nil {
		return Drawn{}, err
	}

	v := valuesOf(result)
	drawn := Drawn{Receipt: receipt, Tickets: tickets, NeedsRefill: v.bool(), WasLong: v.bool()}
	drawsLeft, winsLeft := packed(v.text()), packed(v.text())
	drawn.Answers = v.exceptions(len(requests))
	for range v.length() / 2 {
		if answer, at := &drawn.Answers[v.int()-1], instant(v.int()); answer.Refused == "" {
			answer.NextDrawAt = at
		}
	}
	v.length() // of the standings, which follow
	var spent []lottery.Spent
	if receipt.Entry != nil {
		spent = receipt.Entry.Spent
	}
	for i := range drawn.Answers {
		answer := &drawn.Answers[i]
		draws, wins := Limit(drawsLeft.double()), Limit(winsLeft.double())
		if answer.Refused != "" {
			continue
		}
		answer.DrawsLeft, answer.WinsLeft = draws, wins
		if requests[i].Count == 0 {
			answer.Standing = v.standing(answer)
			answer.Standing.InRaffle = tickets
		} else if !answer.Replayed {
			answer.First, answer.Count = receipt.Entry.Draws-int64(len(spent))+1, drawsOfFirstRequest(spent)
			answer.Won = slices.ContainsFunc(spent[:answer.Count], func(draw lottery.Spent) bool { return draw.Slot != 0 })
			spent = spent[answer.Count:]
		}
	}
	return drawn, v.err
}

func drawsOfFirstRequest(spent []lottery.Spent) int {
	n := 1
	for n < len(spent) && spent[n].Asked == 0 {
		n++
	}
	return n
}

// exceptions returns an answer for each of n requests. That of a request which made all its draws is empty.
func (v *values) exceptions(n int) []Answer {
	const fields, gotAPrize = 4, 128
	answers := make([]Answer, n)
	for range v.length() / fields {
		answer, reason, first, second := &answers[v.int()-1], v.text(), v.int(), v.int()
		switch code := lottery.Code(reason); code {
		case "stopped":
			answer.Count = int(first)
		case "replayed":
			*answer = Answer{Replayed: true, First: first, Count: int(second % gotAPrize), Won: second >= gotAPrize}
		case KeyReused:
			answer.Refused = code
		default:
			answer.Refused, answer.RetryAt = code, instant(first)
		}
	}
	return answers
}

func (v *values) standing(answer *Answer) *lottery.Standing {
	const pityFields = 3
	standing := &lottery.Standing{
		Level: v.text(), Draws: v.int(), Wins: v.int(), Granted: v.int(),
		DrawsLeft: answer.DrawsLeft, WinsLeft: answer.WinsLeft, NextDrawAt: answer.NextDrawAt,
	}
	for range v.length() / pityFields {
		standing.Pity = append(standing.Pity, lottery.PityProgress{Prize: v.text(), Pity: v.int(), Draws: v.int()})
	}
	return standing
}
