package cache

import (
	"context"
	"encoding/binary"
	"strings"
	"time"

	"tombola/lottery"
)

var drawScript, standingScript = script("draw"), script("standing")

// MaxBatch is the most draws that one call should ask for: Redis serves nobody else meanwhile.
const MaxBatch = 1000

// Wait is the refusal of a draw that needs a refill first. It never reaches a player.
const Wait lottery.Code = "wait"

// CodeStatus is what the ledger knows of a request's entry code.
type CodeStatus uint8

// The statuses of an entry code.
const (
	NoCode CodeStatus = iota
	UnknownCode
	KnownCode
)

// Request is a [lottery.Request] as the script knows it.
type Request struct {
	Player lottery.Digest
	// PlayerID only passes through, to the ledger.
	PlayerID   string
	Level      string
	Key        lottery.Digest
	Count      int
	CodeStatus CodeStatus
	Code       lottery.Digest
}

// Answer is the script's word on one request.
type Answer struct {
	// Refused is why the request spent nothing, and RetryAt when it might succeed.
	Refused lottery.Code
	RetryAt time.Time

	Replayed bool
	// First is the number of the first of the Count draws, and Won whether any of them won.
	First               int64
	Count               int
	Won                 bool
	DrawsLeft, WinsLeft lottery.Limit
}

// Drawn is the outcome of a batch.
type Drawn struct {
	Receipt
	// Answers has one element per request.
	Answers []Answer
	// Hungry is whether a buffer wants a refill.
	Hungry bool
}

const (
	digestSize = len(lottery.Digest{})
	keySize    = 8
	// requestSize leaves out the player: all players come first, for the script to read with one call.
	requestSize  = keySize + 4
	wonSomething = 128
)

// Draw runs a batch of requests in one atomic call.
func (c *Cache) Draw(ctx context.Context, call Call, requests []Request) (Drawn, error) {
	return c.draw(ctx, call, len(requests), packRequests(requests))
}

// Rerun is [Cache.Draw] for requests that each have a time of their own, in Unix
// milliseconds, all in one day of the campaign's calendar. Their keys are not remembered.
func (c *Cache) Rerun(ctx context.Context, call Call, requests []Request, times []int64) (Drawn, error) {
	call.Clock = time.UnixMilli(times[0])
	return c.draw(ctx, call, len(requests), append(packRequests(requests), packTimes(times)))
}

func (c *Cache) draw(ctx context.Context, call Call, requests int, args []string) (Drawn, error) {
	receipt, result, err := c.journaled(ctx, drawScript, call, args...)
	if err != nil {
		return Drawn{}, err
	}
	var read reader
	parts := read.list(result, 3)
	drawn := Drawn{Receipt: receipt, Answers: make([]Answer, requests), Hungry: read.int(parts[2]) == 1}
	for answers := packed(read.text(parts[0])); answers != ""; {
		index, answer := readAnswer(&answers)
		drawn.Answers[index] = answer
	}
	for rest := read.list(parts[1], 0); len(rest) >= 3; rest = rest[3:] {
		drawn.Answers[read.int(rest[0])] = Answer{Refused: lottery.Code(read.text(rest[1])), RetryAt: instant(read.int(rest[2]))}
	}
	return drawn, read.err
}

func packRequests(requests []Request) []string {
	var (
		blob    = make([]byte, len(requests)*digestSize, len(requests)*(digestSize+requestSize))
		players = make([]string, len(requests))
		levels  []string
		indexOf = map[string]uint16{}
		codes   []byte
	)
	for i := range requests {
		request := &requests[i]
		level, listed := indexOf[request.Level]
		if !listed {
			level = uint16(len(levels))
			levels, indexOf[request.Level] = append(levels, request.Level), level
		}
		copy(blob[i*digestSize:], request.Player[:])
		blob = append(blob, request.Key[:keySize]...)
		blob = append(binary.BigEndian.AppendUint16(blob, level), byte(request.Count), byte(request.CodeStatus))
		players[i] = request.PlayerID

		if request.CodeStatus == KnownCode {
			if codes == nil {
				codes = make([]byte, len(requests)*len(request.Code))
			}
			copy(codes[i*len(request.Code):], request.Code[:])
		}
	}
	// Neither a level nor a player's id may hold a line break.
	return []string{string(blob), strings.Join(levels, "\n"), strings.Join(players, "\n"), string(codes)}
}

func readRequest(requests string, index int) lottery.Spent {
	batch := len(requests) / (digestSize + requestSize)
	player, request := packed(requests[index*digestSize:]), packed(requests[batch*digestSize+index*requestSize+keySize:])
	return lottery.Spent{Player: player.digest(), Level: uint16(request.uint(2)), Asked: uint8(request.uint(1))}
}

func readAnswer(answers *packed) (index int, answer Answer) {
	index = int(answers.uint(2))
	answer.Replayed, answer.First = answers.uint(1) == 1, answers.uint(6)
	summary := int(answers.uint(1))
	answer.Count, answer.Won = summary%wonSomething, summary >= wonSomething
	answer.DrawsLeft, answer.WinsLeft = limit(answers.uint(4)), limit(answers.uint(4))
	return index, answer
}

// Standing tells where a player stands, or returns nil if their level may not play.
func (c *Cache) Standing(ctx context.Context, call Call, player lottery.Digest, level string) (Receipt, *lottery.Standing, error) {
	receipt, result, err := c.journaled(ctx, standingScript, call, string(player[:]), level)
	if err != nil {
		return receipt, nil, err
	}
	counts, err := result.AsIntSlice()
	if err != nil || len(counts) == 0 {
		return receipt, nil, err
	}
	return receipt, &lottery.Standing{
		Draws: counts[0], Wins: counts[1], DrawsLeft: limit(counts[2]), WinsLeft: limit(counts[3]),
		Granted: counts[4], NextDrawAt: instant(counts[5]),
	}, nil
}
