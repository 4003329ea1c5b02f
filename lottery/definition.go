package lottery

import (
	"encoding/json"
	"time"

	"tombola/lottery/schedule"
)

// Mode is the way a campaign hands out its units.
type Mode string

// The modes.
const (
	// Moments gives each unit a secret time; the first draw at or after it wins.
	Moments Mode = "moments"
	// FirstCome makes every unit due from the start, in shuffled order.
	FirstCome Mode = "first_come"
	// Weighted picks a prize or a miss by weight on each draw.
	Weighted Mode = "weighted"
	// Raffle makes each draw a ticket, and picks the winners after the end.
	Raffle Mode = "raffle"
)

// DefaultLevel names the level that fills the gaps of the others, and stands in
// for a level that is not listed.
const DefaultLevel = "default"

// Definition is a campaign as its admin describes it. Its JSON is hashed into
// published proofs, so a new field, here or in its parts, must be omitted when zero.
//
// A field's declaration is all that decoding, differences, merging, the API's
// document and the console's form need. Its type gives its range, and its tags say:
//
//	doc:"…"            what it means, for the API's document
//	mode:"weighted"    it is refused in any other mode
//	needs:"time_zone"  it follows the campaign's clock
//	range:"own"        its range is not its type's, and is checked by hand
//	input:"main"       the form always shows it; "prose" also gives it several lines, and "-" leaves it out
//	sample:"7d"        what the form shows while it is empty
type Definition struct {
	ID    string `json:"id,omitempty" doc:"In JSON the path gives it." input:"main" sample:"spring-2027"`
	Title string `json:"title,omitempty" input:"main"`
	Mode  Mode   `json:"mode" enum:"moments,first_come,weighted,raffle" input:"main"`

	Draft bool `json:"draft,omitempty" doc:"Hidden from all but its test links. Taking it out launches the campaign, for good."`

	StartsAt time.Time `json:"starts_at,omitzero" doc:"Omitted: when first saved, or a draft's launch." input:"main"`
	EndsAt   time.Time `json:"ends_at,omitzero" doc:"Exclusive." input:"main"`
	Duration Duration  `json:"duration,omitzero" doc:"Instead of ends_at." input:"-"`
	TimeZone string    `json:"time_zone,omitempty" doc:"IANA name. Days, weeks and months are counted in it." input:"main" sample:"Asia/Shanghai"`

	Levels     []Level  `json:"levels" input:"-"`
	Prizes     []Prize  `json:"prizes" input:"-"`
	MissWeight *Decimal `json:"miss_weight,omitempty" doc:"The weight of winning nothing." mode:"weighted" input:"main" sample:"90"`

	Pick        PickTime `json:"pick,omitempty" enum:"at_end,by_hand" doc:"Omitted: at_end." mode:"raffle" input:"main"`
	PublicValue string   `json:"public_value,omitempty" doc:"Says which value, unknown to anybody at the end, the pick waits for and mixes in." mode:"raffle"`

	EntryCodes       bool    `json:"entry_codes,omitempty" doc:"Each draw spends an imported, single-use code."`
	LoseAfterSellOut bool    `json:"lose_after_sell_out,omitempty" doc:"Draws after the sell-out lose instead of being refused."`
	Pacing           *Pacing `json:"pacing,omitempty" mode:"moments"`
	Page             *Page   `json:"page,omitempty" input:"-"`
}

// Level holds the limits of one kind of player. A nil field is inherited.
type Level struct {
	Level    string    `json:"level" input:"main" sample:"gold"`
	MaxDraws *Limit    `json:"max_draws,omitempty" input:"main"`
	MaxWins  *Limit    `json:"max_wins,omitempty" input:"main"`
	WinRate  *Percent  `json:"win_rate,omitempty" doc:"Percent of this level's draws that may win." input:"main" sample:"100"`
	Cooldown *Duration `json:"cooldown,omitempty" doc:"The least time between a player's draws." sample:"30s"`
	Periods  []Period  `json:"periods,omitempty" needs:"time_zone"`
}

// MarshalJSON writes win_rate as the plain number that it is documented to be,
// where a [Percent] alone would carry its sign.
func (l Level) MarshalJSON() ([]byte, error) {
	type plain Level
	return json.Marshal(struct {
		plain
		WinRate *Decimal `json:"win_rate,omitempty"`
	}{plain(l), (*Decimal)(l.WinRate)})
}

// Per is a calendar period. Weeks start on Monday.
type Per string

// The calendar periods.
const (
	PerDay   Per = "day"
	PerWeek  Per = "week"
	PerMonth Per = "month"
)

