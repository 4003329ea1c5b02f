package lottery

import (
	"cmp"
	"regexp"
	"slices"
	"time"
)

var idPattern = regexp.MustCompile(`^[a-z0-9_-]+$`)

// ValidID reports whether id may name a tenant, a campaign or a prize.
func ValidID(id string) bool { return len(id) <= MaxIDLength && idPattern.MatchString(id) }

// CheckID records a fault unless id is a [ValidID].
func (f *Faults) CheckID(field, id string) {
	const advice = "use up to %d lower-case letters, digits, - and _"
	switch {
	case id == "":
		f.Addf(field, "is required; "+advice, MaxIDLength)
	case !ValidID(id):
		f.Addf(field, "%.70q is not an id; "+advice, id, MaxIDLength)
	}
}

// Validate returns an [Invalid] error that lists every field at fault, or nil.
func (d Definition) Validate() error { return Faulty(Invalid, d.faults()...) }

// validation is one pass over a definition.
type validation struct {
	Definition
	Faults
}

func (d Definition) faults() Faults {
	v := validation{Definition: d}
	v.CheckID("id", d.ID)
	v.line("title", d.Title, MaxTitleLength)
	if !v.knownMode() {
		v.Addf("mode", "must be moments, first_come or weighted")
	}
	v.times()
	v.levels()
	v.prizes()
	v.odds()
	v.pacing()
	v.page()
	return v.Faults
}

// knownMode gates the checks that depend on the mode, which would only mislead without one.
func (v *validation) knownMode() bool {
	return v.Mode == Moments || v.Mode == FirstCome || v.Mode == Weighted
}

func (v *validation) onlyIn(mode Mode, field string) {
	if v.knownMode() && v.Mode != mode {
		v.Addf(field, "applies only in mode %s; remove it, or change the mode", mode)
	}
}

func (v *validation) times() {
	if _, ok := loadZone(v.TimeZone); !ok && v.TimeZone != "" {
		v.Addf("time_zone", "%.70q is not a time zone; use an IANA name, like Asia/Shanghai or UTC", v.TimeZone)
	}
	v.year("starts_at", v.StartsAt)
	v.year("ends_at", v.EndsAt)
	v.duration("duration", v.Duration)
	switch hasEnd := !v.EndsAt.IsZero(); {
	case hasEnd && v.Duration != 0:
		v.Addf("duration", "ends_at is also given; keep one of them")
	case !hasEnd && v.Duration == 0 && v.Mode == Moments:
		v.Addf("ends_at", "mode moments spreads its prizes up to an end; give ends_at or duration")
	case hasEnd && !v.EndsAt.After(v.StartsAt):
		v.Addf("ends_at", "must be after the start, %s", v.StartsAt.In(v.Location()).Format(time.RFC3339))
	case v.Duration != 0 && !v.StartsAt.IsZero():
		v.year("duration", v.StartsAt.Add(time.Duration(v.Duration)))
	}
}

func (v *validation) year(field string, at time.Time) {
	if at = at.UTC(); !at.IsZero() && (at.Year() < MinYear || at.Year() > MaxYear) {
		v.Addf(field, "%s", yearAdvice(at))
	}
}

func (v *validation) duration(field string, length Duration) {
	if length < 0 || length > MaxDuration {
		v.Addf(field, "%v is out of range; use at most %v", length, MaxDuration)
	}
}

func (v *validation) needsZone(field string) {
	if v.TimeZone == "" {
		v.Addf(field, "follows the campaign's clock; set time_zone, like Asia/Shanghai or UTC")
	}
}

func (v *validation) levels() {
	if !v.listed("levels", len(v.Levels), MaxLevels, "{level: default, max_draws: 3, max_wins: 1}") {
		return
	}
	seen := make(map[string]bool)
	for i, level := range v.Levels {
		field := itemField("levels", i)
		if level.Level == "" {
			v.Addf(field+".level", "is required; name the level, or use default")
		}
		v.line(field+".level", level.Level, MaxIDLength)
		v.unique(field+".level", level.Level, seen)
		v.limit(field+".max_draws", level.MaxDraws)
		v.limit(field+".max_wins", level.MaxWins)
		v.percent(field+".win_rate", level.WinRate)
		if level.Cooldown != nil {
			v.duration(field+".cooldown", *level.Cooldown)
		}
		v.periods(field+".periods", level.Periods)
	}
}

func (v *validation) periods(list string, periods []Period) {
	if len(periods) > 0 {
		v.needsZone(list)
	}
	seen := make(map[string]bool)
	for i, period := range periods {
		field := itemField(list, i)
		if slices.Contains(everyPer, period.Per) {
			v.unique(field+".per", string(period.Per), seen)
		} else {
			v.Addf(field+".per", "must be day, week or month")
		}
		v.limit(field+".max_draws", period.MaxDraws)
		v.limit(field+".max_wins", period.MaxWins)
	}
}

func (v *validation) page() {
	page := *cmp.Or(v.Page, &Page{})
	if !slices.Contains([]string{"", "wheel", "scratch", "box"}, page.Game) {
		v.Addf("page.game", "must be wheel, scratch or box")
	}
	v.color("page.color", page.Color)
	v.color("page.background", page.Background)
	v.text("page.rules", page.Rules, MaxRulesLength, "\t\r\n")
}
