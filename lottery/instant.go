package lottery

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // A container may have no zone files.
)

var (
	// Upper-case initials keep out the host's own files, such as "localtime".
	zonePattern = regexp.MustCompile(`^[A-Z][\w+-]{0,30}(/[A-Z][\w+-]{0,30}){0,2}$`)
	loadedZones sync.Map // name → *time.Location
)

func loadZone(name string) (*time.Location, bool) {
	if zone, ok := loadedZones.Load(name); ok {
		return zone.(*time.Location), true
	}
	if name == "Local" || !zonePattern.MatchString(name) {
		return nil, false
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return nil, false
	}
	loadedZones.Store(name, zone)
	return zone, true
}

// dateLayouts holds no layout that could mistake the day for the month.
var dateLayouts = []string{
	"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2006年1月2日",
	"2 Jan 2006", "2 January 2006", "2-Jan-2006",
	"Jan 2, 2006", "January 2, 2006", "Jan 2 2006", "January 2 2006",
}

var clockPattern = regexp.MustCompile(`(?i)(?:T|,? +)` +
	`([01]?\d|2[0-4]):([0-5]\d)(?::([0-5]\d)(?:[.,](\d{1,9}))?)? *([ap]m)? *` +
	`(Z|UTC|GMT|(?:UTC|GMT)?([+-])([01]?\d)(?::?([0-5]\d))?)?$`)

// writtenTime is a time as people write it, before a zone makes it an instant.
type writtenTime struct {
	wall     time.Time // the reading of the clock, held as if in UTC
	dateOnly bool
	offset   *time.Duration
}

// ParseTime reads a time as a definition's starts_at is read, and returns it in
// UTC to the millisecond. A time without an offset is read in zone, and refused
// if zone is nil. A bare date is the start of that day.
func ParseTime(text string, zone *time.Location) (time.Time, error) {
	return parseInstant(text, zone, false)
}

// parseInstant is [ParseTime], where a bare date may stand for the end of its day.
func parseInstant(text string, zone *time.Location, isEnd bool) (time.Time, error) {
	written, ok := readWrittenTime(text)
	switch {
	case !ok:
		return time.Time{}, Errorf(Invalid, "%.40q is not a clear date and time; write it year first, like 2027-03-01T09:00:00+08:00", text)
	case written.wall.Year() < MinYear:
		return time.Time{}, Errorf(Invalid, "%s", yearAdvice(written.wall))
	case written.offset != nil:
		return written.wall.Add(-*written.offset), nil
	case zone == nil:
		return time.Time{}, Errorf(Invalid, "%q has no offset; write it like 2027-03-01T09:00:00+08:00, or set time_zone", text)
	}
	if written.dateOnly && isEnd {
		written.wall = written.wall.AddDate(0, 0, 1)
	}
	first, count := instantsShowing(written.wall, zone)
	switch {
	case count == 1 || written.dateOnly:
		return first, nil
	case count == 0:
		return time.Time{}, Errorf(Invalid, "%q is ambiguous: the clocks of %s skip it; add an offset, or choose another time", text, zone)
	default:
		return time.Time{}, Errorf(Invalid, "%q is ambiguous: the clocks of %s show it twice; add an offset, like %s",
			text, zone, first.In(zone).Format(time.RFC3339))
	}
}

func yearAdvice(at time.Time) string {
	return fmt.Sprintf("the year %d is out of range; use %d to %d", at.Year(), MinYear, MaxYear)
}

func readWrittenTime(text string) (writtenTime, bool) {
	const longest = 64
	if len(text) > longest {
		return writtenTime{}, false
	}
	clock := clockPattern.FindStringSubmatch(text)
	if clock == nil {
		date, ok := readDate(text)
		return writtenTime{wall: date, dateOnly: true}, ok
	}
	date, dateOK := readDate(strings.TrimSuffix(text, clock[0]))
	sinceMidnight, clockOK := readClock(clock[1], clock[2], clock[3], clock[4], strings.ToLower(clock[5]))
	written := writtenTime{wall: date.Add(sinceMidnight)}
	if clock[6] != "" {
		offset := time.Duration(matchedInt(clock[8])*60+matchedInt(clock[9])) * time.Minute
		if clock[7] == "-" {
			offset = -offset
		}
		written.offset = &offset
	}
	return written, dateOK && clockOK
}

func readDate(text string) (time.Time, bool) {
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, text); err == nil {
			return date, true
		}
	}
	return time.Time{}, false
}

func readClock(hours, minutes, seconds, fraction, half string) (time.Duration, bool) {
	hour := matchedInt(hours)
	if half != "" {
		if hour < 1 || hour > 12 {
			return 0, false
		}
		hour %= 12
		if half == "pm" {
			hour += 12
		}
	}
	sinceMidnight := time.Duration(hour*3600+matchedInt(minutes)*60+matchedInt(seconds))*time.Second +
		time.Duration(matchedInt((fraction + "000")[:3]))*time.Millisecond
	return sinceMidnight, sinceMidnight <= 24*time.Hour
}

// instantsShowing counts the instants at which the zone's clocks show wall, and
// returns the first. If they skip it, that is the instant at which they jump.
func instantsShowing(wall time.Time, zone *time.Location) (first time.Time, count int) {
	offsetAt := func(at time.Time) time.Duration {
		_, seconds := at.In(zone).Zone()
		return time.Duration(seconds) * time.Second
	}
	before, after := offsetAt(wall.AddDate(0, 0, -1)), offsetAt(wall.AddDate(0, 0, 1))
	early, late := wall.Add(-before), wall.Add(-after)
	earlyShows, lateShows := offsetAt(early) == before, offsetAt(late) == after
	switch {
	case earlyShows && lateShows && before != after:
		return early, 2
	case earlyShows:
		return early, 1
	case lateShows:
		return late, 1
	}
	jump, _ := early.In(zone).ZoneBounds()
	return jump.UTC(), 0
}
