package scripts_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"tombola/lottery"
)

const anyDraws = "mode: weighted\nlevels: [{level: default, max_draws: unlimited}]\n"

func TestPityGivesThePrizeByTheNthDrawWhileItIsInStock(t *testing.T) {
	campaign := open(t, anyDraws+"prizes: [{id: sword, total: 2, chance: 0%, pity: 3}, {id: hat, total: 1, chance: 0%}]")

	require.Equal(t, []string{"", ""}, campaign.draw("ann", 2).Prizes)
	require.NoError(t, campaign.Rebuild(t.Context()))
	require.Equal(t, []string{"sword", "", "", "sword", "", "", ""}, campaign.draw("ann", 7).Prizes)
}

func TestOfTwoPitiesThatFallDueTogetherTheShorterComesEarly(t *testing.T) {
	campaign := open(t, anyDraws+"prizes: [{id: four, total: 99, chance: 0%, pity: 10}, {id: five, total: 99, chance: 0%, pity: 90}]")

	prizes := campaign.draw("ann", 90).Prizes

	require.Equal(t, "four", prizes[79])
	require.Equal(t, []string{"", "four", "five"}, prizes[87:])
}

func TestNoPityComesLate(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		pities := rapid.SliceOfN(rapid.IntRange(4, 12), 2, 4).Draw(r, "pities")
		text := anyDraws + "prizes:\n"
		for i, pity := range pities {
			text += fmt.Sprintf("- {id: p%d, total: unlimited, chance: %d%%, pity: %d}\n", i, oneOf(r, "chance", 0, 5, 20), pity)
		}

		prizes := open(t, text).draw("ann", lottery.MaxCount).Prizes

		for i, pity := range pities {
			for first := range len(prizes) - pity + 1 {
				require.Contains(r, prizes[first:first+pity], fmt.Sprint("p", i), "from draw %d", first+1)
			}
		}
	})
}

func TestPityThatIsAddedLaterCountsFromThen(t *testing.T) {
	campaign := open(t, anyDraws+"prizes: [{id: hat, total: 1, chance: 0%}]")
	campaign.draw("veteran", 50)
	definition := campaign.Campaign().Definition
	definition.Prizes = append(slices.Clone(definition.Prizes), lottery.Prize{
		ID: "car", Name: "Car", Total: new(lottery.Limit(9)), Chance: new(lottery.Percent(0)), Conditions: lottery.Conditions{Pity: 3},
	})
	require.NoError(t, campaign.Save(t.Context(), opening, definition))

	for _, player := range []string{"veteran", "newcomer"} {
		require.Equal(t, []string{""}, campaign.draw(player, 1).Prizes)
		require.NoError(t, campaign.Rebuild(t.Context()))
		standing, err := campaign.Standing(t.Context(), opening, digest(player), "")
		require.NoError(t, err)
		require.Equal(t, []lottery.PityProgress{{Prize: "car", Pity: 3, Draws: 1}}, standing.Pity)
		require.Equal(t, []string{"", "car", "", "", "car"}, campaign.draw(player, 5).Prizes)
	}
}
