package cache

import (
	"encoding/hex"
	"slices"

	"tombola/lottery"
)

// keyNames is in the order that scripts/lib/keys.lua expects. The key "facts" is its grants_and_codes.
var keyNames = [...]string{"state", "players", "retries", "old_retries", "facts", "buffers", "blocked", "journal"}

// markField is the field in which a hash holds its mark, as in scripts/lib/fields.lua.
const markField = ""

// keys returns the campaign's keys. They share a hash tag, and so a cluster's
// slot. Ids hold no colon or brace, so no two campaigns share a key.
func keys(ref lottery.Ref) []string {
	if ref.IsTest() { // Keys that outlive a copy must not pass for its successor's lost draws.
		ref.Name += ":" + uid(ref)
	}
	names := make([]string, len(keyNames))
	for i, name := range keyNames {
		names[i] = "tombola:{" + ref.Tenant + ":" + ref.Name + "}:" + name
	}
	return names
}

// keyOf returns the campaign's key with one of the [keyNames].
func keyOf(ref lottery.Ref, name string) string { return keys(ref)[slices.Index(keyNames[:], name)] }

// uid tells the campaign from any other that had its name.
func uid(ref lottery.Ref) string {
	digest := ref.Secret.Digest(lottery.ForCampaign, "")
	return hex.EncodeToString(digest[:])
}
