package pick

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"tombola/lottery"
	"tombola/lottery/decode"
)

func player(n int) (digest lottery.Digest) {
	binary.BigEndian.PutUint64(digest[4:], uint64(n))
	return digest
}

func listOf(holdings []lottery.Holding) List {
	return func(yield func(lottery.Holding, error) bool) {
		for _, holding := range holdings {
			if !yield(holding, nil) {
				return
			}
		}
	}
}

func raffleOf(t testing.TB, fields string) *lottery.Campaign {
	decoded, err := decode.YAML([]byte("{id: r, mode: raffle, " + fields + "}"))
	require.NoError(t, err)
	campaign := &lottery.Campaign{Definition: decoded.Definition}
	for _, prize := range campaign.Definition.Prizes {
		campaign.Stock = append(campaign.Stock, lottery.Stock{Prize: prize.ID, Total: int64(*prize.Total)})
	}
	return campaign
}

func drumOf(t testing.TB, campaign *lottery.Campaign, list List, value string) *Drum {
	frozen, err := Freeze(list)
	require.NoError(t, err)
	frozen.PublicValue = value
	return NewDrum(campaign, &frozen, list)
}

func take(t testing.TB, drum *Drum, step Step) []lottery.Winner {
	if step.Bar == nil {
		step.Bar = Barring(nil)
	}
	result, err := drum.Take(step)
	require.NoError(t, err)
	return result.Winners
}

// The values are those of docs/raffles.md, and come from a separate program that follows it.
func TestThePickNeverChanges(t *testing.T) {
	t.Parallel()
	campaign := raffleOf(t, "levels: [{level: default, max_wins: 1}], prizes: [{id: bike, total: 1}, {id: pen, total: 2}]")
	for i := range campaign.Seed {
		campaign.Seed[i] = byte(i)
	}
	var holdings []lottery.Holding
	for n := range 10 {
		holdings = append(holdings, lottery.Holding{Player: player(n%7 + 1), Tickets: 1})
	}
	frozen, err := Freeze(listOf(holdings))
	require.NoError(t, err)
	require.Equal(t, "a1b570f27314cd30e78115b65e8d3d9a45e48dfc795ca68b9e21240e02b57b8a", frozen.ListHash)

	for value, want := range map[string][]int64{"": {2, 6, 10, 1}, "04, 08, 15": {10, 4, 6, 9}} {
		drum, all := drumOf(t, campaign, listOf(holdings), value), []string{"bike", "pen"}
		var tickets []int64
		for _, winner := range append(take(t, drum, Step{Picked: all}), take(t, drum, Step{Picked: all, Returned: []int64{0}})...) {
			tickets = append(tickets, winner.Ticket)
		}
		require.Equal(t, want, tickets)
	}
}

func TestSpellingsOfAPublicValueAreOneValue(t *testing.T) {
	t.Parallel()
	for _, spelling := range []string{"4 8 15 0 ab", " 04,08,15,00-AB\t", "15/8/4 (0ab)"} {
		require.Equal(t, "0 15 4 8 ab", PlainValue(spelling))
	}
	require.NotEqual(t, PlainValue("40"), PlainValue("4"))
}

func TestEveryTicketIsEquallyLikelyToWinAndToBeTheReserve(t *testing.T) {
	t.Parallel()
	const raffles, tickets = 20_000, 10
	campaign := raffleOf(t, "levels: [{level: default}], prizes: [{id: bike, total: 1}]")
	single := make([]lottery.Holding, tickets)
	for n := range single {
		single[n] = lottery.Holding{Player: player(n), Tickets: 1}
	}
	uneven := []lottery.Holding{{Player: player(1), Tickets: 1}, {Player: player(2), Tickets: 3}, {Player: player(3), Tickets: 6}}
	var bySeed, byValue, asReserve [tickets]float64
	picked := []string{"bike"}

	for n := range raffles {
		campaign.Seed = lottery.Seed{}
		drum := drumOf(t, campaign, listOf(single), fmt.Sprint(n))
		byValue[take(t, drum, Step{Picked: picked})[0].Ticket-1]++
		asReserve[take(t, drum, Step{Picked: picked, Returned: []int64{0}})[0].Ticket-1]++
		binary.BigEndian.PutUint64(campaign.Seed[:], uint64(n))
		bySeed[take(t, drumOf(t, campaign, listOf(uneven), ""), Step{Picked: picked})[0].Ticket-1]++
	}

	for _, counts := range [][tickets]float64{bySeed, byValue, asReserve} {
		var chiSquared float64
		for _, count := range counts {
			excess := count - raffles/tickets
			chiSquared += excess * excess / (raffles / tickets)
		}
		require.Less(t, chiSquared, 27.9, "a fair pick passes 999 times in 1,000: %v", counts)
	}
}

