package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"tombola/internal/service/simulate"
	"tombola/lottery"
)

// forecastRows is how many steps of the time series are printed.
const forecastRows = 10

func printForecast(forecast *simulate.Forecast, definition lottery.Definition) error {
	when := func(at time.Time) string { return at.In(definition.Location()).Format("2006-01-02 15:04") }
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s: %s to %s (%s), %s trying %s each\n", forecast.Campaign,
		when(forecast.StartsAt), when(forecast.EndsAt), definition.Location(),
		lottery.Counted(forecast.Audience.Players, "player"), lottery.Counted(forecast.Audience.DrawsPerPlayer, "draw"))

	fmt.Fprintln(table, "\nLEVEL\tPLAYERS\tDRAWS\tWINS\tWIN RATE\tCONSOLATIONS\tREFUSED")
	for _, level := range forecast.Levels {
		printTally(table, level.Level, level.Players, level.Tally)
	}
	printTally(table, "(all)", forecast.Audience.Players, forecast.Tally)

	fmt.Fprintln(table, "\nPRIZE\tTOTAL\tAWARDED\tLEFT\tRUNS OUT")
	for _, prize := range forecast.Prizes {
		total, runsOut := countOrUnlimited(prize.Total), "-"
		if _, assumed := forecast.Audience.Stock[prize.ID]; assumed {
			total += " (--stock)"
		}
		if !prize.RunsOutAt.IsZero() {
			runsOut = when(prize.RunsOutAt)
		}
		fmt.Fprintf(table, "%s\t%s\t%d\t%s\t%s\n", prize.ID, total, prize.Awarded, countOrUnlimited(prize.Left), runsOut)
	}

	fmt.Fprintln(table, "\nBY\tDRAWS\tWINS\tCONSOLATIONS\tBACKLOG")
	for row := 1; row <= forecastRows; row++ {
		sample := forecast.Series[row*(len(forecast.Series)-1)/forecastRows]
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\n", when(sample.At), sample.Draws, sample.Wins, sample.Consolations, sample.Backlog)
	}
	if forecast.PeakBacklog > 0 {
		fmt.Fprintf(table, "\nThe backlog of overdue moments peaks at %d, on %s.\n", forecast.PeakBacklog, when(forecast.PeakBacklogAt))
	}
	return table.Flush()
}

func printTally(table io.Writer, name string, players int64, tally simulate.Tally) {
	var refusals []string
	for _, code := range slices.Sorted(maps.Keys(tally.Refusals)) {
		refusals = append(refusals, fmt.Sprint(tally.Refusals[code], " ", code))
	}
	fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%.4g%%\t%d\t%s\n",
		name, players, tally.Draws, tally.Wins, tally.WinRate, tally.Consolations, cmp.Or(strings.Join(refusals, ", "), "-"))
}

func countOrUnlimited(count *int64) string {
	if count == nil {
		return lottery.Unlimited.String()
	}
	return strconv.FormatInt(*count, 10)
}
