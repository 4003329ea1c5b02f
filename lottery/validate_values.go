package lottery

import (
	"net/url"
	"reflect"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"tombola/lottery/schema"
)

// fields checks what follows from the declaration of each field that an object
// gives: the range of its type, and its mode and needs tags.
func (v *validation) fields(path string, object any) {
	values := reflect.ValueOf(object)
	for _, declared := range schema.Fields(values.Type()) {
		value := declared.Of(values)
		if value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0 {
			continue
		}
		field := schema.Path(path, declared.Name)
		if mode := declared.Tag.Get("mode"); mode != "" {
			v.onlyIn(Mode(mode), field)
		}
		if declared.Tag.Get("needs") == "time_zone" {
			v.needsZone(field)
		}
		if declared.Tag.Get("range") != "own" {
			v.inRange(field, reflect.Indirect(value).Interface())
		}
	}
}

func (v *validation) inRange(field string, value any) {
	switch value := value.(type) {
	case Limit:
		if value != Unlimited {
			v.count(field, int64(value), MaxLimit)
		}
	case int64:
		v.count(field, value, MaxLimit)
	case Percent:
		v.decimal(field, Decimal(value), Decimal(Certain))
	case Duration:
		if value < 0 || value > MaxDuration {
			v.faults.Add(field, "too_long_a_time", "%v is out of range; use at most %v", value, MaxDuration)
		}
	}
}

// listed checks the length of a required list, and reports whether its items are worth checking.
func (v *validation) listed(field string, length, most int, example string) bool {
	switch {
	case length == 0:
		v.faults.Add(field, "list_empty", "is required; list at least one, like %s", example)
	case length > most:
		v.faults.Add(field, "too_many", "has %d items; use at most %d", length, most)
	}
	return length <= most
}

func (v *validation) unique(field, key string, seen map[string]bool) {
	if key != "" && seen[key] {
		v.faults.Add(field, "listed_twice", "%.70q is listed twice; keep one, or rename the other", key)
	}
	seen[key] = true
}

func (v *validation) count(field string, count int64, most Limit) {
	if count < 0 || count > int64(most) {
		v.faults.Add(field, "out_of_range", "%d is out of range; use 0 to %v", count, most)
	}
}

// decimal reports whether the number is in range.
func (v *validation) decimal(field string, number, most Decimal) bool {
	inRange := 0 <= number && number <= most
	if !inRange {
		v.faults.Add(field, "out_of_range", "%v is out of range; use 0 to %v", number, most)
	}
	return inRange
}

func (v *validation) line(field, text string, most int) { v.text(field, text, most, "") }

// text refuses every control character that is not among allowed.
func (v *validation) text(field, text string, most int, allowed string) {
	forbidden := func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune(allowed, r) }
	switch length := utf8.RuneCountInString(text); {
	case length > most:
		v.faults.Add(field, "too_long", "has %d characters; use at most %d", length, most)
	case strings.ContainsRune(text, utf8.RuneError):
		v.faults.Add(field, "garbled", "holds a garbled character; type it again, and save as UTF-8")
	case strings.ContainsFunc(text, forbidden):
		r, _ := utf8.DecodeRuneInString(text[strings.IndexFunc(text, forbidden):])
		v.faults.Add(field, "garbled", "holds the control character %q; remove it", r)
	}
}

var colorPattern = regexp.MustCompile(`^#[[:xdigit:]]{6}$`)

func (v *validation) color(field, color string) {
	if color != "" && !colorPattern.MatchString(color) {
		v.faults.Add(field, "not_colour", `%.40q is not a colour; write it like "#d4380d"`, color)
	}
}

func (v *validation) link(field, address string) {
	if address == "" {
		return
	}
	if parsed, err := url.Parse(address); err != nil || parsed.Scheme != "https" || parsed.Hostname() == "" || parsed.User != nil {
		v.faults.Add(field, "not_https", "must be an https URL without a password, like https://example.com/prize")
		return
	}
	v.line(field, address, MaxURLLength)
}
