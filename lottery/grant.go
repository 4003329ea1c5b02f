package lottery

const (
	// MaxGrantOrders is the most grants in one request.
	MaxGrantOrders = 1000
	// MaxGrantDraws is the most draws in one grant.
	MaxGrantDraws = 1_000_000
)

// GrantVerdict is what became of an order to give a grant or take it back.
// The values are those of the script.
type GrantVerdict uint8

// The verdicts.
const (
	GrantDone GrantVerdict = iota
	// GrantRepeated means that the same order was carried out before.
	GrantRepeated
	// GrantMismatch means that the reference names a grant to another player, or of another size.
	GrantMismatch
	// GrantUnknown means that there is no grant to take back.
	GrantUnknown
	// GrantTooMany means that the player would hold more than a billion draws.
	GrantTooMany
)

// GrantResult answers one order.
type GrantResult struct {
	Verdict GrantVerdict
	// Draws is how many the order gave or took, and Held how many the player has now.
	Draws, Held int64
}
