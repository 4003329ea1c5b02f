package cache

import (
	"encoding/hex"

	"tombola/lottery"
)

// keyNames is in the order that scripts/lib/keys.lua expects. The key "facts" is its grants_and_codes.
var keyNames = [...]string{"state", "players", "retries", "old_retries", "facts", "buffers", "blocked", "journal"}

// markField is the field in which a hash holds its mark, as in scripts/lib/fields.lua.
const markField = ""

// keyPrefix starts all of a campaign's keys. It is a hash tag, so they share a cluster's
// slot. Ids hold no colon or brace, so no two campaigns share a key.
func keyPrefix(ref lottery.Ref) string {
	if ref.IsTest() { // Keys that outlive a copy must not pass for its successor's lost draws.
		ref.Name += ":" + uid(ref)
	}
	return "tombola:{" + ref.Tenant + ":" + ref.Name + "}:"
}

// keys returns all of the campaign's keys.
func keys(ref lottery.Ref) []string {
	prefix, names := keyPrefix(ref), make([]string, len(keyNames))
	for i, name := range keyNames {
		names[i] = prefix + name
	}
	return names
}

// keyOf returns the campaign's key with one of the [keyNames].
func keyOf(ref lottery.Ref, name string) string { return keyPrefix(ref) + name }

// uid tells the campaign from any other that had its name.
func uid(ref lottery.Ref) string {
	digest := ref.Secret.Digest(lottery.ForCampaign, "")
	return hex.EncodeToString(digest[:])
}
