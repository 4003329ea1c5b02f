package sheet

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"tombola/lottery"
	"tombola/lottery/datetime"
)

const dayFirst, monthFirst = "dmy", "mdy"

// MomentOptions are the options for a file of moments.
type MomentOptions struct {
	Options
	DateOrder string `query:"date_order" doc:"dmy or mdy, for dates such as 01/02/2027."`
	TimeZone  string `query:"time_zone" doc:"The zone of the times that have no offset, if it is not the campaign's."`
	Quantity  string `query:"quantity" doc:"The column that says how many units each row stands for."`
}

// A Target is the prize that a file of moments is for.
type Target struct {
	// Zone is the campaign's, or nil if it has none.
	Zone *time.Location
	// Names holds the prize's id and name, and Others those of the campaign's other prizes.
	Names, Others []string
}

// ReadMoments returns the moments in a file, in Unix milliseconds: at least one,
// in the file's order and with any repeats.
func ReadMoments(file File, options MomentOptions, target Target) ([]int64, Report, error) {
	m := momentReader{MomentOptions: options, Target: target}
	m.DateOrder = strings.ToLower(trim(m.DateOrder))
	if err := checkOption("date_order", m.DateOrder, dayFirst, monthFirst); err != nil {
		return nil, Report{}, err
	}
	if options.TimeZone != "" {
		var ok bool
		if m.Zone, ok = lottery.LoadZone(options.TimeZone); !ok {
			return nil, Report{}, lottery.NewError(lottery.Invalid, "not_zone",
				"time_zone: %q is not known; use a name such as UTC or Europe/London", shorten(options.TimeZone))
		}
	}
	var report Report
	if err := read(file, options.Options, &report, hasDate, m.read); err != nil {
		return nil, Report{}, err
	}
	return m.moments, report, nil
}

type momentReader struct {
	MomentOptions
	Target
	*table
	// parts holds the columns whose texts together spell a moment.
	parts   []int
	moments []int64
	// local is set if the latest moment had no offset of its own.
	local bool
}

func (m *momentReader) read(t *table) (err error) {
	m.table = t
	if m.parts, err = t.findMoments(); err != nil {
		return err
	}
	t.report.Column = t.labels(m.parts)
	quantity, err := t.choose("quantity", m.Quantity, nil)
	if err != nil {
		return err
	}
	zoneAbove := m.zoneAbove()
	return t.eachCounted(m.parts, quantity, m.watch, func(r row, n int64) error {
		at, err := m.moment(r)
		if m.local && zoneAbove != nil {
			return zoneAbove
		} else if err := cmp.Or(err, t.count(r, at.In(cmp.Or(m.Zone, time.UTC)).Format(time.RFC3339Nano), n)); err != nil {
			return err
		}
		for range n {
			m.moments = append(m.moments, at.UnixMilli())
		}
		return nil
	})
}

// zoneName matches an offset, an abbreviation, an IANA name, or a place in brackets.
var zoneName = regexp.MustCompile(`(?:^|[^\pL])(?i:UTC|GMT)(?:[+-][\d:]+)?(?:$|[^\pL])|^[+-]\d\d:?\d\d$|北京时间|` +
	`\b(?:[ECMP][SD]?T|[CEW]ES?T|[BIJK]ST|SGT|HKT|AE[SD]T|MSK|Eastern|Pacific)\b|` +
	`\b(?:Africa|America|Asia|Australia|Europe|Pacific|US)/[\w/]+|\(\p{Lu}\p{Ll}+(?: \pL+)?\)$`)

// zoneAbove returns a question if a title or the header names another zone, and no option answers it.
func (m *momentReader) zoneAbove() error {
	for _, r := range m.head[:m.linesUpTo(m.header.Line)] {
		text := r.String()
		if r.Line == m.header.Line && len(r.filled()) > 1 {
			text = r.join(m.parts, " ")
		}
		note := strings.Trim(zoneName.FindString(text), " ()[]_,")
		if note != "" && m.TimeZone == "" && (m.Zone == nil || note != m.Zone.String()) {
			return m.ask(AboutZone, r, note, "may be the zone of the times below it", m.zoneChoices(note)...)
		}
	}
	return nil
}

// watch asks about a column of zones or of prizes.
func (m *momentReader) watch(r, above row, column int) error {
	text, header := r.at(column), m.header.at(column)
	isText := func(name string) bool { return strings.EqualFold(name, text) }
	switch {
	case text == "", slices.ContainsFunc(m.Names, isText):
	case m.local && (namesZone(header) || zoneName.FindString(text) == text) && text != m.Zone.String():
		// One zone for the file answers a column that has no other.
		if m.TimeZone == "" || text != m.body()[0].at(column) {
			return m.askAboutColumn(AboutZone, r, column, "may be the zone of the time beside it", m.zoneChoices(text))
		}
	case slices.ContainsFunc(m.Others, isText), namesPrizes(header), above.at(column) != "" && m.changesGroup(r, above, column):
		return m.askAboutFilter(AboutPrize, r, column, "may be another prize than "+quote(cmp.Or(m.Names...)))
	}
	return nil
}

func (m *momentReader) zoneChoices(note string) []Choice {
	zones := []string{"UTC"}
	if _, ok := lottery.LoadZone(note); ok {
		zones[0] = note
	}
	if m.Zone != nil && m.Zone.String() != zones[0] {
		zones = append(zones, m.Zone.String())
	}
	return choicesOf("time_zone", zones...)
}

func (m *momentReader) moment(r row) (at time.Time, _ error) {
	text := spelling(r, m.parts)
	written, err := datetime.Parse(text)
	if err != nil || !written.HasDate || !written.HasClock {
		return at, m.refuse(r, cmp.Or(text, r.String()), notAMoment(cmp.Or(err, datetime.ErrSpelling)))
	}
	if written.YearLast && written.Day != written.Month {
		if m.DateOrder = m.dateOrder(); m.DateOrder == "" {
			return at, m.ask(AboutDateOrder, r, text, "could have the day or the month first", choicesOf("date_order", dayFirst, monthFirst)...)
		} else if m.DateOrder == monthFirst {
			written.Day, written.Month = written.Month, written.Day
		}
	}
	m.local = !written.HasOffset
	if at, err = written.In(m.Zone); errors.Is(err, datetime.ErrNoZone) {
		return at, m.ask(AboutZone, r, text, err.Error(), m.zoneChoices("")...)
	} else if err != nil {
		return at, m.refuse(r, text, notAMoment(err))
	}
	return at, nil
}

// notAMoment gives a phrase to an error of [datetime].
func notAMoment(err error) *lottery.Error {
	switch {
	case errors.Is(err, datetime.ErrSkipped):
		return lottery.NewError(lottery.Invalid, "moment_skipped", "%s", err)
	case errors.Is(err, datetime.ErrRepeated):
		return lottery.NewError(lottery.Invalid, "moment_repeated", "%s", err)
	}
	return lottery.NewError(lottery.Invalid, "not_moment", "%s", err)
}

// dateOrder returns the order that is known, or else that of the first date which
// can be read in one way only. A date in the other order then fails.
func (m *momentReader) dateOrder() string {
	if m.DateOrder != "" {
		return m.DateOrder
	}
	for r, err := range m.rows.filled {
		switch written, _ := datetime.Parse(spelling(r, m.parts)); {
		case err != nil, !written.YearLast || r.Line <= m.header.Line:
		case written.Day > 12:
			return dayFirst
		case written.Month > 12:
			return monthFirst
		}
	}
	return ""
}
