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
	for cause, player := range map[string]lottery.Player{
		"id is empty":                              {Level: "gold"},
		"id is 258 bytes long; use 255 or fewer":   {ID: strings.Repeat("张", 86)},
		"id holds the control character U+000A":    {ID: "a\nb"},
		"id holds the control character U+0085":    {ID: "a\u0085"},
		"id is garbled":                            {ID: "\xd5\xc5"},
		"level is garbled":                         {ID: "a", Level: "\ufffd"},
		"level is 65 bytes long; use 64 or fewer":  {ID: "a", Level: strings.Repeat("b", 65)},
		"level holds the control character U+0000": {ID: "a", Level: "\x00"},
	} {
		err := player.Validate()
		require.ErrorContains(t, err, cause)
		require.Equal(t, lottery.Invalid, lottery.CodeOf(err))
	}
}
