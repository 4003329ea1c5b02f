package lottery

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Import is one file of voucher codes or listed moments.
type Import struct {
	ID    int64
	Prize string
	At    time.Time
	// Count is what the file added, and Duplicates the codes that it repeated.
	Count, Duplicates int64

	// Version is the only version of the campaign that can make it live, or that did.
	Version int64
	Live    bool
	// Units is the prize's units that its first codes stand for. Its other codes were withdrawn.
	Units Units
}

// Len returns the number of units in the range.
func (u Units) Len() int64 { return u.Last - u.First + 1 }

// Awarded returns how many of the import's codes have been won, given its prize's stock.
func (i *Import) Awarded(stock Stock) int64 {
	return min(max(stock.Issued-i.Units.First+1, 0), i.Units.Len())
}

// ListHash commits to a sorted list of moments, in Unix milliseconds: the hex
// SHA-256 of the seed, then of each moment in decimal with a newline. The seed
// keeps a short list from being guessed.
func ListHash(seed Seed, moments []int64) string {
	hash := sha256.New()
	hash.Write(seed[:])
	var line []byte
	for _, moment := range moments {
		line = append(strconv.AppendInt(line[:0], moment, 10), '\n')
		hash.Write(line)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// PlainEntryCode returns an entry code without what typing it may vary: case,
// spaces, hyphens and full-width forms. Stored digests depend on it.
func PlainEntryCode(typed string) string {
	const minus, longVowel = '−', 'ー' // what a Japanese keyboard's hyphen key gives
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '-' || r > unicode.MaxASCII && (r == minus || r == longVowel || unicode.In(r, unicode.Pd, unicode.Cf)) {
			return -1
		}
		return unicode.ToUpper(unicode.ToLower(r)) // by way of lower case, a Turkish İ is an I
	}, norm.NFKC.String(typed))
}
