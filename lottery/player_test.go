package lottery_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/lottery"
)

func TestPlayerIsAnyTextWithinTheLimits(t *testing.T) {
	for _, player := range []lottery.Player{
		{ID: "张三", Level: "黄金"},
		{ID: " a:{b} "},
		{ID: "👩‍👧"},
		{ID: strings.Repeat("a", 255), Level: strings.Repeat("b", 64)},
	} {
		require.NoError(t, player.Validate(), "%q", player)
	}
}

func TestPlayerThatCannotBeKeptExactlyIsRefused(t *testing.T) {
	for player, cause := range map[lottery.Player]string{
		{Level: "gold"}:                           "id is empty",
		{ID: strings.Repeat("张", 86)}:             "id is 258 bytes long; use 255 or fewer",
		{ID: "a\nb"}:                              "id holds the control character U+000A",
		{ID: "a\u0085"}:                           "id holds the control character U+0085",
		{ID: "\xd5\xc5"}:                          "id is garbled",
		{ID: "a\ufffd"}:                           "id is garbled",
		{ID: "a", Level: strings.Repeat("b", 65)}: "level is 65 bytes long; use 64 or fewer",
		{ID: "a", Level: "\x00"}:                  "level holds the control character U+0000",
	} {
		err := player.Validate()
		require.ErrorContains(t, err, cause)
		require.Equal(t, lottery.Invalid, lottery.CodeOf(err))
	}
}
