package cli

import (
	"fmt"
	"net/http"

	"github.com/spf13/cobra"

	"tombola/internal/service/codes"
	"tombola/internal/sheet"
	"tombola/lottery"
)

func momentsCommand() *cobra.Command {
	var flags uploadFlags
	set := &cobra.Command{
		Use:   "import CAMPAIGN PRIZE FILE",
		Short: "Set a listed prize's moments from a text, CSV or xlsx file, in place of any that it has",
		Args:  exactArgs(3),
		RunE: func(command *cobra.Command, args []string) error {
			var listed codes.Listed
			if err := flags.upload(command.Context(), http.MethodPut, prizePath(args[0], args[1])+"/moments", args[2], &listed); err != nil {
				return err
			}
			if listed.DryRun {
				fmt.Printf("%s would be listed\n", lottery.Counted(listed.Total, "moment"))
			} else {
				fmt.Printf("%s listed, with the hash %s\n", lottery.Counted(listed.Total, "moment"), listed.Hash)
			}
			printShown(listed.Shown)
			return nil
		},
	}
	flags.add(set, sheet.MomentOptions{})
	return group("moments", "Give a prize your own list of moments", set)
}