func TestNeitherTheOrderOfPicksNorThePageSizeChangesAWinner(t *testing.T) {
	t.Parallel()
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		maxWins, units := 1+random.IntN(3), map[string]int{"car": random.IntN(4), "mug": random.IntN(8), "pen": random.IntN(20)}
		campaign := raffleOf(t, fmt.Sprintf(`levels: [{level: default, max_wins: %d}, {level: gold}],
			prizes: [{id: car, total: %d, levels: [gold]}, {id: mug, total: %d, max_per_player: 1}, {id: pen, total: %d}]`,
			maxWins, units["car"], units["mug"], units["pen"]))
		holdings := make([]lottery.Holding, random.IntN(40))
		for i := range holdings {
			n := random.IntN(15)
			holdings[i] = lottery.Holding{Player: player(n), Level: map[int]string{1: "Gold", 2: "gold", 3: "tin"}[n], Tickets: 1 + random.Int64N(3)}
		}
		blockOne := func(winner lottery.Winner) (lottery.Bar, error) {
			return map[lottery.Digest]lottery.Bar{player(0): lottery.BarBlocked}[winner.Player], nil
		}
		prizes := []string{"car", "mug", "pen"}
		atOnce := take(t, drumOf(t, campaign, listOf(holdings), ""), Step{Picked: prizes, Bar: blockOne})

		byHand, drum := []lottery.Winner(nil), drumOf(t, campaign, listOf(holdings), "")
		drum.order.pageSize = 1 + random.IntN(5)
		random.Shuffle(len(prizes), func(i, j int) { prizes[i], prizes[j] = prizes[j], prizes[i] })
		for i := range prizes {
			byHand = append(byHand, take(t, drum, Step{Picked: prizes[:i+1], Bar: blockOne})...)
		}

		require.ElementsMatch(t, atOnce, byHand, "seed %d", seed)
		count := func(match func(lottery.Winner) bool) int {
			return len(atOnce) - len(slices.DeleteFunc(slices.Clone(atOnce), match))
		}
		for _, won := range atOnce {
			require.NotEqual(t, player(0), won.Player)
			require.True(t, won.Prize != "car" || lottery.FoldLevel(won.Level) == "gold")
			require.Equal(t, 1, count(func(w lottery.Winner) bool { return w.Ticket == won.Ticket }))
			require.LessOrEqual(t, count(func(w lottery.Winner) bool { return w.Prize == won.Prize }), units[won.Prize])
			require.LessOrEqual(t, count(func(w lottery.Winner) bool { return w.Player == won.Player }), maxWins)
			require.LessOrEqual(t, count(func(w lottery.Winner) bool { return w.Player == won.Player && w.Prize == "mug" }), 1)
		}
	}
}

func TestAReserveIsNeitherTheAbsenteeNorAWinnerStillToBeShown(t *testing.T) {
	t.Parallel()
	campaign := raffleOf(t, "levels: [{level: default, max_wins: 1}], prizes: [{id: bike, total: 1}, {id: pen, total: 1}]")
	list := listOf([]lottery.Holding{{Player: player(1), Tickets: 50}, {Player: player(2), Tickets: 50}, {Player: player(3), Tickets: 50}})
	planned := take(t, drumOf(t, campaign, list, ""), Step{Picked: []string{"bike", "pen"}})
	drum := drumOf(t, campaign, list, "")

	absentee := take(t, drum, Step{Picked: []string{"pen"}})[0]
	reserve := take(t, drum, Step{Picked: []string{"pen"}, Returned: []int64{0}})[0]

	require.Equal(t, planned[:1], take(t, drum, Step{Picked: []string{"pen", "bike"}}))
	require.NotContains(t, []lottery.Digest{absentee.Player, planned[0].Player}, reserve.Player)
	_, err := drum.Take(Step{Returned: []int64{0}})
	require.ErrorIs(t, err, ErrNoSuchUnit)
}

func TestAWinnerWhoIsBlockedBeforeTheirPrizeIsPickedGivesWayToAReserve(t *testing.T) {
	t.Parallel()
	campaign := raffleOf(t, "levels: [{level: default}], prizes: [{id: bike, total: 1}, {id: pen, total: 1}]")
	list := listOf([]lottery.Holding{{Player: player(1), Tickets: 1}, {Player: player(2), Tickets: 1}, {Player: player(3), Tickets: 1}})
	planned, drum := take(t, drumOf(t, campaign, list, ""), Step{Picked: []string{"bike", "pen"}}), drumOf(t, campaign, list, "")
	take(t, drum, Step{Picked: []string{"pen"}})
	blocked := []lottery.PassedOver{{Ticket: planned[0].Ticket, Player: planned[0].Player, Why: lottery.BarBlocked}}

	result, err := drum.Take(Step{Picked: []string{"pen", "bike"}, Bar: Barring(blocked)})

	require.NoError(t, err)
	require.Equal(t, blocked, result.PassedOver)
	require.Equal(t, 1+2+3-planned[0].Ticket-planned[1].Ticket, result.Winners[0].Ticket)
}
