package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"tombola/internal/http/api"
	"tombola/internal/service/raffle"
	"tombola/internal/sheet"
	"tombola/lottery"
)

func entrantsCommand() *cobra.Command {
	return group("entrants", "Import, list and withdraw a raffle's entrants", importEntrantsCommand(), listEntrantImportsCommand(), withdrawEntrantsCommand())
}

func importEntrantsCommand() *cobra.Command {
	var (
		flags  uploadFlags
		source raffle.Source
	)
	command := &cobra.Command{
		Use:     "import RAFFLE [FILE]",
		Short:   "Import a raffle's entrants from a text, CSV or xlsx file, or from an ended campaign",
		Example: "  tombola entrants import party staff.xlsx\n  tombola entrants import final --from spring --who losers",
		Args: func(command *cobra.Command, args []string) error {
			if source.From != "" && len(args) != 1 || source.From == "" && (len(args) != 2 || source.PerDraw || command.Flags().Changed("who")) {
				return errors.New("give RAFFLE FILE for a file, or RAFFLE --from CAMPAIGN for an ended campaign's players")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			var entered raffle.Entered
			path := campaignPath(args[0]) + "/entrants"
			if source.From == "" {
				if err := flags.upload(command.Context(), http.MethodPost, path, args[1], &entered); err != nil {
					return err
				}
			} else if service, err := flags.client(); err != nil {
				return err
			} else if err := service.post(command.Context(), path+"?dry_run="+strconv.FormatBool(flags.dryRun), source, &entered); err != nil {
				return err
			}
			if entered.ID != 0 {
				fmt.Printf("import %d: ", entered.ID)
			}
			added := "added"
			if entered.DryRun {
				added = "would be added"
			}
			fmt.Printf("%s with %s %s, %s skipped\n", lottery.Counted(entered.Added, "entrant"), lottery.Counted(entered.Tickets, "ticket"), added, lottery.Counted(entered.Duplicates, "duplicate"))
			if source.From == "" {
				printShown(entered.Shown)
			}
			return nil
		},
	}
	flags.add(command, sheet.EntrantOptions{})
	command.Flags().StringVar(&source.From, "from", "", "the ended campaign whose players enter")
	command.Flags().StringVar(&source.Who, "who", "losers", "which of its players: losers or all")
	command.Flags().BoolVar(&source.PerDraw, "per-draw", false, "give each of them a ticket for each of their draws, and not just one")
	return command
}

func listEntrantImportsCommand() *cobra.Command {
	var remote remoteFlags
	command := &cobra.Command{
		Use:   "imports RAFFLE",
		Short: "List the imports of entrants, and who sent them",
		Args:  exactArgs(1),
		RunE: remote.run(func(command *cobra.Command, service *client, args []string) error {
			return printImports(command.Context(), service, campaignPath(args[0])+"/entrants")
		}),
	}
	remote.add(command)
	return command
}

func withdrawEntrantsCommand() *cobra.Command {
	var (
		remote remoteFlags
		only   importFlag
	)
	command := &cobra.Command{
		Use:     "withdraw RAFFLE",
		Short:   "Take imported entrants out again, before the raffle ends",
		Example: "  tombola entrants withdraw party --import 2",
		Args:    exactArgs(1),
		RunE: remote.run(func(command *cobra.Command, service *client, args []string) error {
			var done raffle.EntrantWithdrawal
			path := campaignPath(args[0]) + "/entrants/withdraw?" + only.query(command).Encode()
			if err := service.call(command.Context(), http.MethodPost, path, "", nil, &done); err != nil {
				return err
			}
			fmt.Printf("%s with %s withdrawn\n", lottery.Counted(done.Withdrawn, "entrant"), lottery.Counted(done.Tickets, "ticket"))
			return nil
		}),
	}
	remote.add(command)
	only.add(command)
	return command
}

func pickCommand() *cobra.Command {
	var (
		remote remoteFlags
		order  api.PickOrder
	)
	command := &cobra.Command{
		Use:     "pick RAFFLE [PRIZE]",
		Short:   "Pick an ended raffle's winners, of one prize or of all that are left, and list them",
		Example: "  tombola pick party bike\n  tombola pick sweepstake --public-value '4 8 15 16 23 42'",
		Args:    cobra.RangeArgs(1, 2),
		RunE: remote.run(func(command *cobra.Command, service *client, args []string) error {
			if len(args) == 2 {
				order.Prize = args[1]
			}
			var picked api.Picked
			if err := service.post(command.Context(), campaignPath(args[0])+"/pick", order, &picked); err != nil {
				return err
			}
			fmt.Printf("%s, list hash %s\n", lottery.Counted(*picked.Tickets, "ticket"), picked.ListHash)
			path := campaignPath(args[0]) + "/winners?limit=1000&prize=" + url.QueryEscape(order.Prize) + "&after="
			return printWinners(command.Context(), service, path, api.Page[api.RaffleWinner]{Items: picked.Winners, Next: picked.Next})
		}),
	}
	remote.add(command)
	command.Flags().StringVar((*string)(&order.PublicValue), "public-value", "", "the value that the raffle announced, for its first pick")
	return command
}

// printWinners prints the page, and those that follow it at the path.
func printWinners(ctx context.Context, service *client, path string, page api.Page[api.RaffleWinner]) error {
	if len(page.Items) == 0 {
		fmt.Println("No ticket could win, so the units stay unwon.")
		return nil
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "PRIZE\tPLAYER\tNAME\tSTATUS\tAWARD")
	for {
		for _, winner := range page.Items {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", winner.Prize, winner.Player, winner.Entrant, winner.Status, winner.ID)
		}
		if page.Next == nil {
			return table.Flush()
		}
		next := path + *page.Next
		page = api.Page[api.RaffleWinner]{}
		if err := service.call(ctx, http.MethodGet, next, "", nil, &page); err != nil {
			return err
		}
	}
}

// post is [client.call] for a body in JSON.
func (c *client) post(ctx context.Context, path string, body, answer any) error {
	text, err := json.Marshal(body)
	if err != nil {
		return err
	}
	return c.call(ctx, http.MethodPost, path, "application/json", bytes.NewReader(text), answer)
}
