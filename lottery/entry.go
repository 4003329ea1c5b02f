package lottery

import "time"

// Kind is what a journal entry records.
type Kind string

// The kinds of entry.
const (
	KindDraws  Kind = "draws"
	KindChange Kind = "change"
	KindGrants Kind = "grants"
	KindBlock  Kind = "block"
	// KindSettlement carries records from Redis into a restored ledger. The
	// change that follows a run of them holds the [Settlement].
	KindSettlement Kind = "settlement"
)

// Entry is everything that one script call changed.
type Entry struct {
	Position
	// Previous is the id of the entry before.
	Previous int64
	// RulesVersion is that of the rules that made it.
	RulesVersion int16
	Kind         Kind
	At           time.Time
	// Draws is the campaign's count of spent draws afterwards.
	Draws int64
	// Stock is the campaign's stock afterwards; nil if it did not change.
	Stock Stocks
	// Records holds the changed players' records, which only the scripts read.
	Records string

	// Spent lists the draws in the order of their numbers, the last being Draws.
	Spent []Spent
	// Newcomers counts the players whose first draw in the campaign is among them.
	Newcomers int64
	// Levels lists the levels that Spent points into.
	Levels []string
	Awards []Award
	Change *Change
	Grants []Granted
}

// Follows reports whether the entry comes right after the position.
func (e *Entry) Follows(p Position) bool {
	return e.Seq == p.Seq+1 && e.Previous == p.EntryID
}

// FirstDraw returns the number of the first draw in Spent.
func (e *Entry) FirstDraw() int64 { return e.Draws - int64(len(e.Spent)) + 1 }

// Spent is one draw that was played.
type Spent struct {
	Player Digest
	// PlayerID is empty once the player's data is erased.
	PlayerID string
	Level    uint16
	// Asked is the count that its request asked for, on the request's first draw; 0 on the others.
	Asked uint8
	// Slot is the slot of the prize that it won; 0 for a loss.
	Slot uint16
}

// Granted is one grant that was given, or taken back if Draws is 0.
type Granted struct {
	Player    Digest `json:"player"`
	Reference Digest `json:"reference"`
	Draws     int64  `json:"draws"`
}

// Award is one unit in the hands of one player.
type Award struct {
	ID       ID
	Campaign string
	// Draw is the number of the draw that won it.
	Draw   int64
	Player string
	Prize  string
	// Name is the prize's name when it was won.
	Name string
	// Unit numbers the awards of the prize, from 1.
	Unit int64
	// HasCode is whether a voucher code joins the unit when it is committed.
	HasCode bool
	// Code is its voucher code, or its prize's shared one.
	Code        string
	Consolation bool
	WonAt       time.Time
	// ClaimBy is when it expires unclaimed; zero for never.
	ClaimBy time.Time
	// Status is known only to the ledger, and empty in an entry.
	Status AwardStatus
	// TermsDigest is the [Terms.Digest] of an award in an entry. The ledger has the terms themselves.
	TermsDigest string
	terms       *Terms
}
