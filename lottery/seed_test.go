package lottery_test

import (
	"log/slog"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/lottery"
)

const countingSeedHex = "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"

// countingSeed is the bytes 0 to 31.
func countingSeed() (seed lottery.Seed) {
	for i := range seed {
		seed[i] = byte(i)
	}
	return seed
}

func TestSeedIsWrittenAndHashedInHex(t *testing.T) {
	var seed lottery.Seed
	require.NoError(t, seed.UnmarshalText([]byte(countingSeedHex)))
	require.Equal(t, countingSeed(), seed)

	text, err := seed.MarshalText()
	require.NoError(t, err)
	require.Equal(t, countingSeedHex, string(text))
	require.Equal(t, "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd", seed.Hash())

	for _, bad := range []string{"", countingSeedHex[2:], countingSeedHex + "00", strings.Repeat("g", 64)} {
		require.ErrorContains(t, seed.UnmarshalText([]byte(bad)), "64 hexadecimal digits")
	}
}

func TestNewSeedsDiffer(t *testing.T) {
	first, second := lottery.NewSeed(), lottery.NewSeed()
	require.NotEqual(t, first, second)
}

func TestSeedIsLoggedOnlyAsItsHash(t *testing.T) {
	var log strings.Builder
	slog.New(slog.NewJSONHandler(&log, nil)).Info("saved", "seed", countingSeed())

	require.NotContains(t, log.String(), countingSeedHex)
	require.Contains(t, log.String(), countingSeed().Hash())
}
