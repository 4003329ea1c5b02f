package lottery

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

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
