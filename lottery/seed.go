package lottery

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"log/slog"
)

// Seed is a campaign's secret, from which all its schedules and rolls follow.
type Seed [32]byte

// NewSeed returns a seed that nobody can predict.
func NewSeed() Seed {
	var seed Seed
	rand.Read(seed[:])
	return seed
}

// Hash returns the seed's SHA-256 in hex. It commits to the seed without showing it.
func (s Seed) Hash() string {
	sum := sha256.Sum256(s[:])
	return hex.EncodeToString(sum[:])
}

// LogValue keeps the seed out of logs.
func (s Seed) LogValue() slog.Value { return slog.StringValue("sha256:" + s.Hash()) }

// MarshalText writes the seed in hex.
func (s Seed) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, s[:]), nil }

// UnmarshalText reads a seed in hex.
func (s *Seed) UnmarshalText(text []byte) error {
	raw, err := hex.AppendDecode(nil, text)
	if err != nil || len(raw) != len(s) {
		return Errorf(Invalid, "a seed is %d hexadecimal digits", hex.EncodedLen(len(s)))
	}
	*s = Seed(raw)
	return nil
}