// Period limits a player within each day, week or month.
type Period struct {
	Per      Per    `json:"per" enum:"day,week,month" input:"-"`
	MaxDraws *Limit `json:"max_draws,omitempty"`
	MaxWins  *Limit `json:"max_wins,omitempty"`
}

// Prize is one kind of thing to win.
type Prize struct {
	ID    string `json:"id" input:"main" sample:"phone"`
	Name  string `json:"name" required:"false" doc:"Omitted: its id." input:"main"`
	Image string `json:"image,omitempty" doc:"An https URL of its picture." sample:"https://…"`

	Description string   `json:"description,omitempty" doc:"Shown to every player, as plain text."`
	URL         string   `json:"url,omitempty" doc:"An https URL that only its winners get." sample:"https://…"`
	SharedCode  string   `json:"shared_code,omitempty" doc:"One code that every winner gets, and nobody else sees." sample:"SPIN10"`
	Metadata    Metadata `json:"metadata,omitempty" doc:"Your own JSON, given back in its winners' answers, webhooks and exports." sample:"{\"points\": 10}"`

	Total  *Limit `json:"total,omitempty" range:"own" input:"main" sample:"100"`
	Codes  bool   `json:"codes,omitempty" doc:"The stock is the voucher codes imported."`
	Listed bool   `json:"listed,omitempty" doc:"The stock is the operator's own list of moments." mode:"moments"`

	Weight *Decimal `json:"weight,omitempty" mode:"weighted" input:"main" sample:"1"`
	Chance *Percent `json:"chance,omitempty" doc:"Fixed odds, instead of weights." mode:"weighted" sample:"0.5%"`

	Levels []string `json:"levels,omitempty" doc:"The levels that may win it. Omitted: all." sample:"gold"`
	Conditions
	Consolation bool `json:"consolation,omitempty" doc:"Given to draws that would lose."`

	Claim          *ClaimFields `json:"claim,omitempty" doc:"The details that a claim must give. Empty: it needs no claim." sample:"[\"name\", \"address\"]"`
	ClaimWithin    Duration     `json:"claim_within,omitzero" doc:"An award not claimed in this time expires." sample:"7d"`
	RestockExpired bool         `json:"restock_expired,omitempty" doc:"An expired award's unit goes back in stock."`
}

// Imported reports whether the prize's stock comes from files, and not from its total.
func (p Prize) Imported() bool { return p.Codes || p.Listed }

// Pacing shapes how moments fall over the hours of the campaign's day.
type Pacing struct {
	Hours         []OpeningHours `json:"hours,omitempty" doc:"Moments fall only inside these. Omitted: all day." sample:"09:00-21:00"`
	Traffic       []Decimal      `json:"traffic,omitempty" doc:"Relative traffic in each of the day's 24 hours." sample:"1, 1, 2, …"`
	RespreadAfter Duration       `json:"respread_after,omitzero" doc:"Once a moment has been overdue for this long, its prize is spread again." sample:"2h"`
}

// Weights returns the pacing as a schedule takes it, which is nil for none.
func (p *Pacing) Weights() *schedule.Pacing {
	if p == nil {
		return nil
	}
	var weights schedule.Pacing
	for _, hours := range p.Hours {
		weights.Hours = append(weights.Hours, schedule.OpeningHours{From: int(hours.From), To: int(hours.To)})
	}
	for _, traffic := range p.Traffic {
		weights.Traffic = append(weights.Traffic, int64(traffic))
	}
	return &weights
}

// OpeningHours is a daily span of wall-clock time. It may cross midnight.
type OpeningHours struct {
	From TimeOfDay `json:"from"`
	To   TimeOfDay `json:"to"`
}

// Page is the look of the player's page.
type Page struct {
	Game       string  `json:"game,omitempty" enum:"wheel,scratch,box,grid" input:"main"`
	Color      string  `json:"color,omitempty" doc:"The accent, as #rrggbb." input:"main" sample:"#f5a800"`
	Background string  `json:"background,omitempty" doc:"As #rrggbb." input:"main" sample:"#1d1a4b"`
	Rules      string  `json:"rules,omitempty" doc:"The terms, as plain text." input:"prose"`
	Logo       string  `json:"logo,omitempty" doc:"An https URL of a picture." sample:"https://…"`
	TermsURL   string  `json:"terms_url,omitempty" doc:"An https URL of the full terms." sample:"https://…"`
	Text       Wording `json:"text,omitempty" doc:"Your own wording for any of the page's messages, by their names." sample:"{\"result.win\": \"Hooray!\"}"`
}

// Wording holds texts by the names of the messages that they replace.
type Wording map[string]string
