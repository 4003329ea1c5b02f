package cli

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tombola/internal/service/proof"
	"tombola/internal/service/sandbox"
	"tombola/lottery"
	"tombola/store/cache"
)

func verifyCommand() *cobra.Command {
	var published proof.Published
	command := &cobra.Command{
		Use:   "verify FILE",
		Short: "Rerun a campaign's proof, and name the first draw that does not follow",
		Long: "Rerun a campaign's proof on a private Redis, and name the first draw that does not follow.\n" +
			"Give the hashes that the campaign published, to know that the file is that campaign's.",
		Args: exactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			var verified *proof.Verified
			err = sandbox.WithPrivateRedis(command.Context(), func(redis *cache.Cache) error {
				if verified, err = proof.Verify(command.Context(), redis, file); err != nil {
					return err
				}
				return verified.Check(published)
			})
			if err != nil {
				return fmt.Errorf("%s is not verified: %w", args[0], err)
			}
			printVerified(verified, published)
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVar(&published.SeedHash, "seed-hash", "", "the seed_hash that the campaign showed before it started")
	flags.StringVar(&published.JournalHash, "journal-hash", "", "the journal.hash that it showed after its end")
	flags.StringToStringVar(&published.ListedHashes, "listed-hash", nil, "its listed_hashes, as PRIZE=HASH")
	flags.StringVar(&published.ListHash, "list-hash", "", "the list_hash that a raffle showed at its end")
	flags.StringVar(&published.PublicValue, "public-value", "", "the value that a raffle announced, as its source gives it")
	return command
}

func printVerified(v *proof.Verified, published proof.Published) {
	fmt.Printf("campaign %s of %s: every outcome follows\n", v.Campaign, v.Tenant)
	counts := []string{lottery.Counted(v.Journal.Draws, "draw"), lottery.Counted(v.Wins, "win")}
	if v.Raffle == nil { // A raffle's proof shows only the voids that went to reserves.
		counts = append(counts, lottery.Counted(v.Consolations, "consolation"), lottery.Counted(v.Voids, "void award"))
	}
	fmt.Printf("%s, %s and %s, in %s\n", strings.Join(counts, ", "), lottery.Counted(v.Changes, "change"), lottery.Counted(v.Grants, "grant"), lottery.Counted(v.Journal.Count, "line"))
	show := func(what, hash, given string) {
		verdict := "as published"
		if given == "" {
			verdict = "compare it with the published one"
		}
		fmt.Printf("%s: %s (%s)\n", what, hash, verdict)
	}
	show("seed hash", v.SeedHash, published.SeedHash)
	show("journal hash", v.Journal.Hash, published.JournalHash)
	for _, prize := range slices.Sorted(maps.Keys(v.ListedHashes)) {
		show("listed hash of "+prize, v.ListedHashes[prize], published.ListedHashes[prize])
	}
	raffle := v.Raffle
	if raffle == nil {
		return
	}
	show("list hash", raffle.ListHash, published.ListHash)
	if raffle.Announced != "" {
		show(fmt.Sprintf("public value, announced as %q", raffle.Announced), strconv.Quote(raffle.PublicValue), published.PublicValue)
	}
	fmt.Printf("%s, %s taken back for reserves, %s after the journal's hash, %s passed over\n",
		lottery.Counted(raffle.Tickets, "ticket"), lottery.Counted(raffle.Returned, "unit"), lottery.Counted(raffle.Later, "step"), lottery.Counted(len(raffle.PassedOver), "ticket"))
	for _, ticket := range raffle.PassedOver {
		fmt.Printf("ticket %d of player %x would have won, and was passed over as %.20q\n", ticket.Ticket, ticket.Player, ticket.Why)
	}
}
