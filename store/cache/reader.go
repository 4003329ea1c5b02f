package cache

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/redis/rueidis"

	"tombola/lottery"
)

// reader takes a reply apart and keeps the first error, so that its user checks once.
type reader struct{ err error }

func (r *reader) fail(err error) {
	if r.err == nil && err != nil {
		r.err = fmt.Errorf("read a script's reply: %w", err)
	}
}

// list returns the message's elements, of which there are at least atLeast.
func (r *reader) list(message rueidis.RedisMessage, atLeast int) []rueidis.RedisMessage {
	elements, err := message.ToArray()
	r.fail(err)
	if len(elements) < atLeast {
		r.fail(fmt.Errorf("%d elements, not %d", len(elements), atLeast))
		return make([]rueidis.RedisMessage, atLeast)
	}
	return elements
}

func (r *reader) int(message rueidis.RedisMessage) int64 {
	n, err := message.AsInt64()
	r.fail(err)
	return n
}

func (r *reader) text(message rueidis.RedisMessage) string {
	text, err := message.ToString()
	r.fail(err)
	return text
}

func (r *reader) fields(message rueidis.RedisMessage) map[string]string {
	fields, err := message.AsStrMap()
	r.fail(err)
	return fields
}

func (r *reader) number(text string) int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	r.fail(err)
	return n
}

func (r *reader) json(text string, into any) { r.fail(json.Unmarshal([]byte(text), into)) }

// packed reads what Lua's struct library wrote, big-endian.
type packed string

func (p *packed) take(size int) string {
	taken := (*p)[:size]
	*p = (*p)[size:]
	return string(taken)
}

func (p *packed) uint(size int) int64 {
	var n int64
	for _, b := range []byte(p.take(size)) {
		n = n<<8 | int64(b)
	}
	return n
}

// double reads a whole number that was packed as a little-endian double.
func (p *packed) double() int64 {
	return int64(math.Float64frombits(binary.LittleEndian.Uint64([]byte(p.take(8)))))
}

// appendUint is the reverse of [packed.uint].
func appendUint(blob []byte, n int64, size int) []byte {
	for shift := 8 * (size - 1); shift >= 0; shift -= 8 {
		blob = append(blob, byte(n>>shift))
	}
	return blob
}

func (p *packed) digest() (digest lottery.Digest) {
	copy(digest[:], p.take(len(digest)))
	return digest
}

// Limit reads a limit of the rules, or what is left of one. The scripts count down from [never]
// where there is no limit, so any number near that means unlimited.
func Limit(n int64) lottery.Limit {
	if n > never/2 {
		return lottery.Unlimited
	}
	return lottery.Limit(n)
}

// instant reads a time in which 0 stands for none.
func instant(ms int64) time.Time {
	if ms == 0 {
		return time.Time{}
	}
	return time.UnixMilli(ms).UTC()
}
